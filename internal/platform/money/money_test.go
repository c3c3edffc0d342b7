package money_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/platform/money"
)

func TestAmountsAreExactInEveryMinorUnit(t *testing.T) {
	for _, c := range []struct {
		code, given string
		minor       int64
		written     string
	}{
		{"gbp", "12.5", 1250, "12.50"}, {"USD", "0.070", 7, "0.07"}, {"USD", "1000000000000", money.Max, "1000000000000.00"},
		{"KRW", "99999.00", 99999, "99999"}, {"KWD", "1.005", 1005, "1.005"},
	} {
		currency, err := money.Lookup(c.code)
		if err != nil {
			t.Fatal(err)
		}
		if minor, err := currency.Parse("amount", c.given); minor != c.minor || err != nil || currency.Format(minor) != c.written {
			t.Errorf("%s %s: got %d, written %s, %v", c.code, c.given, minor, currency.Format(minor), err)
		}
	}
	if got := (money.Currency{Code: "USD", Digits: 2}).Format(-5); got != "-0.05" {
		t.Errorf("-5 cents are written %s", got)
	}
}

func TestNoAmountIsRounded(t *testing.T) {
	for _, given := range []string{"0.5", "", ".", "1.", "+1", "１", "9223372036854775808"} {
		if minor, err := (money.Currency{Code: "KRW"}).Parse("amount", given); err == nil {
			t.Errorf("%q was read as %d won", given, minor)
		}
	}
}

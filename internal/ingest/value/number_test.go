package value_test

import (
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

func exact(d value.Decimal) decimal.Decimal { return decimal.New(d.Digits, -int32(d.Scale)) }

// readings spells a number as "with a point|with a comma|unit", with "" for a reading that is impossible.
func readings(s string) string {
	n, err := value.ParseNumber(s)
	if err != nil {
		return err.Error()
	}
	parts := []string{"", "", n.Unit}
	for _, mark := range []int{value.Point, value.Comma} {
		if d, ok := n.Under(value.Only(mark)); ok {
			parts[mark] = exact(d).String()
		}
	}
	return strings.Join(parts, "|")
}

func TestParseNumber(t *testing.T) {
	const no = "is not a number"
	for in, want := range map[string]string{
		"6": "6|6|", "+6": "6|6|", "007": "7|7|", "2.55": "2.55||", "2,55": "|2.55|", ".5": "0.5||", "0.001": "0.001||",
		"1,234": "1234|1.234|", "1.234": "1.234|1234|", "1234.567": "1234.567||", "1,234.5": "1234.5||", "1.234,5": "|1234.5|",
		"1,234,567": "1234567||", "12,34,567.5": "1234567.5||", "1 234,5": "|1234.5|", "1\u202f234": "1234|1234|", "1’234.50": "1234.5||",
		"-2.5": "-2.5||", "−2.5": "-2.5||", "2.5-": "-2.5||", "(2.50)": "-2.5||", "-£2.50": "-2.5||£", "£-2.50": "-2.5||£", "($2.50)": "-2.5||$",
		"2,50 €": "|2.5|€", "12,000원": "12000|12|원", "$5.00 USD": "5||$ USD", "Rs.5": "5|5|Rs", "12,-": "12|12|", "１２": "12|12|",
		"1e3": "1000|1000|", "2.5E-1": "0.25||", "0.30000000000000004": "0.30000000000000004||", "1.0000000000000000000001": "1||",
		"": no, "abc": no, "1,2,3": no, "1.2.3": no, "1,23.4": no, "--5": no, "(5": no, "5%": no, "1-2": no, "1/2": no, "12 34": no,
		"~5": no, "5*": no, "2010-12-01": no, "1e": "1|1|e",
		"9999999999999999999": "is too large", "1e30": "is too large",
	} {
		if got := readings(in); got != want {
			t.Errorf("ParseNumber(%q) = %s, want %s", in, got, want)
		}
	}
}

func TestFloatsAreReadAsTheyWereTyped(t *testing.T) {
	for in, want := range map[string]string{"2.5499999999999998": "2.55", "1.0049999999999999": "1.005", "-1E-3": "-0.001", "1.234": "1.234"} {
		if d, err := value.ParseStored(in, true); err != nil || exact(d).String() != want {
			t.Errorf("ParseStored(%q) = %s, %v, want %s", in, exact(d), err, want)
		}
	}
}

func TestTimesRoundsHalfAwayFromZero(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := value.Decimal{Digits: rapid.Int64Range(-1e18+1, 1e18-1).Draw(t, "digits"), Scale: rapid.IntRange(0, 18).Draw(t, "scale")}
		if rapid.Bool().Draw(t, "half") {
			d.Digits = d.Digits/10*10 + 5
		}
		n := int64(rapid.Int32().Draw(t, "n"))
		scale := rapid.IntRange(0, 4).Draw(t, "minor digits")
		want := exact(d).Mul(decimal.NewFromInt(n)).Shift(int32(scale)).Round(0).BigInt()
		got, err := d.Times(n, scale)
		if fits := new(big.Int).Abs(want).IsInt64(); fits != (err == nil) || fits && got != want.Int64() {
			t.Fatalf("got %d, %v, want %s", got, err, want)
		}
	})
}

func FuzzParseNumber(f *testing.F) {
	for _, seed := range []string{"1,234.5", "(£2.50)", "1e-3", "12,-", "１２", "0.1234567890123456789"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		n, err := value.ParseNumber(s)
		if err != nil {
			return
		}
		for _, d := range n.Values {
			if d.Scale < 0 || d.Scale > 18 {
				t.Fatalf("%q has scale %d", s, d.Scale)
			}
		}
		// Where Go reads it as a number too, the two agree.
		if want, err := strconv.ParseFloat(s, 64); err == nil && n.Unit == "" && !strings.ContainsAny(s, "xX_") {
			d, ok := n.Under(value.Only(value.Point))
			if got := exact(d).InexactFloat64(); !ok || max(got-want, want-got) > 1e-12*max(1, want, -want) {
				t.Fatalf("%q is %v, want %v", s, got, want)
			}
		}
	})
}

func FuzzParseStored(f *testing.F) {
	for _, seed := range []string{"2.5499999999999998", "-1.2e3", "1E-2", "0"} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, s string, float bool) {
		d, err := value.ParseStored(s, float)
		want, wantErr := strconv.ParseFloat(s, 64)
		if err != nil || wantErr != nil {
			return
		}
		if got := exact(d).InexactFloat64(); max(got-want, want-got) > 1e-12*max(1, want, -want) {
			t.Fatalf("%q is %v, want %v", s, got, want)
		}
	})
}

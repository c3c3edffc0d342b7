// Package money converts between exact decimal amounts and integers of a currency's minor unit.
package money

import (
	"strconv"
	"strings"

	"github.com/bojanz/currency"
	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// Max is the largest amount, in minor units. It is also the bound on a product's figures for a day.
const Max = 100_000_000_000_000

// Currency is an ISO 4217 currency.
type Currency struct {
	Code string
	// Digits is the number of decimals of the minor unit: 2 for pence, 0 for won.
	Digits int32
}

// Lookup returns the currency with the code, in any case.
func Lookup(code string) (Currency, error) {
	code = strings.ToUpper(strings.TrimSpace(code))
	digits, ok := currency.GetDigits(code)
	if !ok {
		return Currency{}, fault.New(fault.Invalid, "currency", "currency %q is not an ISO 4217 code such as USD", code)
	}
	return Currency{Code: code, Digits: int32(digits)}, nil
}

// Format writes an amount in major units, such as 12.50.
func (c Currency) Format(minor int64) string {
	return decimal.New(minor, -c.Digits).StringFixed(c.Digits)
}

// Parse reads an amount of 0 or more in major units. It refuses one that is finer than the minor
// unit, since rounding would lose money silently. Errors are faults that name the field.
func (c Currency) Parse(field, s string) (int64, error) {
	whole, fraction, pointed := strings.Cut(strings.TrimSpace(s), ".")
	if !digitsOnly(whole) || (pointed && !digitsOnly(fraction)) {
		return 0, fault.New(fault.Invalid, field, "%s must be an amount of 0 or more, such as 12.50, not %.40q", field, s)
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > int(c.Digits) {
		return 0, fault.New(fault.Invalid, field, "%s %.40s has more than the %d decimals of %s", field, s, c.Digits, c.Code)
	}
	minor, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", int(c.Digits)-len(fraction)), 10, 64)
	if err != nil || minor > Max {
		return 0, fault.New(fault.LimitExceeded, field, "%s is over the limit of %s", field, c.Format(Max))
	}
	return minor, nil
}

func digitsOnly(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

package value

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Decimal is the exact number Digits × 10^-Scale, with Scale from 0 to 18.
type Decimal struct {
	Digits int64
	Scale  int
}

const maxDigits = 18

// Integer returns d as an integer, if it is one.
func (d Decimal) Integer() (int64, bool) {
	unit := int64(math.Pow10(d.Scale))
	return d.Digits / unit, d.Digits%unit == 0
}

// Times returns n × d in units of 10^-scale, rounded half away from zero.
func (d Decimal) Times(n int64, scale int) (int64, error) {
	// Nearly all sums need no rounding, and are far from overflowing.
	if shift := scale - d.Scale; shift >= 0 && math.Abs(float64(d.Digits)*float64(n))*math.Pow10(shift) < 1e18 {
		return d.Digits * n * int64(math.Pow10(shift)), nil
	}
	product := decimal.New(d.Digits, int32(scale-d.Scale)).Mul(decimal.NewFromInt(n)).Round(0).BigInt()
	if product.BitLen() > 63 {
		return 0, ErrTooLarge
	}
	return product.Int64(), nil
}

// TimesDecimal is Times for a quantity that need not be whole.
func (d Decimal) TimesDecimal(n Decimal, scale int) (int64, error) {
	return d.Times(n.Digits, scale-n.Scale)
}

// RoundedUp returns the whole number that is next to d away from zero: 3 for 2.5, and -1 for -0.5.
func (d Decimal) RoundedUp() int64 {
	n, whole := d.Integer()
	switch {
	case whole:
		return n
	case d.Digits < 0:
		return n - 1
	}
	return n + 1
}

// Exact returns d for further arithmetic.
func (d Decimal) Exact() decimal.Decimal { return decimal.New(d.Digits, int32(-d.Scale)) }

// spellings matches an unsigned number, for each decimal mark. It may have an exponent (1.5e3), thousands separators
// (1,234,567 or India's 12,34,567), or neither.
var spellings = [...]*regexp.Regexp{
	Point: regexp.MustCompile(`^(\d(\.\d*)?[eE][-+]?\d{1,3}|(\d*|[1-9]\d{0,2}((,\d{2,3})*,\d{3}|( \d{3})+|('\d{3})+))(\.\d*)?)$`),
	Comma: regexp.MustCompile(`^(\d(,\d*)?[eE][-+]?\d{1,3}|(\d*|[1-9]\d{0,2}((\.\d{3})+|( \d{3})+|('\d{3})+))(,\d*)?)$`),
}

var toPlain = [...]*strings.Replacer{
	Point: strings.NewReplacer(",", "", " ", "", "'", ""),
	Comma: strings.NewReplacer(".", "", " ", "", "'", "", ",", "."),
}

// parseDigits reads an unsigned number whose decimal mark is known. It keeps 18 digits.
func parseDigits(s string, mark int) (Decimal, error) {
	if len(s) > 1000 || !spellings[mark].MatchString(s) {
		return Decimal{}, ErrNotNumber
	}
	d, err := decimal.NewFromString(toPlain[mark].Replace(s))
	if err != nil {
		return Decimal{}, ErrNotNumber
	}
	whole, fraction, _ := strings.Cut(d.String(), ".")
	whole = strings.TrimLeft(whole, "0")
	if len(whole) > maxDigits {
		return Decimal{}, ErrTooLarge
	}
	return fromDigits(whole, fraction[:min(len(fraction), maxDigits-len(whole))]), nil
}

// fromDigits joins at most 18 digits.
func fromDigits(whole, fraction string) Decimal {
	fraction = strings.TrimRight(fraction, "0")
	digits, _ := strconv.ParseInt(whole+fraction, 10, 64)
	return Decimal{digits, len(fraction)}
}

// ParseStored reads a number in JSON's notation. If it was kept as a float, only its first
// 15 digits are taken, so that 2.5499999999999998 is the 2.55 that was typed.
func ParseStored(s string, float bool) (Decimal, error) {
	if float && len(s) > 15 {
		f, err := strconv.ParseFloat(s, 64)
		if err != nil {
			return Decimal{}, ErrNotNumber
		}
		s = strconv.FormatFloat(f, 'e', 14, 64)
	}
	digits, negative := strings.CutPrefix(s, "-")
	n, plain := parsePlain(digits)
	d := n.Values[Point]
	err := error(nil)
	if !plain {
		d, err = parseDigits(digits, Point)
	}
	if negative {
		d.Digits = -d.Digits
	}
	return d, err
}

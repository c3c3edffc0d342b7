package value

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// Decimal is the exact number Digits × 10^-Scale, with Scale from 0 to 18.
type Decimal struct {
	Digits int64
	Scale  int
}

const maxDigits = 18

func pow10(n int) uint64 {
	p := uint64(1)
	for range n {
		p *= 10
	}
	return p
}

// Whole returns d as an integer, if it is one.
func (d Decimal) Whole() (int64, bool) {
	unit := int64(pow10(d.Scale))
	return d.Digits / unit, d.Digits%unit == 0
}

// Times returns n × d in units of 10^-scale, rounded half away from zero.
func (d Decimal) Times(n int64, scale int) (int64, error) {
	hi, lo := bits.Mul64(uint64(max(n, -n)), uint64(max(d.Digits, -d.Digits)))
	if scale >= d.Scale {
		if hi == 0 {
			hi, lo = bits.Mul64(lo, pow10(scale-d.Scale))
		}
	} else if unit := pow10(d.Scale - scale); hi < unit {
		var rest uint64
		lo, rest = bits.Div64(hi, lo, unit)
		if hi = 0; rest >= unit-rest {
			lo, hi = bits.Add64(lo, 1, 0)
		}
	}
	if hi != 0 || lo > math.MaxInt64 {
		return 0, ErrTooLarge
	}
	if (n < 0) != (d.Digits < 0) {
		return -int64(lo), nil
	}
	return int64(lo), nil
}

// parseDigits reads an unsigned number whose decimal mark is known.
func parseDigits(s string, mark byte) (Decimal, error) {
	exponent := 0
	if e := strings.IndexAny(s, "eE"); e >= 0 {
		var err error
		// A mantissa has one digit before its mark, so it has no thousands.
		if exponent, err = strconv.Atoi(s[e+1:]); err != nil || e == 0 || e > 1 && s[1] != mark || max(exponent, -exponent) > 400 {
			return Decimal{}, ErrNotNumber
		}
		s = s[:e]
	}
	whole, fraction := s, ""
	if i := strings.IndexByte(s, mark); i >= 0 {
		whole, fraction = s[:i], s[i+1:]
	}
	if !allDigits(fraction) || !allDigits(whole) && !wellGrouped(whole) {
		return Decimal{}, ErrNotNumber
	}
	d := Decimal{Scale: -exponent}
	const full = 1e17 // A further digit would be the nineteenth.
	for i := range len(whole) {
		if isDigit(whole[i]) {
			if d.Digits >= full {
				return Decimal{}, ErrTooLarge
			}
			d.Digits = d.Digits*10 + int64(whole[i]-'0')
		}
	}
	fraction = strings.TrimRight(fraction, "0")
	for i := 0; i < len(fraction) && d.Digits < full; i++ {
		d.Digits = d.Digits*10 + int64(fraction[i]-'0')
		d.Scale++
	}
	for ; d.Scale < 0; d.Scale++ {
		if d.Digits >= full {
			return Decimal{}, ErrTooLarge
		}
		d.Digits *= 10
	}
	for ; d.Scale > maxDigits; d.Scale-- {
		d.Digits /= 10
	}
	return d, nil
}

// wellGrouped reports whether s is digits in thousands, as in 1,234,567 or India's 12,34,567.
func wellGrouped(s string) bool {
	i := strings.IndexAny(s, "., '")
	if i < 1 || i > 3 || s[0] == '0' || !allDigits(s[:i]) {
		return false
	}
	sep, size := s[i:i+1], 0
	for group := range strings.SplitSeq(s[i+1:], sep) {
		if size = len(group); !allDigits(group) || size != 3 && (size != 2 || sep != ",") {
			return false
		}
	}
	return size == 3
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
	if digits == "" {
		return Decimal{}, ErrNotNumber
	}
	d, err := parseDigits(digits, '.')
	if negative {
		d.Digits = -d.Digits
	}
	return d, err
}

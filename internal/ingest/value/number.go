// Package value parses numbers, times, IDs and flags as people and spreadsheets write them.
// Where a spelling has several meanings it returns them all, and leaves the choice to the caller.
package value

import (
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Errors of the number parsers. Their text follows the quoted value, as in: "abc" is not a number.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrTooLarge  = errors.New("is too large")
)

// The decimal marks, as indexes of a number's readings.
const (
	Point = iota
	Comma
)

// Number is a number as it was written.
type Number struct {
	// Readings holds the value under each decimal mark.
	Readings[Decimal]
	// Unit is the sign or word beside the digits, such as "£", "EUR" or "pcs".
	Unit string
}

var numberSigns = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")

// ParseNumber reads a number with any decimal mark, thousands separator, unit and way of writing minus.
func ParseNumber(s string) (Number, error) {
	if n, ok := parsePlain(s); ok {
		return n, nil
	}
	return parseWritten(s)
}

// parsePlain is a short cut for the like of 12 and 4.50, which nearly all numbers are.
func parsePlain(s string) (n Number, ok bool) {
	whole, fraction, pointed := strings.Cut(s, ".")
	if whole == "" || len(s) > maxDigits || pointed && (fraction == "" || len(fraction) == 3) || !allDigits(whole) || !allDigits(fraction) {
		return n, false
	}
	d := fromDigits(whole, fraction)
	n.add(Point, d)
	if !pointed {
		n.add(Comma, d)
	}
	return n, true
}

func parseWritten(s string) (Number, error) {
	if !isASCII(s) {
		s = numberSigns.Replace(width.Fold.String(s))
	}
	first, last := strings.IndexAny(s, "0123456789"), strings.LastIndexAny(s, "0123456789")
	if first < 0 {
		return Number{}, ErrNotNumber
	}
	// The mark of ".5" belongs to the number, and the point of "Rs.5" to the unit.
	if first > 0 && (s[first-1] == '.' || s[first-1] == ',') && (first == 1 || !isLetter(s[first-2])) {
		first--
	}
	var n Number
	negative := false
	if first > 0 || last < len(s)-1 {
		var ok bool
		n.Unit, negative, ok = signAndUnit(s[:first], s[last+1:])
		if !ok {
			return Number{}, ErrNotNumber
		}
	}
	failure := ErrNotNumber
	for mark := range spellings {
		d, err := parseDigits(s[first:last+1], mark)
		if err == nil {
			if negative {
				d.Digits = -d.Digits
			}
			n.add(mark, d)
		} else if errors.Is(err, ErrTooLarge) {
			failure = err
		}
	}
	if n.Possible == 0 {
		return Number{}, failure
	}
	return n, nil
}

// signAndUnit reads what stands before and after a number's digits.
func signAndUnit(before, after string) (unit string, negative, ok bool) {
	after = strings.TrimPrefix(strings.TrimPrefix(after, ",-"), ".-") // "12,-" is a round price.
	around := before + after
	minuses := strings.Count(around, "-")
	if strings.Contains(before, "(") && strings.Contains(after, ")") {
		minuses++
	} else if strings.ContainsAny(around, "()") {
		return "", false, false
	}
	const signs = "+-(). '"
	before, after = strings.Trim(before, signs), strings.Trim(after, signs)
	unit = strings.TrimSpace(before + " " + after)
	if joined := strings.ReplaceAll(unit, " ", ""); IsCurrency(joined) {
		unit = joined // As in "AU $4.00".
	}
	isStray := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.Is(unicode.Sc, c) && c != ' ' && c != '\\' }
	return unit, minuses == 1, minuses <= 1 && !strings.ContainsFunc(unit, isStray)
}

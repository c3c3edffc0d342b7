package column

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
)

// inCents follows a column's name in --column to say that its sums are in minor units.
const inCents = " in cents"

// The fields in which Stripe's and Square's APIs give minor units.
var (
	stripeUnitAmount = regexp.MustCompile(`^([a-z_]+[._])?unit_amount(_decimal)?$`)
	stripeAmount     = regexp.MustCompile(`^([a-z_]+[._])?amount(_total|_subtotal|_discount)?$`)
	squareAmount     = regexp.MustCompile(`_money[._]amount$`)
)

// markMinorUnits marks the columns whose headings do not say that they are in cents, but the user or a payment API's names do.
// Other systems use those names for sums with decimals.
func (l *Layout) markMinorUnits() {
	isStripes := false
	for i, h := range l.headings {
		isStripes = isStripes || stripeUnitAmount.MatchString(h.text) && l.isWhole(i)
	}
	for i, h := range l.headings {
		named := squareAmount.MatchString(h.text) || isStripes && (stripeUnitAmount.MatchString(h.text) || stripeAmount.MatchString(h.text))
		if named && l.isWhole(i) {
			l.headings[i].minor = true
		}
	}
	for _, target := range l.opts.Overrides {
		if i := l.Locate(target); i != None && strings.HasSuffix(target, inCents) {
			l.headings[i].minor = true
		}
	}
}

// isWhole reports whether a column has values, and none with a decimal mark.
func (l *Layout) isWhole(index int) bool {
	values := l.values(index)
	return values != nil && !slices.ContainsFunc(values, func(s string) bool { return strings.Trim(s, "-0123456789") != "" })
}

// centsChoices offers to read as cents those of some columns that may be: they hold whole numbers, one of them 100 or more.
func (l *Layout) centsChoices(role Role, indexes []int) (choices []ask.Choice) {
	for _, i := range indexes[:min(len(indexes), 100)] {
		hasHundreds := slices.ContainsFunc(l.values(i), func(s string) bool { return len(s) > 2 })
		if (role == Price || role == Amount) && l.opts.HasCents && !l.InMinorUnits(i) && l.isWhole(i) && hasHundreds {
			choice := l.Choice(role, i)
			choice.Label += "," + inCents
			choice.Value += inCents
			choices = append(choices, choice)
		}
	}
	return choices
}

// centsHint says how to give a column in cents, if one of them may be.
func (l *Layout) centsHint(role Role, indexes []int) string {
	if l.centsChoices(role, indexes) == nil {
		return ""
	}
	return fmt.Sprintf("; write 'COLUMN%s' if 1250 there means 12.50", inCents)
}

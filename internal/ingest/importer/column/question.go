package column

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
)

// MissingError says that a sheet lacks a column, so that a workbook's other sheets may still be read.
type MissingError struct{ *ask.Question }

func (e MissingError) Unwrap() error { return e.Question }

// missing asks which column has a role, and offers some other ways out.
func (l *Layout) missing(role Role, otherwise ...ask.Choice) MissingError {
	return l.lacking("no column is recognised as the "+role.String(), role, otherwise...)
}

func (l *Layout) lacking(text string, role Role, otherwise ...ask.Choice) MissingError {
	hint, names := fmt.Sprintf("--column %s=COLUMN", role), []string{}
	for _, choice := range otherwise {
		hint += fmt.Sprintf(", or %s (%s)", choice, strings.ToLower(choice.Label[:1])+choice.Label[1:])
	}
	free := l.mayHave(role)
	for _, index := range free[:min(len(free), 30)] {
		names = append(names, fmt.Sprintf("%.40q", l.Label(index)))
	}
	hint += fmt.Sprintf("; COLUMN is a position from 1 to %d", len(l.headings))
	if len(names) > 0 && l.Header != nil && !l.headerIsData() {
		hint += ", or one of " + strings.Join(names, ", ")
	}
	hint += l.centsHint(role, free)
	return MissingError{&ask.Question{Text: text, Hint: hint, Choices: append(otherwise, l.choices(role, free)...)}}
}

func (l *Layout) question(role Role, found []int) error {
	choices := l.choices(role, found)
	if role == Amount && l.Has(Price) {
		// Each of the columns may be the whole order's, with its shipping.
		choices = append([]ask.Choice{Without(Amount, "None: count the quantity times the price")}, choices...)
	}
	return ask.New("more than one column could be the "+role.String(), choices...)
}

// mayHave returns the free columns that are worth offering for a role. Figures must be numbers, and a line's own.
func (l *Layout) mayHave(role Role) []int {
	if role != Quantity && role != Price && role != Amount {
		return l.Unused()
	}
	return slices.DeleteFunc(l.Unused(), func(index int) bool {
		return len(l.values(index)) > 0 && !l.mostly(index, isNumber) || l.isOrdersOwn(index)
	})
}

func (l *Layout) choices(role Role, indexes []int) (choices []ask.Choice) {
	for _, i := range indexes[:min(len(indexes), 100)] {
		choices = append(choices, l.Choice(role, i))
	}
	return append(choices, l.centsChoices(role, indexes)...)
}

// dated matches a cell that starts as a date does, which no heading would.
var dated = regexp.MustCompile(`^(\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}|\d{10})`)

func (l *Layout) headerIsData() bool {
	return slices.ContainsFunc(l.Header, dated.MatchString) && !slices.ContainsFunc(l.Header, Overrides{}.IsHeading)
}

// Choice gives a column a role: by its name, unless that would find another column, or make a header
// of a first row that is data.
func (l *Layout) Choice(role Role, index int) ask.Choice {
	target := l.Label(index)
	for i, h := range l.headings {
		if index < Joined && (i != index && h.text == target || i == index && l.headerIsData()) {
			target = strconv.Itoa(index + 1)
		}
	}
	return ask.Choice{Label: fmt.Sprintf("Column %.60q is the %s", l.Label(index), role), Flag: "column", Value: role.String() + "=" + target}
}

// Without says that no column has a role.
func Without(role Role, label string) ask.Choice {
	return ask.Choice{Label: label, Flag: "column", Value: role.String() + "="}
}

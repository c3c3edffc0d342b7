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
	for _, cell := range l.Header[:min(len(l.Header), 30)] {
		names = append(names, fmt.Sprintf("%.40q", cell))
	}
	hint += fmt.Sprintf("; COLUMN is a position from 1 to %d", len(l.headings))
	if l.Header != nil && !l.headerIsData() {
		hint += ", or one of " + strings.Join(names, ", ")
	}
	return MissingError{&ask.Question{Text: text, Hint: hint, Choices: append(otherwise, l.choices(role, l.Unused())...)}}
}

func (l *Layout) question(role Role, found []int) error {
	return ask.New("more than one column could be the "+role.String(), l.choices(role, found)...)
}

func (l *Layout) choices(role Role, indexes []int) (choices []ask.Choice) {
	for _, i := range indexes[:min(len(indexes), 100)] {
		choices = append(choices, l.Choice(role, i))
	}
	return choices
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

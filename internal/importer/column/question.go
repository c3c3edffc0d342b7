package column

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/value"
)

func (l *Layout) missing(role Role, otherwise ...string) error {
	flags := append([]string{fmt.Sprintf("--column %s=COLUMN", role)}, otherwise...)
	return &MissingError{fmt.Sprintf("no column is recognised as the %s: give %s; %s", role, strings.Join(flags, ", or "), l.listColumns())}
}

func (l *Layout) question(role Role, found []int) error {
	var names, flags []string
	for _, i := range found[:min(len(found), 5)] {
		names = append(names, fmt.Sprintf("%q", l.Label(i)))
		flags = append(flags, l.Flag(role, i))
	}
	return fmt.Errorf("the %s could be column %s: choose with %s", role, strings.Join(names, " or "), strings.Join(flags, " or "))
}

func (l *Layout) listColumns() string {
	if l.Header == nil {
		return fmt.Sprintf("it has %d columns and no header", len(l.headings))
	}
	var names []string
	for _, h := range l.headings[:min(len(l.headings), 30)] {
		names = append(names, fmt.Sprintf("%.40q", h.text))
	}
	return "COLUMN is a position from 1, or one of " + strings.Join(names, ", ")
}

// MissingError says that a sheet lacks a column, so that a workbook's other sheets may still be read.
type MissingError struct{ message string }

func (e *MissingError) Error() string { return e.message }

// Flag returns the argument that gives a column a role, quoted for a shell.
func (l *Layout) Flag(role Role, index int) string {
	label := l.Label(index)
	twice := slices.ContainsFunc(slices.Delete(slices.Clone(l.headings), index, index+1), func(h heading) bool { return h.text == label })
	switch {
	case twice || strings.Contains(label, "'"):
		label = strconv.Itoa(index + 1)
	case value.Word(label) != strings.ToLower(strings.ReplaceAll(label, "_", "")):
		label = "'" + label + "'"
	}
	return fmt.Sprintf("--column %s=%s", role, label)
}

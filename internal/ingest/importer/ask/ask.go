// Package ask holds the questions that an import puts to the user, with the answers that it offers.
// The command line shows an answer as a flag, and the console as a choice.
package ask

import (
	"cmp"
	"regexp"
	"strings"
)

// Question is the error of a file that cannot be read until the user has chosen.
type Question struct {
	Text    string
	Choices []Choice
	// Hint, if set, stands for the choices on the command line, where they are too many to list.
	Hint string
}

// Choice is one answer: a flag of the import command, without its dashes, and the flag's value.
type Choice struct{ Label, Flag, Value string }

// New returns a question with these choices.
func New(text string, choices ...Choice) *Question { return &Question{Text: text, Choices: choices} }

func (q *Question) Error() string {
	flags := make([]string, len(q.Choices))
	for i, choice := range q.Choices {
		flags[i] = choice.String()
	}
	return q.Text + ": give " + cmp.Or(q.Hint, strings.Join(flags, " or "))
}

var plain = regexp.MustCompile(`^[\pL\pN_.=-]*$`)

// String spells the choice for a shell.
func (c Choice) String() string {
	before, last := "", c.Value
	if i := strings.Index(last, "="); i >= 0 && plain.MatchString(last[:i]) {
		before, last = last[:i+1], last[i+1:]
	}
	if !plain.MatchString(last) {
		last = "'" + strings.ReplaceAll(last, "'", `'\''`) + "'"
	}
	return "--" + c.Flag + " " + before + last
}

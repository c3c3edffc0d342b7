package record

import (
	"fmt"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// MaxBadRows is how many of a file's bad rows are described. The rest are counted.
const MaxBadRows = 20

// maxTallied bounds the different values in a tally, in case a column is not what it was taken for.
const maxTallied = 50

// Contents is what a file held besides its events.
type Contents struct {
	// Format describes the file to a person, and Sheets the parts of it that are read.
	Format string
	Sheets []Sheet
	// Rows counts the data rows, bad ones too.
	Rows    int
	Bad     int
	BadRows []BadRow
	// Latest is the latest time of an order, a cancellation or an event, even one that counts for nothing.
	Latest ledger.Instant
	// Mentions holds what orders and events say of each product, in order of appearance.
	Mentions []*Mention
	// Products holds a catalog's changes, in the order in which to apply them.
	Products []*Product
	// Disputed holds the catalog's SKUs and titles that count for none of the products that have them.
	Disputed map[string]bool
	// Statuses and UnknownTypes are by value, as first spelt.
	Statuses     []*Tally
	UnknownTypes []*Tally
	// Notices are sentences about the file, with the number of rows that each is about, or 0.
	Notices []*Tally
}

// Mention is what a file of orders or events says of a product. It fills what the catalog lacks.
type Mention = catalog.Mention

// Product is a catalog's change to one product. An alias has no row of its own.
type Product struct {
	catalog.Patch
	Place Place
}

// Tally counts the rows that have a value.
type Tally struct {
	Value string
	Rows  int
	// Effect and Amount are set for a status. The amount is in minor units, before any reversal.
	Effect Effect
	Amount int64
	// Question is set for a notice of something that an answer would change.
	Question *ask.Question

	// Key is the value as it is folded.
	Key string
	// mayBeSales is set for an unknown type of event whose rows have money, and withOrders if they have order IDs too.
	mayBeSales, withOrders bool
}

// Place is where a row is.
type Place struct {
	// Sheet is empty except in a workbook.
	Sheet string
	Line  int
}

func (p Place) String() string {
	if p.Sheet == "" {
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("sheet %q, line %d", p.Sheet, p.Line)
}

// BadRow is a row that cannot be read.
type BadRow struct {
	Place Place
	// Column is empty if the row as a whole is at fault.
	Column string
	Cause  string
	// Remedy, if not nil, is an answer that avoids the fault.
	Remedy *ask.Choice
}

func (b *BadRow) Error() string {
	text := b.Place.String()
	if b.Column != "" {
		text += ", column " + b.Column
	}
	text += ": " + b.Cause
	if b.Remedy != nil {
		text += fmt.Sprintf(" (%s: %s)", strings.ToLower(b.Remedy.Label[:1])+b.Remedy.Label[1:], b.Remedy)
	}
	return text
}

// AddBad counts a bad row.
func (c *Contents) AddBad(row BadRow) {
	c.Bad++
	if c.Bad <= MaxBadRows {
		c.BadRows = append(c.BadRows, row)
	}
}

// Notice adds a sentence about some rows, or about the file if rows is 0.
func (c *Contents) Notice(rows int, text string) {
	tally(&c.Notices, text, text).Rows += rows
}

// offer adds a notice of something that the user may want otherwise.
func (c *Contents) offer(text string, choices ...ask.Choice) {
	q := ask.New(text, choices...)
	tally(&c.Notices, q.Error(), q.Error()).Question = q
}

// tally returns the list's entry for a key, which it adds if need be.
func tally(list *[]*Tally, key, value string) *Tally {
	for _, t := range *list {
		if t.Key == key {
			return t
		}
	}
	if len(*list) > maxTallied {
		return (*list)[maxTallied]
	}
	if len(*list) == maxTallied {
		key, value = "\x00", "(others)"
	}
	t := &Tally{Key: key, Value: value}
	*list = append(*list, t)
	return t
}

// Merge adds the tallies of more to list.
func Merge(list *[]*Tally, more []*Tally) {
	for _, m := range more {
		t := tally(list, m.Key, m.Value)
		t.Rows, t.Amount, t.Effect, t.Question = t.Rows+m.Rows, t.Amount+m.Amount, m.Effect, m.Question
	}
}

// Sheet describes how one sheet of a file is read.
type Sheet struct {
	Name   string
	Layout *column.Layout
}

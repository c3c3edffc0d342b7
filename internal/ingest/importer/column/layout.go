package column

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

const (
	// None is the index of a column that a sheet does not have.
	None = -1
	// Joined plus a role is the index of that role's column in the sheet that has the orders' own cells.
	Joined = 1 << 20
)

// Options hold what the user said about the columns, and what the import's other sheets have.
type Options struct {
	Overrides Overrides
	// Kind is empty unless the user chose it.
	Kind Kind
	// IsEventType and IsStatus report whether a cell names a type of event, or an order's status.
	IsEventType, IsStatus func(cell string) bool
	// IsNoSale reports whether a cell is a status that makes its line no sale.
	IsNoSale func(cell string) bool
	// HasCents is set if the shop's currency has a minor unit.
	HasCents bool
	// Elsewhere, if not nil, reports whether an override is meant for a column of another sheet.
	Elsewhere func(target string) bool
	// Lines and Orders are the two tables to be joined, if the import has both.
	Lines, Orders *Layout
}

// Layout says how to read a sheet.
type Layout struct {
	Kind    Kind
	Profile *Profile
	// Skip is the number of rows before the data: the header and whatever stands above it.
	Skip int
	// Header is nil if the sheet has none.
	Header []string
	// Index holds each role's column, from 0, and IfBlank the column that stands in for it. Either may be None.
	Index, IfBlank [allRoles]int
	// WantsOrders is set for order lines that a table of orders could add to, NeedsOrders if they lack
	// most of what one has, and Orders if they are joined to one.
	WantsOrders, NeedsOrders bool
	Orders                   *Layout

	// OrderTotals holds the columns that are named as a line's amount, and left out since they hold the whole order's.
	OrderTotals []int
	// PriceChoices name the free columns that could be the price, if none is.
	PriceChoices []ask.Choice
	// CentsHint ends a question about those, if one may be in cents.
	CentsHint string
	// LineDiscount is a column that is named as a discount, and not seen to be the whole order's; or None.
	LineDiscount int
	// Shipping is a column of shipping costs that the amount may include, in a sheet with no price to tell by; or None.
	Shipping int
	// OtherProduct is a second column that names the product, such as a SKU beside an ID; or None.
	OtherProduct int

	// questions holds what must be answered before the sheet can be read.
	questions []error
	headings  []heading
	opts      Options
	sample    [][]string
}

// Find works out the layout from a sheet's first rows that are not empty. If keyed is set, the first
// of them is the header. With an error, which may join several questions, it returns as much as it has found.
func Find(rows [][]string, keyed bool, opts Options) (*Layout, error) {
	opts.Overrides = maps.Clone(opts.Overrides)
	l := &Layout{opts: opts, Skip: 1}
	for role := range allRoles {
		l.Index[role], l.IfBlank[role] = None, None
	}
	if len(rows) == 0 {
		rows = [][]string{nil}
	} else if !keyed {
		l.Skip = findHeader(rows, opts.Overrides) + 1
	}
	l.sample = rows[l.Skip:]
	l.headings = make([]heading, len(rows[max(l.Skip-1, 0)]))
	if l.Skip > 0 {
		l.Header = rows[l.Skip-1]
		for i, cell := range l.Header {
			l.headings[i] = parseHeading(cell)
		}
	}
	l.markMinorUnits()
	err := cmp.Or(l.assign(), errors.Join(l.questions...))
	l.Shipping = l.findIncludedShipping()
	l.OtherProduct = append(l.candidates(Product), None)[0]
	l.LineDiscount = l.findLineDiscount()
	if !l.Has(Price) && l.Has(Amount) {
		l.PriceChoices = l.choices(Price, l.mayHave(Price))
		l.CentsHint = l.centsHint(Price, l.mayHave(Price))
	}
	// An import keeps every file's layout for its summary, which must not keep the file's rows and products.
	l.sample, l.opts = nil, Options{Overrides: l.opts.Overrides}
	return l, err
}

// position returns the number that target spells, or 0.
func position(target string) int {
	n, _ := strconv.Atoi(target)
	return max(n, 0)
}

// Has reports whether a column has the role.
func (l *Layout) Has(role Role) bool { return l.Index[role] != None }

// Chosen reports whether the user settled the role.
func (l *Layout) Chosen(role Role) bool {
	_, ok := l.opts.Overrides[role]
	return ok
}

// Settled reports whether the user or the profile settled the role.
func (l *Layout) Settled(role Role) bool { return l.Chosen(role) || l.Profile.columns[role] != "" }

// Named returns the first column with one of these names, folded as by value.Word and separated by spaces, or None.
func (l *Layout) Named(words string) int {
	for word := range strings.FieldsSeq(words) {
		if i := slices.IndexFunc(l.headings, func(h heading) bool { return h.word == word }); i >= 0 {
			return i
		}
	}
	return None
}

// Locate returns the column that the user named or numbered, or None.
func (l *Layout) Locate(target string) int {
	if i := slices.IndexFunc(l.headings, func(h heading) bool { return h.text == target }); i >= 0 {
		return i
	}
	target = strings.TrimSuffix(target, inCents)
	if n := position(target); n > 0 && n <= len(l.headings) {
		return n - 1
	}
	return slices.IndexFunc(l.headings, func(h heading) bool { return h.is(target) })
}

func (l *Layout) heading(index int) heading {
	switch {
	case index >= Joined:
		return l.Orders.heading(l.Orders.Index[index-Joined])
	case index == None || index >= len(l.headings):
		return heading{}
	}
	return l.headings[index]
}

// Unit returns what the name of a role's column says of its values: a currency, UTC or nothing.
func (l *Layout) Unit(role Role) string { return l.heading(l.Index[role]).unit }

// InMinorUnits reports whether a column's name says that its sums are in cents.
func (l *Layout) InMinorUnits(index int) bool { return l.heading(index).minor }

// Label names a column for a person.
func (l *Layout) Label(index int) string {
	if text := l.heading(index).text; text != "" {
		return text
	}
	return strconv.Itoa(index + 1)
}

// Width returns the number of columns.
func (l *Layout) Width() int { return len(l.headings) }

// Applies reports whether this kind of sheet can have a role.
func (l *Layout) Applies(role Role) bool { return roles[role].scope&scopes[l.Kind] != 0 }

// Describe says where a role's values come from.
func (l *Layout) Describe(role Role) string {
	text := l.Label(l.Index[role])
	if l.Index[role] >= Joined {
		text += ", in the table of orders"
	} else if other := l.Label(l.IfBlank[role]); l.IfBlank[role] != None && other != text {
		text += ", or else " + other
	}
	return text
}

// Unused returns the columns that have no role.
func (l *Layout) Unused() (indexes []int) {
	for i := range l.headings {
		if !l.taken(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (l *Layout) taken(index int) bool {
	return slices.Contains(l.Index[:], index) || slices.Contains(l.IfBlank[:], index)
}

// mostly reports whether at least half of a column's sampled values pass a test, and one does.
func (l *Layout) mostly(index int, test func(string) bool) bool {
	values := l.values(index)
	all := len(values)
	failed := len(slices.DeleteFunc(values, test))
	return all > 0 && 2*failed <= all
}

// cell returns a sampled row's cell, or "" if it has no value.
func cell(row []string, index int) string {
	if index < 0 || index >= len(row) || value.IsMissing(value.Trim(row[index])) {
		return ""
	}
	return value.Trim(row[index])
}

// values returns the sample's filled cells of a column.
func (l *Layout) values(index int) (cells []string) {
	for _, row := range l.sample {
		if text := cell(row, index); text != "" && text != l.headings[index].text {
			cells = append(cells, text)
		}
	}
	return cells
}

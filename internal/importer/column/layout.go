package column

import (
	"slices"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// None is the index of a column that a sheet does not have.
const None = -1

// Options hold what the user said about the columns.
type Options struct {
	Overrides Overrides
	// Kind is empty unless the user chose it.
	Kind Kind
	// IsEventType and IsStatus report whether a cell names a type of event, or an order's status.
	IsEventType, IsStatus func(cell string) bool
	// IsNoSale reports whether a cell may say that its line took no money.
	IsNoSale func(cell string) bool
}

// Layout says how to read a sheet.
type Layout struct {
	Kind     Kind
	Platform Platform
	// Skip is the number of rows before the data: the header and whatever stands above it.
	Skip int
	// Header is nil if the sheet has none.
	Header []string
	// Index holds each role's column, from 0, or None.
	Index [Roles]int
	// NoSale is None, or a column with no role whose NoSaleCell may say that an order line took no money.
	NoSale     int
	NoSaleCell string

	headings []heading
	opts     Options
	sample   [][]string
}

// Find works out the layout from a sheet's first rows that are not empty.
// If keyed is set, the first of them is the header.
func Find(rows [][]string, keyed bool, opts Options) (*Layout, error) {
	if len(rows) == 0 {
		return nil, &MissingError{"it has no rows"}
	}
	l := &Layout{opts: opts, Skip: 1}
	if !keyed {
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
	if err := l.assign(); err != nil {
		return nil, err
	}
	if l.NoSale = None; l.Kind == Orders && !l.Has(Status) && !l.Chosen(Status) {
		l.NoSale, l.NoSaleCell = l.unusedWith(opts.IsNoSale)
	}
	// An import keeps every file's layout for its summary.
	l.sample = nil
	return l, nil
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

// Named returns the first column with one of these names, given as value.Word folds them, or None.
func (l *Layout) Named(words ...string) int {
	for _, word := range words {
		if i := slices.IndexFunc(l.headings, func(h heading) bool { return h.word == word }); i >= 0 {
			return i
		}
	}
	return None
}

// Unit returns what the name of a role's column says of its values: a currency, UTC or nothing.
func (l *Layout) Unit(role Role) string {
	if !l.Has(role) {
		return ""
	}
	return l.headings[l.Index[role]].unit
}

// Label names a column for a person, and as --column takes it.
func (l *Layout) Label(index int) string {
	if index >= len(l.headings) || l.headings[index].text == "" {
		return strconv.Itoa(index + 1)
	}
	return l.headings[index].text
}

// Unused returns the names of the columns that have no role.
func (l *Layout) Unused() []string {
	var names []string
	for i, h := range l.headings {
		if h.text != "" && !l.taken(i) {
			names = append(names, h.text)
		}
	}
	return names
}

// unusedWith returns a column with no role, and a sampled value of it that passes a test; or None.
func (l *Layout) unusedWith(test func(string) bool) (index int, cell string) {
	for i := range l.headings {
		if l.taken(i) {
			continue
		}
		for _, cell := range l.values(i) {
			if test(cell) {
				return i, cell
			}
		}
	}
	return None, ""
}

func (l *Layout) taken(index int) bool { return slices.Contains(l.Index[:], index) }

// mostly reports whether at least half of a column's sampled values pass a test, and one does.
func (l *Layout) mostly(index int, test func(string) bool) bool {
	values := l.values(index)
	all := len(values)
	failed := len(slices.DeleteFunc(values, test))
	return all > 0 && 2*failed <= all
}

// values returns the sample's filled cells of a column.
func (l *Layout) values(index int) []string {
	var cells []string
	for _, row := range l.sample {
		if index < len(row) {
			if cell := value.Trim(row[index]); !value.IsMissing(cell) && cell != l.headings[index].text {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

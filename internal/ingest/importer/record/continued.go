package record

import (
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
)

// firstLine completes an order's later lines. Some exports, and sheets with merged cells, have the order's time on its first
// line alone, and perhaps its ID too.
type firstLine struct {
	// columns are the order's own, its ID's first. cells holds them as the last row with a time had them.
	columns []int
	cells   []table.Cell
	order   string
}

// newFirstLine returns nil for a sheet whose rows must each stand alone.
func newFirstLine(l *column.Layout) *firstLine {
	if l.Kind != column.Orders && l.Kind != "" || !l.Has(column.Order) || !l.Has(column.Time) || l.Index[column.Time] >= column.Joined {
		return nil
	}
	f := &firstLine{columns: []int{l.Index[column.Order]}}
	for _, role := range column.OrderRoles {
		f.columns = append(f.columns, l.Index[role], l.IfBlank[role])
	}
	f.columns = slices.DeleteFunc(f.columns, func(index int) bool { return index == column.None || index >= column.Joined })
	f.cells = make([]table.Cell, len(f.columns))
	return f
}

// complete fills the blanks of a row that has no time, and has the ID of the order above it or none.
func (f *firstLine) complete(r *row) {
	order := r.raw(f.columns[0])
	switch {
	case r.Err != nil:
		f.order = ""
	case r.raw(r.sheet.layout.Index[column.Time]) != "":
		f.order = r.cell(f.columns[0])
		for i, index := range f.columns {
			f.cells[i] = r.Cell(index)
		}
	case order != "" && order != f.order:
		f.order = ""
	case f.order != "" && !r.isTotal():
		for i, index := range f.columns {
			if r.raw(index) == "" {
				r.Put(index, f.cells[i], r.sheet.Ragged)
			}
		}
	}
}

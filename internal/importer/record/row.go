package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/field"
	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/table"
	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// row reads typed values from cells. Like a bufio.Scanner it keeps its first error, which is a
// *BadRow unless it ends the file; what is read after that means nothing.
type row struct {
	*table.Row
	sheet *sheet
	ctx   context.Context // A row lives within one pass, and a cell may start another.
	err   error
}

func (r *row) place() Place { return Place{r.sheet.Name, r.Line} }

func (r *row) index(role column.Role) int { return r.sheet.layout.Index[role] }

// stop sets the row's error, unless it has one.
func (r *row) stop(err error) {
	if r.err == nil {
		r.err = err
	}
}

// fail makes the row a bad one. The cause reads on from the cell's value.
func (r *row) fail(index int, cause any) {
	text := fmt.Sprintf("%.60q %v", r.raw(index), cause)
	if r.raw(index) == "" {
		text = fmt.Sprint("the cell ", cause)
	}
	r.stop(&BadRow{Place: r.place(), Column: r.sheet.layout.Label(index), Cause: text})
}

// leaveOut ends a cause with the flag that does without a column, if it has a role.
func (r *row) leaveOut(index int) string {
	role := slices.Index(r.sheet.layout.Index[:], index)
	if role < 0 {
		return ""
	}
	return fmt.Sprintf("; --column %s= leaves this column out", column.Role(role))
}

// require fails the row if the role's cell has no value.
func (r *row) require(role column.Role) {
	if index := r.index(role); r.raw(index) == "" {
		r.fail(index, "is empty")
	} else if r.cell(index) == "" {
		r.fail(index, "is no "+role.String())
	}
}

func (r *row) raw(index int) string {
	if index < 0 || index >= len(r.Cells) {
		return ""
	}
	return value.Unguard(value.Trim(r.Cells[index]))
}

// cell returns the trimmed cell, or "" if it has no value or there is no such column.
func (r *row) cell(index int) string {
	if s := r.raw(index); !value.IsMissing(s) {
		return s
	}
	return ""
}

func (r *row) has(role column.Role) bool { return r.cell(r.index(role)) != "" }

// limited returns text that came of a cell, if it is short enough to store.
func (r *row) limited(index int, text string, limit int) string {
	if len(text) > limit || strings.IndexByte(text, 0) >= 0 {
		if _, err := field.Text("the value", text, limit); err != nil {
			r.stop(&BadRow{Place: r.place(), Column: r.sheet.layout.Label(index), Cause: err.Error()})
		}
	}
	return text
}

func (r *row) text(role column.Role) string {
	return r.limited(r.index(role), r.cell(r.index(role)), field.MaxName)
}

func (r *row) id(role column.Role) string { return r.idAt(r.index(role)) }

func (r *row) idAt(index int) string {
	cell := r.cell(index)
	if cell == "" {
		return ""
	}
	var id string
	var err error
	// Short digits read the same in any type of cell, and a workbook's types can be dear to ask for.
	if len(cell) > 15 || strings.ContainsFunc(cell, func(c rune) bool { return c == 'e' || c == 'E' }) {
		if typ := r.Type(index); typ != table.Text {
			id, err = value.ParseStoredID(cell, typ == table.Float)
		}
	}
	if id == "" && err == nil {
		id, err = value.ParseID(cell)
	}
	if err != nil {
		r.fail(index, err)
	}
	return r.limited(index, id, field.MaxID)
}

// product returns the row's product ID. Its name stands in where a file, or a Shopify line, has none.
func (r *row) product() string {
	role := column.Product
	if l := r.sheet.layout; !l.Has(role) || l.Platform == column.ShopifyOrders && !r.has(role) {
		role = column.Name
	}
	if l := r.sheet.layout; l.Kind != column.Catalog && r.raw(r.index(role)) == "" && r.has(column.Name) {
		r.fail(r.index(role), "is empty: to know products by their names, give "+l.Flag(column.Product, r.index(column.Name)))
	}
	r.require(role)
	return r.id(role)
}

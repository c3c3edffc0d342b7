package record

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// row reads typed values from cells. Like a bufio.Scanner it keeps its first error, which is a
// *BadRow unless it ends the file; what is read after that means nothing.
type row struct {
	*table.Row
	sheet *sheet
	ctx   context.Context // A row lives within one pass, and a cell may start another.
	err   error
	// order holds the cells of the row's order, once one has been asked for.
	order []string
	// literal has cells read as v0.1.0 read them, and differs is set once a cell was read otherwise.
	literal, differs bool
}

func (r *row) place() Place { return Place{r.sheet.Name, r.Line} }

// index returns a role's column, or the one that stands in for it if this row has no value there.
func (r *row) index(role column.Role) int {
	l := r.sheet.layout
	if l.IfBlank[role] != column.None && r.cell(l.Index[role]) == "" {
		return l.IfBlank[role]
	}
	return l.Index[role]
}

// stop sets the row's error, unless it has one.
func (r *row) stop(err error) {
	if r.err == nil {
		r.err = err
	}
}

// fail makes the row a bad one. The cause reads on from the cell's value, which in a row whose cells
// have shifted may be a buyer's address.
func (r *row) fail(index int, cause any, remedy ...ask.Choice) {
	bad := &BadRow{Place: r.place(), Column: r.sheet.layout.Label(index), Cause: fmt.Sprintf("%.60q %v", field.MaskAddresses(r.raw(index)), cause)}
	if r.raw(index) == "" {
		bad.Cause = fmt.Sprint("the cell ", cause)
	}
	if len(remedy) > 0 {
		bad.Remedy = &remedy[0]
	}
	r.stop(bad)
}

// leaveOut returns the answer that does without a role's column, if the user can give it.
func leaveOut(role column.Role) []ask.Choice {
	if role >= column.Roles {
		return nil
	}
	return []ask.Choice{column.Without(role, "Leave this column out")}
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
	if index >= column.Joined {
		return r.orderCell(column.Role(index - column.Joined))
	}
	if index < 0 || index >= len(r.Cells) {
		return ""
	}
	cell := value.Unguard(value.Trim(r.Cells[index]))
	if r.sheet.layout.Kind == column.Catalog {
		// A catalog's values are kept, and must not keep the rest of their row, with its long description.
		return strings.Clone(cell)
	}
	return cell
}

// cell returns the trimmed cell, or "" if it has no value or there is no such column.
func (r *row) cell(index int) string {
	if s := r.raw(index); !value.IsMissing(s) && s != r.sheet.layout.Profile.Missing {
		return s
	}
	return ""
}

func (r *row) has(role column.Role) bool { return r.cell(r.index(role)) != "" }

// limited returns text that came of a cell, if it is short enough to store.
func (r *row) limited(index int, text string, limit int) string {
	if len(text) <= limit && strings.IndexByte(text, 0) < 0 {
		return text
	}
	if _, err := field.Text("the value", text, limit); err != nil {
		r.stop(&BadRow{Place: r.place(), Column: r.sheet.layout.Label(index), Cause: err.Error()})
	}
	return text
}

func (r *row) text(role column.Role) string {
	return r.limited(r.index(role), r.cell(r.index(role)), field.MaxName)
}

func (r *row) id(role column.Role) string { return r.idAt(r.index(role)) }

// idAt reads an ID. One in a workbook's number cell is what the spreadsheet shows, such as 00420.
func (r *row) idAt(index int) string {
	cell, typ := r.cell(index), r.Type(index)
	if cell == "" {
		return ""
	}
	id, err := value.ParseID(cell)
	if typ != table.Text {
		id, err = value.ParseStoredID(cell, typ == table.Float)
	}
	if err != nil {
		r.fail(index, err)
	} else if typ == table.Float && !r.literal {
		shown, _ := value.ParseID(r.Shown(index))
		r.differs, id = r.differs || shown != id, cmp.Or(shown, id)
	}
	if _, err := field.OptionalID("the value", id); err != nil {
		r.stop(&BadRow{Place: r.place(), Column: r.sheet.layout.Label(index), Cause: err.Error()})
	}
	return id
}

// isDeleted reports whether an order line has no ID in a column. Platforms write 0 or nothing for any product that they have deleted.
func (r *row) isDeleted(index int) bool {
	switch r.raw(index) {
	case "", "0", "0.0", "0.00", "0,00", "-1", "NULL", "null", `\N`, "NaN", "nan", "None":
		return r.sheet.layout.Kind == column.Orders
	}
	return false
}

// goesByName reports whether an order line has a name and no ID.
func (r *row) goesByName() bool {
	return r.sheet.layout.Has(column.Product) && r.isDeleted(r.index(column.Product)) && r.has(column.Name)
}

// product returns the row's product ID. Its name stands in where it has none, or else another ID, such as its SKU.
func (r *row) product() string {
	l, role := r.sheet.layout, column.Product
	switch index := r.index(role); {
	case !l.Has(role) || r.goesByName():
		role = column.Name
	case !r.isDeleted(index) || r.cell(index) == "":
	case !r.isDeleted(l.OtherProduct):
		return r.idAt(l.OtherProduct)
	case r.cell(index) != "-1":
		keep := l.Choice(column.Name, index)
		keep.Label = "If it is one product's ID"
		r.fail(index, "stands for any deleted product, and the line has no name or SKU to tell which", keep)
	}
	if l.Kind != column.Catalog && r.raw(r.index(role)) == "" && r.has(column.Name) {
		r.fail(r.index(role), "is empty", l.Choice(column.Product, r.index(column.Name)))
	}
	r.require(role)
	return r.id(role)
}

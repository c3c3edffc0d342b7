package record

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/field"
	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/table"
	"github.com/shelfrank/shelfrank/internal/importer/value"
	"github.com/shelfrank/shelfrank/internal/money"
)

// maxQuantity is the most units in one line, as in the API.
const maxQuantity = 1<<31 - 1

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

// require fails the row if the role's cell has no value.
func (r *row) require(role column.Role) {
	if index := r.index(role); r.raw(index) == "" {
		r.fail(index, "is empty")
	} else if r.cell(index) == "" {
		r.fail(index, "is no "+role.String())
	}
}

// checkShape reports whether the row has a cell for each column, since otherwise values may have shifted.
func (r *row) checkShape() bool {
	s := r.sheet
	switch {
	case r.Err != nil:
		r.stop(&BadRow{Place: r.place(), Cause: r.Err.Error()})
	case s.Ragged:
	case len(r.Cells) != s.width || s.width > s.named && filled(r.Cells) > s.named:
		cause := fmt.Sprintf("it has %d of the %d fields", len(r.Cells), s.width)
		if len(r.Cells) >= s.width {
			cause = fmt.Sprintf("it has %d fields for %d columns; a value that holds the separator needs quotes", len(r.Cells), s.named)
		}
		r.stop(&BadRow{Place: r.place(), Cause: cause})
	}
	return r.err == nil
}

// isTotal reports whether the row is a spreadsheet's line of sums.
func (r *row) isTotal() bool {
	when := r.raw(r.index(column.Time))
	if strings.ContainsAny(when, "0123456789") {
		return false
	}
	for i := range r.Cells {
		if r.raw(i) == "" {
			continue
		}
		switch value.Word(r.raw(i)) {
		case "total", "totals", "grandtotal", "subtotal", "sum", "합계", "총계", "총합계", "소계":
			// In a catalog, Total may be a brand or a name.
			return r.sheet.layout.Kind != column.Catalog || r.raw(r.index(column.Name)) == "" || r.raw(r.index(column.Product)) == ""
		}
		break
	}
	return false
}

func (r *row) raw(index int) string {
	if index < 0 || index >= len(r.Cells) {
		return ""
	}
	return value.Trim(r.Cells[index])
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
	if len(cell) > 15 || strings.ContainsAny(cell, "eE") {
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

// number parses a cell under each decimal mark.
func (r *row) number(index int) (value.Number, error) {
	if typ := r.Type(index); typ != table.Text {
		d, err := value.ParseStored(r.cell(index), typ == table.Float)
		return value.Number{Readings: value.Certain(d)}, err
	}
	return value.ParseNumber(r.cell(index))
}

// decimal reads a number by the file's decimal mark, with the unit beside it.
func (r *row) decimal(index int) (value.Decimal, string) {
	n, err := r.number(index)
	if err != nil {
		r.fail(index, err)
		return value.Decimal{}, ""
	}
	return decide(r, &r.sheet.file.decimals, index, &n.Readings), n.Unit
}

// count reads a whole number of things.
func (r *row) count(index int) int64 {
	d, unit := r.decimal(index)
	n, whole := d.Whole()
	switch {
	case unit != "" && !value.IsPieces(unit):
		r.fail(index, "is not a number of units")
	case !whole:
		r.fail(index, "is not a whole number")
	case max(n, -n) > maxQuantity:
		r.fail(index, fmt.Sprintf("is over the limit of %d", maxQuantity))
	}
	return n
}

// money returns a cell's sum of money times n, in minor units.
func (r *row) money(index int, n int64) int64 {
	currency := r.sheet.file.reader.shop.Currency
	d, unit := r.decimal(index)
	if unit != "" && !value.MeansCurrency(unit, currency.Code) {
		if first, _, _ := strings.Cut(unit, " "); value.IsCurrency(first) {
			r.fail(index, otherCurrency(currency.Code))
		}
		r.fail(index, "is not a sum of money")
	}
	minor, err := d.Times(n, int(currency.Digits))
	if err != nil || max(minor, -minor) > money.Max {
		r.fail(index, "makes an amount over the limit of "+currency.Format(money.Max))
	}
	return minor
}

func (r *row) checkCurrency(cell string) {
	if code := r.sheet.file.reader.shop.Currency.Code; cell != "" && !value.MeansCurrency(cell, code) {
		r.stop(&BadRow{r.place(), r.sheet.layout.Label(r.index(column.Currency)), fmt.Sprintf("%.20q %s", cell, otherCurrency(code))})
	}
}

// moment is a time with the shop's day, and the text that it was read from.
type moment struct {
	at   time.Time
	day  calendar.Date
	text string
}

// timeText returns a role's cell, joined to the time of day if that has a column of its own.
func (r *row) timeText(role column.Role) string {
	text := r.cell(r.index(role))
	if role != column.Time || text == "" || !r.has(column.Clock) {
		return text
	}
	clock, ok := value.ParseClock(r.cell(r.index(column.Clock)))
	if !ok {
		r.fail(r.index(column.Clock), "is not a time of day")
	}
	return r.sheet.times(role).Join(text, clock)
}

// moment reads a time at which the shop takes events.
func (r *row) moment(role column.Role) moment {
	s, index := r.sheet, r.index(role)
	text := r.timeText(role)
	if role == column.Time && text != "" && text == s.lastTime.text {
		return s.lastTime
	}
	r.require(role)
	m := moment{at: r.instant(role, text), text: text}
	if r.err != nil {
		return moment{}
	}
	var err error
	if m.day, err = activity.CheckTime(s.file.reader.shop, "a time", m.at, s.file.reader.now); err != nil {
		r.fail(index, "is out of range: "+err.Error())
	} else if role == column.Time {
		s.lastTime = m
	}
	return m
}

func (r *row) instant(role column.Role, text string) time.Time {
	readings, err := r.sheet.times(role).Parse(text)
	if err != nil {
		r.fail(r.index(role), err)
		return time.Time{}
	}
	return time.UnixMicro(decide(r, &r.sheet.file.dates, r.index(role), &readings)).UTC()
}

package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
)

// maxJoinedOrders bounds the memory that orders take while their lines are read, at about 130 bytes each.
const maxJoinedOrders = 2_000_000

// orderCells holds the cells that are an order's and not a line's. They come from a table of orders,
// or from each order's first row, which a spreadsheet may have sorted away from the others.
type orderCells struct {
	sheet *sheet
	// byID holds the cells of column.OrderRoles, separated by NULs.
	byID map[string]string
	// usual, if not empty, holds the cells of every order that byID lacks.
	usual string
	// held is the bytes that byID takes.
	held int
}

// collectOrders adds a sheet's orders to those of the sheets before it, if any. A later row wins.
func collectOrders(ctx context.Context, s *sheet, o *orderCells) (*orderCells, error) {
	if o == nil {
		o = &orderCells{sheet: s, byID: map[string]string{}}
	}
	if s.err != nil {
		return nil, s.err
	} else if !slices.Equal(s.layout.Header, o.sheet.layout.Header) {
		return nil, errors.New("two files could be that table, and their columns differ: import the lines with one of them")
	}
	// A role that the lines do not take from the order stays blank.
	spell := func(cell func(role column.Role) string) string {
		cells := make([]string, len(column.OrderRoles))
		for i, role := range column.OrderRoles {
			if s.layout.Has(role) && (s.layout.Orders == nil || s.layout.IfBlank[role] >= column.Joined) {
				cells[i] = cell(role)
			}
		}
		return strings.Join(cells, "\x00")
	}
	if status := s.layout.Profile.UsualStatus; status != "" {
		usual := map[column.Role]string{column.Status: status, column.Currency: s.file.reader.shop.Currency.Code}
		o.usual = spell(func(role column.Role) string { return usual[role] })
	}
	for r, err := range s.rows(ctx) {
		if err != nil {
			return nil, err
		}
		cells := spell(func(role column.Role) string {
			index := s.layout.Index[role]
			if role == column.Status && s.isTest(r) {
				return testStatus
			}
			switch role {
			case column.Member:
				return r.id(role)
			case column.Market, column.Guest:
				index = r.index(role)
			}
			return strings.ReplaceAll(r.cell(index), "\x00", "\ufffd")
		})
		if id := r.id(column.Order); r.checkShape() && id != "" && cells != o.usual && (o.usual == "" || strings.Trim(cells, "\x00") != "") {
			o.held += len(cells) - len(o.byID[id])
			if o.byID[id] == "" {
				o.held += orderBytes + len(id)
			}
			o.byID[strings.Clone(id)] = cells
		}
		if err := s.file.hold(o); err != nil {
			return nil, err
		}
		if len(o.byID) > maxJoinedOrders {
			return nil, fmt.Errorf("there are more orders than the limit of %d to be held while their lines are read: import a part at a time", maxJoinedOrders)
		}
	}
	return o, nil
}

// orderCell returns a cell of the row's order.
func (r *row) orderCell(role column.Role) string {
	if r.order == nil {
		o := r.sheet.orders
		cells := cmp.Or(o.byID[r.id(column.Order)], o.usual)
		r.order = strings.Split(cells, "\x00")
		if cells == "" {
			r.order = make([]string, len(column.OrderRoles))
			if r.sheet.layout.Index[column.Time] < column.Joined {
				r.sheet.file.Notice(1, "with no row in the table of orders, read as they stand")
			} else {
				r.fail(r.index(column.Order), "has no readable row in the table of orders")
			}
		}
	}
	return r.order[slices.Index(column.OrderRoles, role)]
}

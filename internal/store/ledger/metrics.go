package ledger

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// cell names a row of the metrics.
type cell struct {
	product string
	day     calendar.Date
}

// figures are a row of the metrics, or a change of one. The shifts move cancellations to the day of their order.
type figures struct {
	views, carts, likes, orders int64
	net, shift                  goods
}

func (f figures) largest() int64 {
	return max(f.net.quantity, -f.net.quantity, f.net.amount, -f.net.amount, f.shift.quantity, -f.shift.quantity, f.shift.amount, -f.shift.amount)
}

// sums adds entries up by cell, in the order in which the cells first appear.
type sums struct {
	index   map[cell]int
	cells   []cell
	figures []figures
	// subtracted is set once a row may have come to nothing, and wrapped once a sum may have left 64 bits.
	subtracted, wrapped bool
}

func (s *sums) at(c cell) *figures {
	i, ok := s.index[c]
	if !ok {
		if i = len(s.cells); s.index == nil {
			s.index = make(map[cell]int, cap(s.cells))
		}
		s.index[c], s.cells, s.figures = i, append(s.cells, c), append(s.figures, figures{})
	}
	return &s.figures[i]
}

// add counts the entries, or takes them away if the sign is -1.
func (s *sums) add(entries []Entry, sign int64) {
	s.subtracted = s.subtracted || sign < 0 && len(entries) > 0
	s.cells, s.figures = slices.Grow(s.cells, len(entries)), slices.Grow(s.figures, len(entries))
	for i := range entries {
		e := &entries[i]
		if e.Type == Cancel && e.purchase.buyer != 0 {
			s.at(cell{e.Product, e.purchase.day})
		}
		f, g := s.at(cell{e.Product, e.Day}), goods{sign * e.Quantity, sign * e.Amount}
		switch e.Type {
		case View:
			f.views += sign
		case Cart:
			f.carts += sign
		case Like:
			f.likes += sign
		case Unlike:
			f.likes -= sign
		case Order:
			f.orders, f.net = f.orders+sign, f.net.plus(g)
		case Cancel:
			f.net = f.net.minus(g)
		}
		s.wrapped = s.wrapped || f.largest() > math.MaxInt64/2
		if e.Type == Cancel && e.OrderedAt != 0 && e.OrderedDay != e.Day {
			f.shift = f.shift.plus(g)
			f = s.at(cell{e.Product, e.OrderedDay})
			f.shift = f.shift.minus(g)
			s.wrapped = s.wrapped || f.largest() > math.MaxInt64/2
		}
	}
}

// store adds the sums to the metrics, which marks their days. A sum of 0 is written too, since the
// day's buyers or markets may have changed.
func (s *sums) store(ctx context.Context, tx postgres.Tx, keys map[string]int32) error {
	s.subtracted = s.subtracted || slices.Contains(s.figures, figures{})
	p := dbgen.MetricsAddParams{
		Days:         column(s.cells, func(c *cell) int32 { return int32(c.day) }),
		ProductKeys:  column(s.cells, func(c *cell) int32 { return keys[c.product] }),
		Views:        column(s.figures, func(f *figures) int64 { return f.views }),
		Carts:        column(s.figures, func(f *figures) int64 { return f.carts }),
		Likes:        column(s.figures, func(f *figures) int64 { return f.likes }),
		Orders:       column(s.figures, func(f *figures) int64 { return f.orders }),
		Units:        column(s.figures, func(f *figures) int64 { return f.net.quantity }),
		Revenue:      column(s.figures, func(f *figures) int64 { return f.net.amount }),
		UnitsShift:   column(s.figures, func(f *figures) int64 { return f.shift.quantity }),
		RevenueShift: column(s.figures, func(f *figures) int64 { return f.shift.amount }),
	}
	err := tx.MetricsAdd(ctx, p)
	if code := postgres.Code(err); code == postgres.CheckViolation || code == postgres.OutOfRange {
		return ErrOverflow
	}
	if err != nil || !s.subtracted {
		return err
	}
	return tx.MetricsDropEmpty(ctx, p.Days, p.ProductKeys)
}

// ErrOverflow is the error of a write that would take a product's figures for a day past money.Max.
var ErrOverflow = errors.New("a product's total for one day would pass the limit")

// Trial tells in memory which changes would end in ErrOverflow.
type Trial struct {
	stored  map[cell]figures
	changes sums
}

// Read reads the metrics that the entries bear on.
func (t *Trial) Read(ctx context.Context, q *dbgen.Queries, entries []Entry) error {
	var touched sums
	touched.add(entries, 1)
	rows, err := q.MetricsRead(ctx, column(touched.cells, func(c *cell) calendar.Date { return c.day }), column(touched.cells, func(c *cell) string { return c.product }))
	if t.stored == nil {
		t.stored = map[cell]figures{}
	}
	for _, row := range rows {
		t.stored[cell{row.ID, row.Day}] = figures{net: goods{row.Units, row.Revenue}, shift: goods{row.UnitsShift, row.RevenueShift}}
	}
	return err
}

// Fits reports whether a change fits on top of those that did before. Its entries must have been read.
func (t *Trial) Fits(removed, added []Entry) bool {
	var change sums
	change.add(removed, -1)
	change.add(added, 1)
	for i, c := range change.cells {
		// The database checks what a statement adds, as well as the result.
		sum, was := &change.figures[i], t.changes.at(c)
		sum.net, sum.shift = sum.net.plus(was.net), sum.shift.plus(was.shift)
		result := figures{net: sum.net.plus(t.stored[c].net), shift: sum.shift.plus(t.stored[c].shift)}
		if change.wrapped || sum.largest() > money.Max || result.largest() > money.Max {
			return false
		}
	}
	for i, c := range change.cells {
		*t.changes.at(c) = change.figures[i]
	}
	return true
}

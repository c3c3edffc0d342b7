package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
)

// sampleRows is how many rows are looked at to find the header and to tell what its columns hold.
const sampleRows = 200

type sheet struct {
	table.Sheet
	file   *File
	layout *column.Layout
	// err is why the sheet cannot be read.
	err error
	// head holds the first rows that are not empty.
	head [][]string
	// sampled is the bytes that head takes. It ends early once they pass sampleShare.
	sampled, sampleShare int
	// width is the number of cells in a whole row.
	width    int
	statuses map[string]Effect
	types    map[string]eventType
	orders   *orderCells
	// isTest reports whether a row says that its order is a test.
	isTest func(r *row) bool
	// lastTime and lastZone save parsing them again for each line of an order.
	lastTime moment
	lastZone namedZone
}

// find works out the sheet's layout. Rows that name no product but list items are read item by item.
func (s *sheet) find(elsewhere func(string) bool) {
	f := s.file
	var err error
	s.head = nil
	s.sampled = 0
	for row, rowErr := range s.Rows {
		err = rowErr
		if err == nil && !isEmpty(row) {
			s.head = append(s.head, cloneCells(row.Cells))
			s.sampled += textBytes(row.Cells) + cellBytes*len(row.Cells)
		}
		if len(s.head) == sampleRows || s.sampled > s.sampleShare {
			break
		}
	}
	opts := column.Options{
		Overrides: f.overrides, Kind: column.Kind(f.Kind), Elsewhere: elsewhere, Lines: f.reader.lines,
		IsEventType: func(cell string) bool { return f.types[keyword(cell)] != "" || usualTypes[keyword(cell)] != "" },
		IsStatus:    func(cell string) bool { return f.statuses[keyword(cell)] != "" || usualStatuses[keyword(cell)] != "" },
		IsNoSale: func(cell string) bool {
			effect := cmp.Or(f.statuses[keyword(cell)], usualStatuses[keyword(cell)])
			return effect != "" && effect != Sale && keyword(cell) != testStatus
		},
		HasCents: f.reader.shop.Currency.Digits > 0,
	}
	s.orders = f.reader.orders
	if s.orders != nil {
		opts.Orders = s.orders.sheet.layout
	}
	s.layout, s.err = column.Find(s.head, s.Keyed, opts)
	if _, missing := errors.AsType[column.MissingError](s.err); err != nil {
		s.err = err
	} else if s.Items != nil && (missing || s.layout.Kind == column.OrderTable) {
		// The items of one event share its ID, which would make all but one of them duplicates.
		s.Sheet, f.overrides = *s.Items, f.overrides.Without(column.Event)
		s.find(elsewhere)
	} else if len(s.head) > 0 {
		s.isTest = s.testOrders()
		s.measure()
		s.statuses, s.types = dialect(usualStatuses, s.layout.Profile.Statuses, f.statuses), dialect(usualTypes, s.layout.Profile.Types, f.types)
	}
}

// rows yields the rows below the header, but for empty ones and the header's repeats in joined files.
func (s *sheet) rows(ctx context.Context) iter.Seq2[*row, error] {
	return func(yield func(*row, error) bool) {
		var r row
		seen := 0
		first := newFirstLine(s.layout)
		for source, err := range s.Rows {
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if isEmpty(source) {
				continue
			}
			seen++
			if seen <= s.layout.Skip || s.isHeader(source.Cells) {
				continue
			}
			r = (row{Row: source, sheet: s, ctx: ctx})
			if first != nil {
				first.complete(&r)
			}
			if !yield(&r, nil) {
				return
			}
		}
	}
}

// readAhead passes each row of the right shape to keep, before the sheet is read for its events.
// What keep adds to the file's held bytes counts against the limit on memory.
func (s *sheet) readAhead(ctx context.Context, keep func(*row) error) error {
	for r, err := range s.rows(ctx) {
		if err != nil {
			return err
		}
		if !r.checkShape() {
			continue
		}
		if err := keep(r); err != nil {
			return err
		}
		if err := s.file.hold(nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *sheet) read(ctx context.Context, sink Sink) (err error) {
	// readRow takes in a row, unless it sets the row's error. finish returns a question that needs every row.
	f, readRow, finish := s.file, func(*row) {}, func() error { return nil }
	switch s.layout.Kind {
	case column.OrderTable:
	case column.Catalog:
		c := newCatalogRows(s)
		readRow, finish = c.read, c.finish
	default:
		a := newActivityRows(s, sink)
		if s.layout.Profile.Repeats {
			a.tellings, err = collectTellings(ctx, s)
			if err != nil {
				return err
			}
		}
		a.discounts, err = shareDiscounts(ctx, s)
		if err != nil {
			return err
		}
		a.partsDiscounts, err = collectPartsDiscounts(ctx, s)
		if err != nil {
			return err
		}
		readRow, finish = a.read, a.finish
	}
	if s.layout.Orders == s.layout {
		s.orders, err = collectOrders(ctx, s, nil)
		if err != nil {
			return err
		}
	}
	for r, err := range s.rows(ctx) {
		if err != nil {
			return err
		}
		if r.isTotal() {
			f.Notice(1, "left out as totals")
			continue
		}
		f.Rows++
		if f.Rows%4096 == 0 && sink.Progress != nil {
			sink.Progress(r.Offset)
		}
		if r.checkShape() {
			readRow(r)
		}
		if limit := f.MaxProducts; limit > 0 && (len(f.Mentions) > limit || s.layout.Kind == column.Catalog && f.Rows > limit) {
			return fmt.Errorf("it has more products than the limit of %d for an upload: split it, or import it from the command line", limit)
		}
		if err := f.hold(s.orders); err != nil {
			return err
		}
		if bad, ok := errors.AsType[*BadRow](r.err); ok {
			f.AddBad(*bad)
		} else if r.err != nil {
			return r.err
		}
	}
	f.ask(finish())
	return nil
}

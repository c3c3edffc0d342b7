package record

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/table"
	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// sampleRows is how many rows are looked at to find the header and to tell what its columns hold.
const sampleRows = 200

type sheet struct {
	table.Sheet
	file   *File
	layout *column.Layout
	// width is the number of cells in a whole row, of which named have a column.
	width, named int
	// lastTime saves parsing the time again for each line of an order.
	lastTime moment
}

func openSheet(f *File, source table.Sheet) (*sheet, error) {
	var head [][]string
	for row, err := range source.Rows {
		if err != nil {
			return nil, err
		}
		if !isEmpty(row) {
			if head = append(head, slices.Clone(row.Cells)); len(head) == sampleRows {
				break
			}
		}
	}
	layout, err := column.Find(head, source.Keyed, f.reader.columns)
	if err != nil {
		return nil, err
	}
	s := &sheet{Sheet: source, file: f, layout: layout}
	s.measure(head)
	for _, role := range []column.Role{column.Price, column.Amount} {
		unit, code := layout.Unit(role), f.reader.shop.Currency.Code
		if value.IsCurrency(unit) && !value.MeansCurrency(unit, code) {
			return nil, fmt.Errorf("column %q %s", layout.Label(layout.Index[role]), otherCurrency(code))
		}
	}
	return s, checkTemplateColumns(f.reader.opts.URLTemplate, layout)
}

// rows yields the rows below the header, but for empty ones and the header's repeats in joined files.
func (s *sheet) rows(ctx context.Context) iter.Seq2[*row, error] {
	return func(yield func(*row, error) bool) {
		r, seen := row{sheet: s, ctx: ctx}, 0
		for source, err := range s.Rows {
			if err == nil && seen%1024 == 0 {
				err = ctx.Err()
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if isEmpty(source) {
				continue
			}
			if seen++; seen <= s.layout.Skip || s.isHeader(source.Cells) {
				continue
			}
			if r.Row, r.err = source, nil; !yield(&r, nil) {
				return
			}
		}
	}
}

// rowReader reads the rows of one kind of sheet.
type rowReader interface {
	// read takes in a row, unless it sets the row's error.
	read(r *row)
	// finish makes the checks that need every row.
	finish() error
}

func (s *sheet) read(ctx context.Context, sink Sink) error {
	reader, err := s.newRowReader(ctx, sink)
	if err != nil {
		return err
	}
	f := s.file
	for r, err := range s.rows(ctx) {
		if err != nil {
			return err
		}
		if r.isTotal() {
			f.Notice(1, "left out as totals")
			continue
		}
		if f.Rows++; f.Rows%4096 == 0 && sink.Progress != nil {
			sink.Progress(r.Offset)
		}
		if r.checkShape() {
			reader.read(r)
		}
		if r.err == nil {
			continue
		}
		bad, ok := errors.AsType[*BadRow](r.err)
		if !ok {
			return r.err
		}
		f.AddBad(*bad)
	}
	return reader.finish()
}

func (s *sheet) newRowReader(ctx context.Context, sink Sink) (rowReader, error) {
	switch {
	case s.layout.Platform == column.ShopifyProducts:
		return newShopifyProducts(s), nil
	case s.layout.Platform == column.WooProducts:
		return newWooProducts(s), nil
	case s.layout.Kind == column.Catalog:
		return plainCatalog{}, nil
	}
	return newActivityRows(ctx, s, sink)
}

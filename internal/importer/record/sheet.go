package record

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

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

// measure sets the width of a row. It is the header's, unless most rows agree on
// another that differs by empty cells alone, as when each ends in a separator.
func (s *sheet) measure(head [][]string) {
	first := head[max(s.layout.Skip-1, 0)]
	s.width, s.named = len(first), len(first)
	if s.layout.Header == nil {
		return
	}
	needed := max(filled(first), slices.Max(s.layout.Index[:])+1)
	data, widths := head[s.layout.Skip:], map[int]int{}
	for _, row := range data {
		if len(row) >= needed && filled(row) <= len(first) {
			if widths[len(row)]++; 2*widths[len(row)] > len(data) {
				s.width = len(row)
			}
		}
	}
}

// filled returns the length of a row without its last empty cells.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && value.Trim(cells[n-1]) == "" {
		n--
	}
	return n
}

// isEmpty reports whether a row has nothing but blanks and ruled lines.
func isEmpty(row *table.Row) bool {
	return row.Err == nil && !slices.ContainsFunc(row.Cells, func(cell string) bool {
		return strings.Trim(value.Trim(cell), "-=\x1a") != ""
	})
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

func (s *sheet) isHeader(cells []string) bool {
	return s.layout.Header != nil && slices.EqualFunc(cells, s.layout.Header, func(a, b string) bool { return value.Trim(a) == value.Trim(b) })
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

func (s *sheet) times(role column.Role) value.Times {
	reader := s.file.reader
	times := value.Times{Zone: reader.zone, Date1904: s.Date1904, Latest: reader.now.Add(24 * time.Hour)}
	if s.layout.Unit(role) == column.UTC || role == column.Time && s.layout.Unit(column.Clock) == column.UTC {
		times.Zone = time.UTC
	}
	return times
}

func otherCurrency(code string) string {
	return fmt.Sprintf("is not in the shop's currency, %s: import it into a shop created with the file's --currency", code)
}

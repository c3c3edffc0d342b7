package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Input is one file of an import.
type Input struct {
	table.Location
	// Size is in bytes, or 0 if it is not known.
	Size int64
	// Answers add to the import's options, for this file alone.
	Answers []ask.Choice

	settings settings
	// headerBytes is its part of the reader's.
	headerBytes int
}

// Reader reads the files of one import, one at a time.
type Reader struct {
	shop   *shop.Shop
	now    time.Time
	inputs []Input
	// headerBytes is what the headers of the sheets take.
	headerBytes int

	// The rest is known once a sheet has needed the others. layouts holds every sheet's, and lines
	// that of the first order lines that need a table of orders, or else of the first that could take one.
	layouts   []*column.Layout
	lines     *column.Layout
	orders    *orderCells
	ordersErr error
}

// NewReader checks the options, and returns a reader that takes no time later than a day after now.
func NewReader(sh *shop.Shop, now time.Time, opts Options, inputs []Input) (_ *Reader, err error) {
	r := &Reader{shop: sh, now: now, inputs: slices.Clone(inputs)}
	for i := range r.inputs {
		r.inputs[i].settings, err = newSettings(opts, inputs[i].Answers)
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Inputs returns the files.
func (r *Reader) Inputs() []Input { return r.inputs }

// Close removes the copies of streams.
func (r *Reader) Close() {
	for i := range r.inputs {
		r.inputs[i].Close(true)
	}
}

// Open finds the columns of an input's sheets. A workbook's sheets that lack them are left out, with
// a notice. The file must be closed, even after an error.
func (r *Reader) Open(ctx context.Context, input int) (*File, error) {
	f, err := r.open(input, nil)
	if err != nil {
		return f, err
	}
	alone := len(r.inputs) == 1 && len(f.sheets) == 1
	if !alone && slices.ContainsFunc(f.sheets, func(s *sheet) bool { return s.err != nil || s.layout.WantsOrders }) {
		r.survey(ctx, input)
		for _, s := range f.sheets {
			if s.err != nil || r.orders != nil {
				s.find(r.elsewhere)
			}
			if s.layout.WantsOrders && r.ordersErr != nil {
				s.err = within("in the table of orders, ", r.ordersErr)
			}
		}
	}
	sheets := slices.Clone(f.sheets)
	refusal := f.askAhead(ctx, sheets, f.settle())
	return f, errors.Join(ctx.Err(), refusal)
}

func (r *Reader) open(input int, elsewhere func(string) bool) (*File, error) {
	in := &r.inputs[input]
	f := &File{reader: r, source: &in.Location, settings: in.settings, mentions: map[string]*Mention{}}
	t, err := in.Open(table.Options{Encoding: f.Encoding, IsHeading: f.overrides.IsHeading})
	if err != nil {
		return f, err
	}
	f.Format = t.Format
	for _, name := range t.Hidden {
		f.Notice(0, fmt.Sprintf("left out sheet %q, which is hidden", name))
	}
	// An input is opened up to three times, and counts once.
	r.headerBytes -= in.headerBytes
	in.headerBytes = 0
	for _, source := range t.Sheets {
		s := &sheet{Sheet: source, file: f, sampleShare: sampleBytes / len(t.Sheets)}
		s.find(elsewhere)
		if err := r.countHeader(in, s); err != nil {
			f.sheets = nil
			return f, err
		}
		f.sheets = append(f.sheets, s)
	}
	return f, nil
}

func (r *Reader) elsewhere(target string) bool {
	return slices.ContainsFunc(r.layouts, func(l *column.Layout) bool { return l.Locate(target) != column.None })
}

// survey looks at the columns of every sheet, and reads the tables of orders if some lines want them.
func (r *Reader) survey(ctx context.Context, current int) {
	if r.layouts != nil {
		return
	}
	// What is a table of orders depends on the lines, so any sheet that cannot be read alone may be one.
	var tables []int
	for i := range r.inputs {
		f, _ := r.open(i, func(string) bool { return true })
		for _, s := range f.sheets {
			r.layouts = append(r.layouts, s.layout)
			if s.layout.Kind == column.OrderTable || s.err != nil {
				tables = append(tables, i)
			}
			// Lines whose product is not known may be that table.
			isLines := s.layout.WantsOrders && (s.layout.Has(column.Product) || s.layout.Has(column.Name))
			if isLines && (r.lines == nil || s.layout.NeedsOrders && !r.lines.NeedsOrders) {
				r.lines = s.layout
			}
		}
		if i != current {
			f.Close()
		}
	}
	for _, i := range slices.Compact(tables) {
		f, _ := r.open(i, r.elsewhere)
		for _, s := range f.sheets {
			if s.layout.Kind == column.OrderTable && r.lines.Takes(s.layout) && r.ordersErr == nil {
				r.orders, r.ordersErr = collectOrders(ctx, s, r.orders)
			}
		}
		if i != current {
			f.Close()
		}
	}
}

package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/table"
)

// File is a file whose columns are understood, ready to be read once.
type File struct {
	Contents

	reader          *Reader
	sheets          []*sheet
	dates, decimals convention
	mentions        map[string]*Mention
	products        productSet
}

// Sink receives what a file holds as it is read.
type Sink struct {
	// Event is given each event, which is valid until it returns.
	Event func(*Event) error
	// Progress, if not nil, is told now and then how many bytes of the file have been read.
	Progress func(offset int64)
}

// Open finds the columns of each sheet. A workbook's sheets that lack them are left out, with a notice.
func (r *Reader) Open(t *table.File) (*File, error) {
	f := &File{reader: r, dates: r.dates, decimals: r.decimals, mentions: map[string]*Mention{}}
	var lacking []error
	for _, source := range t.Sheets {
		s, err := openSheet(f, source)
		if err != nil && source.Name != "" {
			err = fmt.Errorf("sheet %q: %w", source.Name, err)
		}
		if _, missing := errors.AsType[*column.MissingError](err); missing {
			lacking = append(lacking, err)
		} else if err != nil {
			return nil, err
		} else {
			f.sheets = append(f.sheets, s)
		}
	}
	if len(f.sheets) == 0 {
		return nil, errors.Join(lacking...)
	}
	for _, err := range lacking {
		f.Notice(0, "left out "+err.Error())
	}
	return f, nil
}

// Sheets returns the sheets that are read.
func (f *File) Sheets() []Sheet {
	sheets := make([]Sheet, len(f.sheets))
	for i, s := range f.sheets {
		sheets[i] = Sheet{Name: s.Name, Layout: s.layout}
	}
	return sheets
}

// HasCatalog reports whether one of the sheets is a catalog.
func (f *File) HasCatalog() bool {
	return slices.ContainsFunc(f.sheets, func(s *sheet) bool { return s.layout.Kind == column.Catalog })
}

// Read reads every row, and fills the file's contents. Bad rows are no error: they are counted and
// give no event. After an error, the events that the sink was given must be discarded.
func (f *File) Read(ctx context.Context, sink Sink) error {
	for _, s := range f.sheets {
		if err := s.read(ctx, sink); err != nil {
			return err
		}
	}
	f.Products = f.products.finish(&f.Contents)
	return f.checkWords()
}

// checkWords refuses to guess what a status means, and a file in which no event is understood.
func (f *File) checkWords() error {
	unknown := slices.DeleteFunc(slices.Clone(f.Statuses), func(t *Tally) bool { return t.Effect != "" })
	if len(unknown) > 0 {
		return fmt.Errorf("the meaning of status %s is not known: give --status VALUE=%s for each, or --column status= to count every row as a sale",
			describe(unknown), join(effects, "|"))
	}
	rows := 0
	for _, t := range f.UnknownTypes {
		rows += t.Rows
	}
	if rows > 0 && rows == f.Rows-f.Bad {
		return fmt.Errorf("none of the event types is known: %s; give --event-type VALUE=%s for each", describe(f.UnknownTypes), join(eventTypes, "|"))
	}
	return nil
}

func describe(tallies []*Tally) string {
	var parts []string
	for _, t := range tallies[:min(len(tallies), 10)] {
		parts = append(parts, fmt.Sprintf("%.40q (%d×)", t.Value, t.Rows))
	}
	return strings.Join(parts, ", ")
}

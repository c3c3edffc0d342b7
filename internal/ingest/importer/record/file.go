package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
)

// File is a file whose columns are understood, ready to be read once.
type File struct {
	Contents
	settings

	reader   *Reader
	source   *table.Location
	sheets   []*sheet
	mentions map[string]*Mention
	products productSet
	// questions holds those that the rows have raised so far.
	questions []error
	// sales and refunds count the rows of each, whatever their status.
	sales, refunds int
	// held is the bytes that its products take, and sampled those of its sheets' first rows.
	held, sampled int
}

// Sink receives what a file holds as it is read.
type Sink struct {
	// Event is given each event, which is valid until it returns.
	Event func(*Event) error
	// Progress, if not nil, is told now and then how many bytes of the file have been read.
	Progress func(offset int64)
}

// Close releases the file.
func (f *File) Close() { f.source.Close(false) }

// settle decides which sheets are read.
func (f *File) settle() error {
	var lacking, unreadable []error
	var lostSales error
	for _, s := range f.sheets {
		if s.err == nil {
			s.err = s.checkColumns()
		}
		if s.err != nil && s.Name != "" {
			s.err = within(fmt.Sprintf("sheet %q: ", s.Name), s.err)
		}
		if _, missing := errors.AsType[column.MissingError](s.err); missing {
			lacking = append(lacking, s.err)
			if s.layout.Kind == column.Orders || s.layout.Kind == column.Events {
				lostSales = s.err
			}
		} else if s.err != nil {
			unreadable = append(unreadable, s.err)
		}
	}
	if unreadable != nil {
		return errors.Join(unreadable...)
	}
	f.sheets = slices.DeleteFunc(f.sheets, func(s *sheet) bool { return s.err != nil })
	if len(f.sheets) == 0 {
		return errors.Join(lacking...)
	}
	// A workbook whose sales are left out must not pass for its list of products or orders.
	if lostSales != nil && !f.has(column.Orders) && !f.has(column.Events) {
		return lostSales
	}
	for _, err := range lacking {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		f.Notice(0, "left out "+cause)
	}
	for _, s := range f.sheets {
		f.Sheets = append(f.Sheets, Sheet{Name: s.Name, Layout: s.layout})
	}
	return nil
}

func (f *File) has(kind column.Kind) bool {
	return slices.ContainsFunc(f.sheets, func(s *sheet) bool { return s.layout.Kind == kind })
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
	f.markShared()
	f.ask(f.checkWords())
	return errors.Join(f.questions...)
}

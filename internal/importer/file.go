package importer

import (
	"context"
	"errors"

	"github.com/shelfrank/shelfrank/internal/importer/record"
	"github.com/shelfrank/shelfrank/internal/importer/table"
)

// ErrBadRows is the Err of a file that was refused for its bad rows.
var ErrBadRows = errors.New("the file has bad rows")

// File reports on one file.
type File struct {
	Path   string
	Format string
	Sheets []record.Sheet
	record.Contents
	Totals Totals
	// Err is why nothing of the file is stored.
	Err error
	// FirstEvents and FirstProducts are set in a preview.
	FirstEvents   []record.Event
	FirstProducts []*record.Product
}

// read fills in the report of the file at f.Path. It calls opened before the first event.
func (f *File) read(ctx context.Context, reader *record.Reader, req Request, opened func(*record.File), sink record.Sink) {
	var source *table.File
	if f.Path == Stdin {
		source, f.Err = table.Read(req.Stdin, reader.TableOptions())
	} else {
		source, f.Err = table.Open(f.Path, reader.TableOptions())
	}
	if f.Err != nil {
		return
	}
	defer func() { _ = source.Close() }()
	file, err := reader.Open(source)
	if f.Format, f.Err = source.Format, err; err != nil {
		return
	}
	opened(file)
	f.Err = file.Read(ctx, record.Sink{Progress: sink.Progress, Event: func(e *record.Event) error {
		f.Totals.count(e)
		return sink.Event(e)
	}})
	f.Sheets, f.Contents = file.Sheets(), file.Contents
	f.checkBadRows(req)
}

func (f *File) checkBadRows(req Request) {
	if f.Err == nil && f.Bad > 0 && (!req.SkipBadRows || f.Bad >= f.Rows) {
		f.Err = ErrBadRows
	}
}

package importer

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// ErrBadRows is the Err of a file that was refused for its bad rows.
var ErrBadRows = errors.New("the file has bad rows")

// File reports on one file.
type File struct {
	// Index is its place among the request's files.
	Index int
	Path  string
	record.Contents
	Totals Totals
	// Err is why nothing of the file is stored.
	Err error
	// Samples, in a preview, are tables of its first rows as they are understood. Each has its headings first.
	Samples [][][]string

	overlap bulk.Overlap
}

// forWriter returns the file as a writer takes it, with those of its rows that were not staged.
func (f *File) forWriter(rows []ledger.Row) *bulk.File {
	return &bulk.File{
		Index: f.Index, Name: f.Path, Rows: rows, Mentions: f.Mentions, Days: f.Totals.Days, Latest: f.Latest, Overlap: f.overlap, Partial: f.Bad > 0,
	}
}

// refuse takes the writer's reason for not storing the file, which may be nil. A dispute is the user's to settle.
func (f *File) refuse(refusal error) {
	f.Err = refusal
	if dispute, ok := errors.AsType[*bulk.Dispute](refusal); ok {
		f.Err = ask.New(dispute.Error(),
			ask.Choice{Label: "This is an old export: the newer one stands", Flag: "overlap", Value: string(bulk.Keep)},
			ask.Choice{Label: "This is a correction: it replaces the newer one", Flag: "overlap", Value: string(bulk.Replace)})
	}
}

func (req Request) inputs() []record.Input {
	inputs := make([]record.Input, len(req.Paths))
	for i, path := range req.Paths {
		inputs[i].Path = path
		if path == Stdin {
			inputs[i].Stream = req.Stdin
		} else if info, err := os.Stat(path); err == nil {
			inputs[i].Size = info.Size()
		}
	}
	return append(inputs, req.Inputs...)
}

// progress returns the function that tells the request how many bytes are done.
func (req Request) progress(reader *record.Reader) func(done int64) {
	var total int64
	for _, in := range reader.Inputs() {
		total += in.Size
	}
	return func(done int64) {
		if req.Progress != nil {
			req.Progress(done, total)
		}
	}
}

// readFile reads one of the reader's inputs.
func readFile(ctx context.Context, reader *record.Reader, input int, req Request, sink record.Sink) (f *File) {
	f = &File{Index: input, Path: reader.Inputs()[input].Path}
	// A server reads files too, and one that finds a fault in a parser must not take it down.
	defer func() {
		if panicked := recover(); panicked != nil {
			f.Err = fmt.Errorf("the file has met a fault in shelfrank, which is worth reporting: %v", panicked)
		}
	}()
	file, err := reader.Open(ctx, input)
	defer file.Close() //nolint:staticcheck // A file comes back even with an error, for its report.
	f.Err = err
	if err == nil {
		f.Err = file.Read(ctx, record.Sink{Progress: sink.Progress, Event: func(e *record.Event) error {
			f.Totals.count(e)
			return sink.Event(e)
		}})
	}
	f.Contents = file.Contents
	f.overlap = bulk.Overlap(file.Overlap)
	f.checkBadRows(req)
	return f
}

func (f *File) checkBadRows(req Request) {
	if f.Err == nil && f.Bad > 0 && (!req.SkipBadRows || f.Bad >= f.Rows) {
		f.Err = ErrBadRows
	}
}

package importer

import (
	"context"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

const (
	// piecesAhead is how far reading runs ahead of storing.
	piecesAhead = 4
	// readingShare says that reading a large file is a quarter of its progress, and storing the rest.
	readingShare = 4
)

// piece is the next part of a file, on its way from the reader to the writer. A file has more than
// one only if it is too large for one transaction.
type piece struct {
	file int
	rows []ledger.Row
	// begun is how many bytes the earlier files have, and read how many of this one are done.
	begun, read int64
	// end is set on a file's last piece.
	end *File
}

// readFiles sends every file as pieces.
func (s *Service) readFiles(ctx context.Context, reader *record.Reader, req Request, pieces chan<- piece) error {
	var next piece
	// Rows are gathered in one buffer and copied once, as growing a slice for each piece would copy them five times.
	var rows []ledger.Row
	send := func() error {
		next.rows, rows = slices.Clone(rows), rows[:0]
		select {
		case pieces <- next:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for i, in := range reader.Inputs() {
		f := readFile(ctx, reader, i, req, record.Sink{
			Progress: func(offset int64) { next.read = min(offset, in.Size) },
			Event: func(e *record.Event) error {
				rows = append(rows, e.Row)
				if len(rows) < s.StepSize {
					return nil
				}
				return send()
			},
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		next.end, next.read = f, in.Size
		if err := send(); err != nil {
			return err
		}
		next = piece{file: i + 1, begun: next.begun + in.Size}
	}
	return nil
}

// store hands a piece to the writer.
func (p piece) store(ctx context.Context, w *bulk.Writer, req Request, summary *Summary, progress func(done int64)) error {
	f, staged := p.end, p.read/readingShare
	if f == nil {
		progress(p.begun + staged)
		if w.Has(p.file) {
			return nil
		}
		return w.Stage(ctx, p.rows)
	}
	patches, err := f.checkCatalog(ctx, w)
	if err != nil {
		return err
	}
	f.checkBadRows(req)
	if f.Err != nil || w.Has(p.file) {
		w.Drop(ctx)
		summary.add(f)
	} else {
		file := f.forWriter(p.rows)
		file.Patches = patches
		file.Stepped = func(step, steps int) { progress(p.begun + staged + (p.read-staged)*int64(step)/int64(steps)) }
		file.Ended = func(refusal error) {
			f.refuse(refusal)
			summary.add(f)
		}
		err = w.Store(ctx, file)
	}
	progress(p.begun + p.read)
	return err
}

// checkCatalog returns the changes of a file's catalog that the shop's would take, and makes a bad
// row of each of the others. So a file is refused before any of it is stored.
func (f *File) checkCatalog(ctx context.Context, w *bulk.Writer) ([]catalog.Patch, error) {
	if len(f.Products) == 0 || f.Err != nil {
		return nil, nil
	}
	patches, own := make([]catalog.Patch, len(f.Products)), make(map[string]bool, len(f.Products))
	for i, p := range f.Products {
		patches[i], own[p.ID] = p.Patch, !p.Alias
	}
	refused, err := w.Check(ctx, patches, own)
	for _, fault := range refused {
		if p := f.Products[*fault.Index]; p.Alias {
			f.Notice(0, fmt.Sprintf("a SKU or title is not linked: %s", fault.Message))
		} else {
			f.AddBad(record.BadRow{Place: p.Place, Cause: fault.Message})
		}
		patches[*fault.Index].Unreadable = fault
	}
	if err != nil {
		return nil, err
	}
	patches = slices.DeleteFunc(patches, func(p catalog.Patch) bool { return p.Unreadable != nil })
	links, err := w.LinkEarlierLines(ctx, patches, f.Disputed)
	return append(patches, links...), err
}

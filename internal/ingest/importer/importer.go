// Package importer reads the order lines, events and catalogs of files, and has package bulk store them.
//
// Reading has three layers below it: table gives rows of text, column their roles, and record
// their meaning, with the parsers of value.
package importer

import (
	"context"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Service imports files, and lists and undoes imports.
type Service struct {
	*bulk.Service
	now func() time.Time
}

// NewService returns the service.
func NewService(db *postgres.DB, now func() time.Time) *Service {
	return &Service{bulk.NewService(db, now), now}
}

// ForJob is that of [bulk.Service].
func (s *Service) ForJob(id int64) *Service { return &Service{s.Service.ForJob(id), s.now} }

// Request is one import.
type Request struct {
	Paths []string
	Stdin io.Reader
	// Inputs are files that follow those of Paths.
	Inputs []record.Input
	record.Options
	// SkipBadRows stores a file's other rows, where a bad one would keep all of it out.
	SkipBadRows bool
	// Actor is who the audit log says did it.
	Actor string
	// Progress, if not nil, is told how many of the files' bytes are done.
	Progress func(done, total int64)
}

// Import stores each file whole or not at all. A file that is refused is no error, and does not
// stop the others: the summary has its cause. With an error, the summary is of what was stored
// before it. A large file that is being stored when the context ends is finished first. The lists
// are marked, and left for a ranking run.
func (s *Service) Import(ctx context.Context, sh *shop.Shop, req Request) (*Summary, error) {
	reader, err := record.NewReader(sh, s.now(), req.Options, req.inputs())
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	w, err := s.Begin(ctx, sh, bulk.Options{Actor: req.Actor, Source: req.Source})
	if err != nil {
		return nil, err
	}
	summary, progress := newSummary(), req.progress(reader)
	pieces := make(chan piece, piecesAhead)
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(pieces)
		return s.readFiles(groupCtx, reader, req, pieces)
	})
	group.Go(func() error {
		defer w.Drop(groupCtx)
		for p := range pieces {
			if err := p.store(groupCtx, w, req, summary, progress); err != nil {
				return err
			}
		}
		return w.Flush(groupCtx)
	})
	err = group.Wait()
	summary.finish(w)
	if err != nil {
		return summary, err
	}
	lines := summary.orderLines
	if summary.hasCatalog {
		lines = nil
	}
	summary.Unmatched, err = s.Unmatched(ctx, sh, lines)
	return summary, err
}

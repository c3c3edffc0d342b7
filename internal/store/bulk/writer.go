package bulk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Options describe an import.
type Options struct {
	// Actor is who the audit log says did it.
	Actor string
	// Source names the system that the files come from.
	Source string
}

// Writer stores the files of one import, in the order given. Each file ends in a call of Store or of Drop.
type Writer struct {
	// ID is the import's number. It is 0 until the import has kept a row or changed a product.
	ID int64
	// Changes is of the files that are stored so far.
	Changes Changes

	*Service
	shop    *shop.Shop
	opts    Options
	started time.Time
	// files holds the indexes of those that are stored, and days covers their rows.
	files []int32
	days  *calendar.Range

	// waiting holds small files, which share a transaction, because one for each would cost more than their rows.
	waiting []*File
	// staging is set while a large file is read.
	staging *staging
	filled  map[string]blanks
}

// File is a file that has been read to its end.
type File struct {
	// Index is its place among the import's files.
	Index int
	Name  string
	// Rows holds those that were not given to Stage.
	Rows []ledger.Row
	// Patches must have passed Check.
	Patches  []catalog.Patch
	Mentions []*catalog.Mention
	// Days covers all its rows, and is nil if it has none.
	Days *calendar.Range
	// Latest is the latest time anywhere in it, and Overlap the answer to a Dispute, if one was given.
	Latest  ledger.Instant
	Overlap Overlap
	// Partial is set if bad rows were left out.
	Partial bool
	// Stepped is told how far the storing of a large file has come.
	Stepped func(step, steps int)
	// Ended is called once the file is stored, or with the reason why it is refused.
	Ended func(refusal error)

	checksum
	step
}

// checksum sums up a file's rows, and their figures up to just past the metrics' bound.
type checksum struct {
	rows  ledger.Checksum
	gross int64
}

func (c *checksum) take(rows []ledger.Row) {
	c.rows.Add(rows)
	for i := range rows {
		c.gross = min(c.gross+max(rows[i].Quantity, rows[i].Amount), money.Max+1)
	}
}

// Begin starts an import, or takes up that of the service's job.
func (s *Service) Begin(ctx context.Context, sh *shop.Shop, opts Options) (*Writer, error) {
	w := &Writer{Service: s, shop: sh, opts: opts, started: s.now(), filled: map[string]blanks{}}
	if s.job == 0 {
		return w, nil
	}
	if err := s.Finish(ctx, sh); err != nil {
		return nil, err
	}
	row, err := s.db.Shop(sh.ID).ImportOfJob(ctx, s.job)
	if postgres.NoRows(err) {
		return w, nil
	} else if err != nil {
		return nil, err
	}
	w.ID, w.files = row.ID, row.StoredFiles
	if row.FirstDay != nil {
		w.days = &calendar.Range{First: *row.FirstDay, Last: *row.LastDay}
	}
	return w, json.Unmarshal(row.Outcome, &w.Changes)
}

// Has reports whether a file is stored already, by an earlier attempt of the job.
func (w *Writer) Has(index int) bool { return slices.Contains(w.files, int32(index)) }

// Store ends the present file. A small one may wait for the next, or for Flush. A large one that is
// being stored when the context ends is finished first.
func (w *Writer) Store(ctx context.Context, f *File) error {
	f.Name = strings.ToValidUTF8(f.Name, "?")
	f.step = step{files: []*ledger.File{w.ledgerFile(f)}, patches: f.Patches, mentions: news(f.Mentions, w.filled)}

	size := f.size()
	for _, other := range w.waiting {
		size += other.size()
	}
	if w.staging != nil || size > w.StepSize {
		if err := w.Flush(ctx); err != nil {
			return err
		}
	}
	if w.staging != nil || f.size() > w.StepSize {
		return w.storeLarge(ctx, f)
	}
	dispute, err := w.dispute(ctx, f, nil)
	if dispute != nil {
		w.refuse(f, dispute)
	} else if err == nil {
		w.waiting = append(w.waiting, f)
	}
	return err
}

// ledgerFile says what the file that has been read to its end is known by, and how old it is.
func (w *Writer) ledgerFile(f *File) *ledger.File {
	if w.staging != nil {
		f.checksum = w.staging.checksum
	}
	f.take(f.Rows)
	filing := ledger.Filing{File: f.rows.File(w.opts.Source, f.Latest, f.Partial), Import: w.ID, Index: int32(f.Index), Age: f.Latest}
	if f.Overlap == Replace {
		filing.Replaces = true
		filing.Age = max(f.Latest, ledger.InstantOf(w.started))
	}
	return &ledger.File{Rows: f.Rows, Source: w.opts.Source, Filing: filing, Partial: f.Partial}
}

// Flush stores the small files that wait.
func (w *Writer) Flush(ctx context.Context) error {
	files := w.waiting
	w.waiting = nil
	if len(files) == 0 {
		return nil
	}
	return w.storeSmall(ctx, files)
}

// storeSmall stores files in one transaction, or one by one if a total would overflow.
func (w *Writer) storeSmall(ctx context.Context, files []*File) error {
	var all step
	for _, f := range files {
		all.add(f.step)
	}
	id, out := w.ID, w.Changes
	err := w.inTurn(ctx, w.shop, func(tx postgres.Tx) (err error) {
		id, err = w.number(ctx, tx)
		if err != nil {
			return err
		}
		if err := all.store(ctx, tx, w.shop, id, w.started, &out); err != nil || !out.any() {
			return err
		}
		if err := w.record(ctx, tx, id, files, out); err != nil || w.ID != 0 {
			return err
		}
		return auditImport(ctx, tx, w.opts.Actor, id, files[0].Name)
	})
	switch {
	case errors.Is(err, ledger.ErrOverflow) && len(files) > 1:
		clear(w.filled)
		for i, f := range files {
			f.mentions = news(f.Mentions, w.filled)
			if err := w.storeSmall(ctx, files[i:i+1]); err != nil {
				return err
			}
		}
	case errors.Is(err, ledger.ErrOverflow):
		w.refuse(files[0], w.overflow())
	case err != nil:
		return err
	default:
		w.stored(id, out, files...)
	}
	return nil
}

func (w *Writer) stored(importID int64, out Changes, files ...*File) {
	w.Changes = out
	w.files = indexes(w.files, files)
	w.days = cover(w.days, files)
	if out.any() {
		w.ID = importID
	}
	for _, f := range files {
		f.Ended(nil)
	}
}

func indexes(stored []int32, files []*File) []int32 {
	stored = slices.Clip(stored)
	for _, f := range files {
		stored = append(stored, int32(f.Index))
	}
	return stored
}

func cover(days *calendar.Range, files []*File) *calendar.Range {
	for _, f := range files {
		if days == nil {
			days = f.Days
		} else if f.Days != nil {
			days = new(days.Cover(*f.Days))
		}
	}
	return days
}

// number returns the import's number, or the one that it gets if it keeps or changes something.
func (w *Writer) number(ctx context.Context, tx postgres.Tx) (int64, error) {
	if w.ID != 0 {
		return w.ID, nil
	}
	return tx.ImportNextID(ctx)
}

// record writes the import's own row, as it stands with these files.
func (w *Writer) record(ctx context.Context, tx postgres.Tx, id int64, files []*File, out Changes) error {
	outcome, err := json.Marshal(out)
	if err != nil {
		return err
	}
	row := dbgen.ImportRecordParams{
		ID: id, StartedAt: w.started, Source: w.opts.Source, FirstFile: files[0].Name,
		JobID: w.job, StoredFiles: indexes(w.files, files), Outcome: outcome, Events: out.Added, Duplicates: out.Duplicates,
	}
	if days := cover(w.days, files); days != nil {
		row.FirstDay, row.LastDay = &days.First, &days.Last
	}
	return tx.ImportRecord(ctx, row)
}

func auditImport(ctx context.Context, tx postgres.Tx, actor string, id int64, firstFile string) error {
	return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "import", TargetID: fmt.Sprint(id), Detail: map[string]any{"firstFile": firstFile}})
}

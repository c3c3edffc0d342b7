package bulk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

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
	// Source names the system that the files come from. They replace only its earlier lines.
	Source string
}

// Writer stores the files of one import, in the order given. Each file ends in a call of Store or of Drop.
type Writer struct {
	// ID is the import's number. It is 0 until the import has changed something.
	ID int64
	// Outcome is of the files that are stored so far.
	Outcome Outcome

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
	// Partial is set if bad rows were left out.
	Partial bool
	// Stepped is told how far the storing of a large file has come.
	Stepped func(step, steps int)
	// Ended is called once the file is stored, or with the reason why it is refused.
	Ended func(refusal error)

	checksum
	step
}

// checksum sums up a file's rows: their digests, and their figures up to just past the metrics' bound.
type checksum struct {
	digest ledger.Digest
	gross  int64
}

func (c *checksum) take(rows []ledger.Row) {
	for i := range rows {
		r := &rows[i]
		c.digest, c.gross = ledger.Sum(c.digest, r.Digest, uint64(r.Part)), min(c.gross+max(r.Quantity, r.Amount), money.Max+1)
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
	if w.ID, w.files = row.ID, row.StoredFiles; row.FirstDay != nil {
		w.days = &calendar.Range{First: *row.FirstDay, Last: *row.LastDay}
	}
	return w, json.Unmarshal(row.Outcome, &w.Outcome)
}

// Has reports whether a file is stored already, by an earlier attempt of the job.
func (w *Writer) Has(index int) bool { return slices.Contains(w.files, int32(index)) }

// Store ends the present file. A small one may wait for the next, or for Flush. A large one that is
// being stored when the context ends is finished first.
func (w *Writer) Store(ctx context.Context, f *File) error {
	if w.staging != nil {
		f.checksum = w.staging.checksum
	}
	f.take(f.Rows)
	f.Name = strings.ToValidUTF8(f.Name, "?")
	f.step = step{files: []*ledger.File{{Rows: f.Rows}}, patches: f.Patches, mentions: news(f.Mentions, w.filled)}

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
	w.waiting = append(w.waiting, f)
	return nil
}

// Flush stores the small files that wait.
func (w *Writer) Flush(ctx context.Context) error {
	files := w.waiting
	if w.waiting = nil; len(files) == 0 {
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
	id, out := w.ID, w.Outcome
	err := w.inTurn(ctx, w.shop, func(tx postgres.Tx) (err error) {
		if id, err = w.number(ctx, tx, files); err != nil {
			return err
		}
		if err := all.store(ctx, tx, id, w.opts.Source, w.started, &out); err != nil || !out.any() {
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
		w.refuseOverflow(files[0])
	case err != nil:
		return err
	default:
		w.stored(id, out, files...)
	}
	return nil
}

func (w *Writer) stored(importID int64, out Outcome, files ...*File) {
	if w.Outcome, w.files, w.days = out, indexes(w.files, files), cover(w.days, files); out.any() {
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

func (w *Writer) refuseOverflow(f *File) {
	f.Ended(fmt.Errorf("%w of %s", ledger.ErrOverflow, w.shop.Currency.Format(money.Max)))
	// What the file said of products is not stored, so a later one must say it again.
	clear(w.filled)
}

// number returns the import's number, or the one that it gets if it changes something. It also
// tells each file whether it is the newest word on its orders, which it is unless it has come before or lacks rows.
func (w *Writer) number(ctx context.Context, tx postgres.Tx, files []*File) (id int64, err error) {
	if id = w.ID; id == 0 {
		if id, err = tx.ImportNextID(ctx); err != nil {
			return 0, err
		}
		if err := tx.ImportFilesDisown(ctx, id); err != nil {
			return 0, err
		}
	}
	var digests []pgtype.UUID
	for _, f := range files {
		if !f.Partial {
			digests = append(digests, ledger.UUID(f.digest))
		}
	}
	digests, err = tx.ImportFilesAdd(ctx, digests, id)
	fresh := make(map[ledger.Digest]bool, len(digests))
	for _, d := range digests {
		fresh[d.Bytes] = true
	}
	for _, f := range files {
		f.files[0].Newest, fresh[f.digest] = fresh[f.digest] && !f.Partial, false
	}
	return id, err
}

// record writes the import's own row, as it stands with these files.
func (w *Writer) record(ctx context.Context, tx postgres.Tx, id int64, files []*File, out Outcome) error {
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

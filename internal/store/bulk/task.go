package bulk

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// The states of a task, after staging.
const (
	accepted = "ACCEPTED"
	finished = "FINISHED"
)

// task is the checkpoint of a large file or an undo. It is done in steps, so that it holds no lock for long. Its rows
// are all in the database before it is accepted, and each step commits with its progress, so any
// process can finish it. A shop's other imports wait until one has.
type task struct {
	id, importID int64
	erased       []pgtype.UUID
	progress
}

// progress is stored as JSON, so its fields keep their names.
type progress struct {
	Undo  bool
	Actor string
	// Steps holds each step's last key, and Next is the index of the next.
	Steps []string
	Next  int
	// Failure is why the task was given up, if it was.
	Failure string

	Source, FirstFile string
	Filing            ledger.Filing
	Partial           bool
	// Opens is set if no earlier file of the import changed anything.
	Opens bool
	// Stored is of the whole import so far.
	Stored Changes

	Undone   ledger.Undone
	Restored int
}

func (t *task) plan(ctx context.Context, q *dbgen.Queries, stepSize int) (err error) {
	t.Steps, err = q.ImportRowsSteps(ctx, int64(stepSize), t.id)
	return err
}

// keys returns the range of a step's waiting rows.
func (t *task) keys(step int) dbgen.ImportRowsReadParams {
	keys := dbgen.ImportRowsReadParams{TaskID: t.id, LastKey: t.Steps[step]}
	if step > 0 {
		keys.After = t.Steps[step-1]
	}
	return keys
}

func (t *task) save(ctx context.Context, tx postgres.Tx, state string) error {
	text, err := json.Marshal(t.progress)
	if err != nil {
		return err
	}
	n, err := tx.ImportTaskSave(ctx, dbgen.ImportTaskSaveParams{ID: t.id, State: state, ImportID: t.importID, Progress: text})
	if err != nil {
		return err
	} else if n == 0 {
		return errPurged
	}
	term := abandonedAfter
	if state == accepted {
		term = idleAfter
	}
	return lease.Grant(ctx, tx.Queries, lease.ImportTask, t.id, term)
}

// advance does the task's next step.
func (t *task) advance(ctx context.Context, tx postgres.Tx, sh *shop.Shop, now time.Time) (err error) {
	var rows []dbgen.ImportRowsReadRow
	if t.Next < len(t.Steps) {
		keys := t.keys(t.Next)
		rows, err = tx.ImportRowsRead(ctx, keys)
		if err != nil {
			return err
		}
		if err := tx.ImportRowsDelete(ctx, dbgen.ImportRowsDeleteParams(keys)); err != nil {
			return err
		}
		t.Next++
	}
	more := false
	if t.Undo {
		more, err = t.undo(ctx, tx, sh, rows, now)
	} else {
		err = t.store(ctx, tx, sh, rows, now)
	}
	switch {
	case err != nil:
		return err
	case more || t.Next < len(t.Steps):
		return t.save(ctx, tx, accepted)
	case t.Undo:
		err = t.endUndo(ctx, tx, now)
	case t.Opens && t.Stored.any():
		err = auditImport(ctx, tx, t.Actor, t.importID, t.FirstFile)
	case t.Opens:
		err = tx.ImportDelete(ctx, t.importID)
	}
	if err != nil {
		return err
	}
	return t.save(ctx, tx, finished)
}

// unstage is the step that some of the task's waiting rows make.
func (t *task) unstage(rows []dbgen.ImportRowsReadRow) (step, error) {
	return unstage(rows, &ledger.File{Source: t.Source, Filing: t.Filing, Partial: t.Partial, Erased: t.erased})
}

func (t *task) store(ctx context.Context, tx postgres.Tx, sh *shop.Shop, rows []dbgen.ImportRowsReadRow, now time.Time) error {
	s, err := t.unstage(rows)
	if err != nil {
		return err
	}
	if err := s.store(ctx, tx, sh, t.importID, now, &t.Stored); err != nil {
		return err
	}
	outcome, err := json.Marshal(t.Stored)
	if err != nil {
		return err
	}
	return tx.ImportCount(ctx, dbgen.ImportCountParams{ID: t.importID, Events: t.Stored.Added, Duplicates: t.Stored.Duplicates, Outcome: outcome})
}

// giveUp ends a task whose step passes the metrics' bound, so that it does not hold up the shop's
// imports for good. A file does so only if other writers have filled a total since it was checked.
func (t *task) giveUp(ctx context.Context, tx postgres.Tx) error {
	t.Failure = fmt.Sprintf("import %d is only partly stored, as %v: take it back with import undo", t.importID, ledger.ErrOverflow)
	if t.Undo {
		t.Failure = fmt.Sprintf("import %d is only partly undone, as %v", t.importID, ledger.ErrOverflow)
	}
	return t.save(ctx, tx, finished)
}

func (t *task) err() error {
	if t.Failure == "" {
		return nil
	}
	return fault.New(fault.LimitExceeded, "", "%s", t.Failure)
}

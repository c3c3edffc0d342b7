package bulk

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// The terms of a task's lease.
const (
	// idleAfter is how long an accepted task may make no step before its command is taken for dead.
	// A mistake costs nothing: the two then take turns.
	idleAfter = 5 * time.Second
	// abandonedAfter is how long a file that was never accepted keeps its rows after the last came.
	abandonedAfter = time.Hour
)

// acceptedTask returns the shop's accepted task, or nil, and whether nobody is left to finish it.
func acceptedTask(ctx context.Context, q *dbgen.Queries) (t *task, orphaned bool, err error) {
	row, err := q.ImportTaskAccepted(ctx)
	if postgres.NoRows(err) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	t = &task{id: row.ID, importID: row.ImportID, erased: row.Erased}
	return t, row.Orphaned, json.Unmarshal(row.Progress, &t.progress)
}

// turn runs a transaction under the lock of the shop's imports. If a task is accepted, that does
// the task's next step and returns the task. Otherwise it runs fn.
func (s *Service) turn(ctx context.Context, sh *shop.Shop, fn func(postgres.Tx) error) (t *task, err error) {
	locked := func(withTask func(postgres.Tx) error) error {
		return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) (err error) {
			if err := tx.Lock(ctx, postgres.ImportsLock); err != nil {
				return err
			}
			t, _, err = acceptedTask(ctx, tx.Queries)
			if err != nil {
				return err
			}
			return withTask(tx)
		})
	}
	err = locked(func(tx postgres.Tx) error {
		if t == nil {
			return fn(tx)
		}
		return t.advance(ctx, tx, sh, s.now())
	})
	failed := t
	if failed == nil || !errors.Is(err, ledger.ErrOverflow) {
		return t, err
	}
	return failed, locked(func(tx postgres.Tx) error {
		if t == nil || t.id != failed.id {
			return nil
		}
		return t.giveUp(ctx, tx)
	})
}

// inTurn runs fn under the lock of the shop's imports, once no accepted task is left.
func (s *Service) inTurn(ctx context.Context, sh *shop.Shop, fn func(postgres.Tx) error) error {
	for {
		if t, err := s.turn(ctx, sh, fn); t == nil || err != nil {
			return err
		}
	}
}

// await works until a task of the caller's is finished, by whomever, and fills in its progress.
func (s *Service) await(ctx context.Context, sh *shop.Shop, own *task, stepped func(step, steps int)) error {
	for {
		t, err := s.turn(ctx, sh, func(postgres.Tx) error { return nil })
		if err != nil {
			return err
		}
		if t == nil || t.id != own.id {
			break
		}
		stepped(t.Next, len(t.Steps))
	}
	q := s.db.Shop(sh.ID)
	text, err := q.ImportTaskProgress(ctx, own.id)
	if err != nil {
		return err
	}
	return errors.Join(json.Unmarshal(text, &own.progress), own.err(), q.ImportTaskDelete(ctx, own.id))
}

// Recover finishes the file or the undo of a command that died, and reports whether there was one.
// It also clears away the rows of files that were never accepted.
func (s *Service) Recover(ctx context.Context, sh *shop.Shop) (recovered bool, err error) {
	q := s.db.Shop(sh.ID)
	if err := q.ImportTasksPurge(ctx); err != nil {
		return false, err
	}
	if _, orphaned, err := acceptedTask(ctx, q); err != nil || !orphaned {
		return false, err
	}
	return true, s.Finish(ctx, sh)
}

// Finish returns once no file of the shop is partly stored or partly undone, and lends a hand if one is.
func (s *Service) Finish(ctx context.Context, sh *shop.Shop) error {
	if t, _, err := acceptedTask(ctx, s.db.Shop(sh.ID)); err != nil || t == nil {
		return err
	}
	return s.inTurn(ctx, sh, func(postgres.Tx) error { return nil })
}

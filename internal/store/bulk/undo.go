package bulk

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Import is a past import. Products counts those whose details it changed, until it is undone.
type Import dbgen.ImportListRow

// List returns the shop's imports with numbers below a bound, newest first.
func (s *Service) List(ctx context.Context, sh *shop.Shop, below int64, size int32) ([]*Import, error) {
	return list(ctx, s.db.Shop(sh.ID), below, size)
}

func list(ctx context.Context, q *dbgen.Queries, below int64, size int32) ([]*Import, error) {
	rows, err := q.ImportList(ctx, below, size)
	imports := make([]*Import, len(rows))
	for i := range rows {
		imports[i] = (*Import)(&rows[i])
	}
	return imports, err
}

// Undoable returns an import that can be undone.
func Undoable(ctx context.Context, tx postgres.Tx, sh *shop.Shop, id int64) (*Import, error) {
	imports, err := list(ctx, tx.Queries, min(id, math.MaxInt64-1)+1, 1)
	switch {
	case err != nil:
		return nil, err
	case len(imports) == 0 || imports[0].ID != id:
		return nil, fault.New(fault.NotFound, "id", "shop %s has no import %d", sh.Slug, id)
	case imports[0].UndoneAt != nil:
		return nil, fault.New(fault.WrongState, "id", "import %d is undone already", id)
	}
	return imports[0], nil
}

// Undone says what Undo took back.
type Undone struct {
	Events int64
	// Restored counts the events that count again, such as lines that the import had replaced.
	Restored int64
	Products int
	// Overlapping holds the other imports that have some of the same rows, which so still count.
	Overlapping []int64
}

// Undo deletes an import's reports, so that its orders are as if it had never been run, and restores the details of
// products that it changed and that nothing has changed since. Once a command has begun it, it goes on even if
// the context ends. The lists are marked, and left for a ranking run.
func (s *Service) Undo(ctx context.Context, sh *shop.Shop, actor string, id int64) (_ Undone, err error) {
	t := &task{importID: id, progress: progress{Undo: true, Actor: actor}}
	err = s.inTurn(ctx, sh, func(tx postgres.Tx) (err error) {
		if _, err := Undoable(ctx, tx, sh, id); err != nil {
			return err
		}
		t.id, err = tx.ImportTaskInsert(ctx)
		if err != nil {
			return err
		}
		if err := tx.ImportRowsOfUndo(ctx, dbgen.ImportRowsOfUndoParams{TaskID: t.id, ImportID: id, ProductSize: productSize}); err != nil {
			return err
		}
		if err := t.plan(ctx, tx.Queries, s.StepSize); err != nil {
			return err
		}
		// The first step commits with the task, so a small import is undone in one transaction.
		return t.advance(ctx, tx, sh, s.now())
	})
	if err == nil {
		err = s.await(s.toTheEnd(ctx), sh, t, func(int, int) {})
	}
	return Undone{Events: t.Undone.Removed, Restored: t.Undone.Restored, Products: t.Restored, Overlapping: t.Undone.Overlapping}, err
}

// undo does a step of an undo, and reports whether books are left. The rows are the step's share of
// the catalog, and ImportRowsOfUndo gives their keys their first letters.
func (t *task) undo(ctx context.Context, tx postgres.Tx, sh *shop.Shop, rows []dbgen.ImportRowsReadRow, now time.Time) (more bool, err error) {
	ids := map[byte][]string{}
	for _, row := range rows {
		ids[row.Key[0]] = append(ids[row.Key[0]], row.Key[1:])
	}
	variants, products := ids['p'], ids['q']
	err = ledger.Write(ctx, tx, sh, now, func(w *ledger.Writer) (err error) {
		more, err = w.Undo(ctx, t.importID, &t.Undone)
		if err != nil || len(variants)+len(products) == 0 {
			return err
		}
		if err := freeVariants(ctx, tx, t.importID, variants); err != nil {
			return err
		}
		t.Restored += len(products)
		return restoreProducts(ctx, tx, t.importID, products)
	})
	return more, err
}

func (t *task) endUndo(ctx context.Context, tx postgres.Tx, now time.Time) error {
	if err := restoreCategories(ctx, tx, t.importID); err != nil {
		return err
	}
	if err := unlinkLostTitles(ctx, tx); err != nil {
		return err
	}
	if err := tx.ImportProductsDelete(ctx, t.importID); err != nil {
		return err
	}
	if err := tx.ImportMarkUndone(ctx, now, t.importID); err != nil {
		return err
	}
	return audit.Record(ctx, tx, audit.Change{
		Actor: t.Actor, Action: "importUndo", TargetID: fmt.Sprint(t.importID), Detail: map[string]any{"events": t.Undone.Removed},
	})
}

package bulk

import (
	"context"
	"fmt"
	"math"
	"slices"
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

// Undoable returns an import that can be undone, and the later ones, newest first.
func Undoable(ctx context.Context, tx postgres.Tx, sh *shop.Shop, id int64) (found *Import, later []*Import, err error) {
	imports, err := list(ctx, tx.Queries, math.MaxInt64, math.MaxInt32)
	if err != nil {
		return nil, nil, err
	}
	at := slices.IndexFunc(imports, func(i *Import) bool { return i.ID == id })
	if at < 0 {
		return nil, nil, fault.New(fault.NotFound, "id", "shop %s has no import %d", sh.Slug, id)
	}
	if imports[at].UndoneAt != nil {
		return nil, nil, fault.New(fault.WrongState, "id", "import %d is undone already", id)
	}
	return imports[at], imports[:at], nil
}

// Undone says what Undo took back.
type Undone struct {
	Events int64
	// Restored counts the events that count again: lines that the import had replaced, and live
	// refunds that it had brought first.
	Restored int64
	Products int
	// Overlapping holds the later imports that met duplicates on the same days. Rows that they
	// shared with this one are gone until their files are imported again.
	Overlapping []int64
}

// Undo removes an import's events, brings back what they displaced, and restores the details of
// products that it changed and that nothing has changed since. Once a command has begun it, it goes on even if
// the context ends. The lists are marked, and left for a ranking run.
func (s *Service) Undo(ctx context.Context, sh *shop.Shop, actor string, id int64) (undone Undone, err error) {
	t := &task{importID: id, progress: progress{Undo: true, Actor: actor}}
	err = s.inTurn(ctx, sh, func(tx postgres.Tx) error {
		found, later, err := Undoable(ctx, tx, sh, id)
		if err != nil {
			return err
		}
		undone.Overlapping = overlapping(found, later)

		if t.id, err = tx.ImportTaskInsert(ctx); err != nil {
			return err
		}
		if err := tx.ImportRowsOfUndo(ctx, dbgen.ImportRowsOfUndoParams{TaskID: t.id, ImportID: id, ProductSize: productSize}); err != nil {
			return err
		}
		if err := t.plan(ctx, tx.Queries, s.StepSize); err != nil {
			return err
		}
		// The first step commits with the task, so a small import is undone in one transaction.
		return t.advance(ctx, tx, s.now())
	})
	if err == nil {
		err = s.await(s.toTheEnd(ctx), sh, t, func(int, int) {})
	}
	undone.Events, undone.Restored, undone.Products = t.Undone.Removed, t.Undone.Restored, t.Restored
	return undone, err
}

// undo does a step of an undo, and reports whether rows that are part of no order may be left.
// ImportRowsOfUndo gives the keys their first letters.
func (t *task) undo(ctx context.Context, tx postgres.Tx, rows []dbgen.ImportRowsReadRow, now time.Time) (more bool, err error) {
	ids := map[byte][]string{}
	for _, row := range rows {
		ids[row.Key[0]] = append(ids[row.Key[0]], row.Key[1:])
	}
	orders, variants, products := ids['o'], ids['p'], ids['q']
	err = ledger.Write(ctx, tx, func(w *ledger.Writer) (err error) {
		if more, err = w.Undo(ctx, t.importID, orders, t.StepSize, now, &t.Undone); err != nil || len(variants)+len(products) == 0 {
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
	if err := tx.ImportProductsDelete(ctx, t.importID); err != nil {
		return err
	}
	if err := tx.ImportFilesForget(ctx, t.importID); err != nil {
		return err
	}
	if err := tx.ImportMarkUndone(ctx, now, t.importID); err != nil {
		return err
	}
	return audit.Record(ctx, tx, audit.Change{
		Actor: t.Actor, Action: "importUndo", TargetID: fmt.Sprint(t.importID), Detail: map[string]any{"events": t.Undone.Removed},
	})
}

func overlapping(undone *Import, later []*Import) (ids []int64) {
	for _, i := range slices.Backward(later) {
		if i.UndoneAt == nil && i.Duplicates > 0 && i.FirstDay != nil && undone.FirstDay != nil &&
			*i.FirstDay <= *undone.LastDay && *undone.FirstDay <= *i.LastDay {
			ids = append(ids, i.ID)
		}
	}
	return ids
}

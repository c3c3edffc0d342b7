package bulk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// The first letter of a waiting row's key tells its kind, and so its turn.
const (
	patchesKey  = "a"
	mentionsKey = "b"
	rowsKey     = "c"
)

// staging is a large file on its way into import_rows, where it waits until all of it is known to be good.
type staging struct {
	taskID int64
	pieces int32
	checksum
}

var errPurged = fmt.Errorf("the import made no progress for %s, and its rows were cleared away", abandonedAfter)

func (w *Writer) stage(ctx context.Context, p dbgen.ImportRowsInsertParams) error {
	// A task with no lease would be purged, so it gets its first in the transaction that makes it.
	err := w.db.InShop(ctx, w.shop.ID, func(tx postgres.Tx) error {
		if w.staging == nil {
			id, err := tx.ImportTaskInsert(ctx)
			if err != nil {
				return err
			}
			w.staging = &staging{taskID: id}
		}
		return lease.Grant(ctx, tx.Queries, lease.ImportTask, w.staging.taskID, abandonedAfter)
	})
	if err != nil {
		return err
	}
	w.staging.pieces++
	p.TaskID, p.Piece = w.staging.taskID, w.staging.pieces
	n, err := w.db.Shop(w.shop.ID).ImportRowsInsert(ctx, p)
	if err == nil && n < int64(len(p.Keys)) {
		return errPurged
	}
	return err
}

// Stage takes some rows of a file that is too large for one transaction.
func (w *Writer) Stage(ctx context.Context, rows []ledger.Row) error {
	err := w.stageRows(ctx, rows)
	if err == nil {
		w.staging.take(rows)
	}
	return err
}

func (w *Writer) stageRows(ctx context.Context, rows []ledger.Row) error {
	var p dbgen.ImportRowsInsertParams
	places := map[string]int{}
	for i := range rows {
		group := rows[i].Group()
		at, ok := places[group]
		if !ok {
			at, places[group] = len(p.Keys), len(p.Keys)
			p.Keys, p.Sizes, p.Data = append(p.Keys, rowsKey+group), append(p.Sizes, 0), append(p.Data, nil)
		}
		p.Sizes[at], p.Data[at] = p.Sizes[at]+1, rows[i].Pack(p.Data[at])
	}
	return w.stage(ctx, p)
}

// stageProducts stages changes to products as JSON, a step's worth under each key.
func stageProducts[T any](ctx context.Context, w *Writer, kind string, products []T) error {
	for chunk := range slices.Chunk(products, max(1, w.StepSize/productSize)) {
		data, err := json.Marshal(chunk)
		if err != nil {
			return err
		}
		key := fmt.Sprintf("%s%09d", kind, w.staging.pieces)
		if err := w.stage(ctx, dbgen.ImportRowsInsertParams{Keys: []string{key}, Sizes: []int32{int32(w.StepSize)}, Data: [][]byte{data}}); err != nil {
			return err
		}
	}
	return nil
}

// unstage is the step that some waiting rows make. It adds those of orders and events to the file.
func unstage(rows []dbgen.ImportRowsReadRow, file *ledger.File) (s step, err error) {
	for _, row := range rows {
		var patches []catalog.Patch
		var mentions []*catalog.Mention
		switch row.Key[:1] {
		case patchesKey:
			err = json.Unmarshal(row.Data, &patches)
		case mentionsKey:
			err = json.Unmarshal(row.Data, &mentions)
		case rowsKey:
			file.Rows, err = ledger.Unpack(file.Rows, row.Data)
		}
		if err != nil {
			return s, err
		}
		s.add(step{patches: patches, mentions: mentions})
	}
	s.files = []*ledger.File{file}
	return s, nil
}

// Drop gives up the present file. If that fails, Recover clears it away later.
func (w *Writer) Drop(ctx context.Context) {
	if w.staging != nil {
		_ = w.db.Shop(w.shop.ID).ImportTaskDelete(context.WithoutCancel(ctx), w.staging.taskID)
		w.staging = nil
	}
}

// storeLarge stages the rest of a file, accepts it, and stores it in steps.
func (w *Writer) storeLarge(ctx context.Context, f *File) error {
	for i, p := range f.patches {
		// JSON must keep an empty list of categories apart from none given.
		if p.Categories != nil && *p.Categories == nil {
			f.patches[i].Categories = &[]catalog.Label{}
		}
	}
	if err := w.stageRows(ctx, f.Rows); err != nil {
		return err
	}
	if err := errors.Join(stageProducts(ctx, w, patchesKey, f.patches), stageProducts(ctx, w, mentionsKey, f.mentions)); err != nil {
		return err
	}
	t, err := w.planTask(ctx, f)
	if err != nil {
		return err
	}
	refusal, err := w.refusalOf(ctx, f, t)
	if err != nil || refusal != nil {
		w.Drop(ctx)
		if err == nil {
			w.refuse(f, refusal)
		}
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Even if the answer to the commit is lost, the file may have been accepted, and its rows must stay.
	w.staging = nil
	ctx = w.toTheEnd(ctx)
	err = w.inTurn(ctx, w.shop, func(tx postgres.Tx) (err error) {
		t.importID, err = w.number(ctx, tx)
		if err != nil {
			return err
		}
		if err := w.record(ctx, tx, t.importID, []*File{f}, w.Changes); err != nil {
			return err
		}
		return t.save(ctx, tx, accepted)
	})
	if err != nil {
		return err
	}
	if err := w.await(ctx, w.shop, t, f.Stepped); err != nil {
		return err
	}
	w.stored(t.importID, t.Stored, f)
	return nil
}

// planTask returns the task that would store the file whose rows are staged.
func (w *Writer) planTask(ctx context.Context, f *File) (*task, error) {
	t := &task{id: w.staging.taskID, progress: progress{
		Actor: w.opts.Actor, Source: w.opts.Source, FirstFile: f.Name, Filing: f.files[0].Filing, Partial: f.Partial, Opens: w.ID == 0, Stored: w.Changes,
	}}
	return t, t.plan(ctx, w.db.Shop(w.shop.ID), w.StepSize)
}

package woocommerce

import (
	"context"
	"math"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

// pass is a full pass under way. It reads every list, asks by ID for each stored order and product that the lists
// lacked, and then polls for what changed while it was reading.
type pass struct {
	// Asked is the number of the last request for a pass that this one satisfies.
	Asked int32 `json:"asked"`
	// Stage is an index into stages.
	Stage int  `json:"stage"`
	Walk  walk `json:"walk"`
	// Held counts the missing orders, if they are too many to void unasked.
	Held int32 `json:"held,omitempty"`
	// Rules is a digest of the status rules that it began with, and Statuses are those that the store has registered.
	Rules    uint64           `json:"rules,omitempty"`
	Statuses []*source.Status `json:"statuses,omitempty"`
}

// stages each do a little of their work, and set Walk.Ended when it is all done. Checkpoints hold their indexes.
var stages = []func(*worker, context.Context) error{
	(*worker).mendWebhooks,
	reading(lists[0], source.Products), reading(lists[1], ""), reading(lists[2], source.Orders), reading(lists[3], ""),
	(*worker).readStatuses, (*worker).readUnlisted, (*worker).discoverUnlisted,
	(*worker).countMissing, confirming(orders), confirming(products), (*worker).storeStatuses,
	func(w *worker, ctx context.Context) error {
		w.Pass.Walk.Ended = true
		return w.poll(ctx, true)
	},
}

func (w *worker) advancePass(ctx context.Context) (bool, error) {
	asked, due := w.PassDue()
	switch {
	case w.Pass != nil && w.Pass.Rules != w.rules():
		// The orders that it has read so far were judged by other rules.
		w.beginPass(asked)
	case w.Pass != nil && w.LastPassAt == nil:
		// The first pass reads the store's whole history, so a new request does not restart it.
		w.Pass.Asked = asked
	case w.Pass == nil && !due:
		return false, nil
	case w.Pass == nil || asked > w.Pass.Asked:
		w.beginPass(asked)
	}
	p := w.Pass
	if p.Stage >= len(stages) {
		if w.behind() {
			return true, nil
		}
		w.Pass = nil
		return true, w.Passed(ctx, w.checkpoint, p.Asked, p.Held)
	}
	if err := stages[p.Stage](w, ctx); err != nil {
		return true, err
	}
	if p.Walk.Ended {
		p.Stage = p.Stage + 1
		p.Walk = walk{}
	}
	return true, w.save(ctx)
}

func (w *worker) beginPass(asked int32) {
	w.Pass = &pass{Asked: asked, Rules: w.rules()}
	w.PageSize = maxPage
	w.labels = labels{}
	w.Progress = &source.Progress{Stage: source.Products}
	w.Notice(aboutPrices, "")
}

// reading returns the stage that reads a list, a page at each call. With shown set, it also reports progress under that
// name, and marks the stored items that the list lacks as missing. The trash lists do neither.
func reading(l list, shown source.Stage) func(*worker, context.Context) error {
	return func(w *worker, ctx context.Context) error {
		k := &w.Pass.Walk
		after := k.Last
		ids, err := w.step(ctx, l, k)
		if err != nil || shown == "" {
			return err
		}
		w.Progress = &source.Progress{Stage: shown, Done: int32(k.Offset) + 1, Total: int32(k.Total)}
		if k.Ended {
			w.Progress.Done = w.Progress.Total
			return w.Listed(ctx, l.kind, after, math.MaxInt64, ids)
		}
		return w.Listed(ctx, l.kind, after, k.Last, ids)
	}
}

func (w *worker) countMissing(ctx context.Context) error {
	missing, tooMany, err := w.MissingOrders(ctx)
	if tooMany {
		w.Pass.Held = missing
	}
	w.Pass.Walk.Ended = true
	w.Progress = &source.Progress{Stage: source.Deletions, Total: missing}
	return err
}

// confirming returns the stage that asks for each missing item by its ID, and so deletes those that are gone. If too
// many orders are missing, nothing is confirmed, products included, until an admin accepts the deletions.
func confirming(r resource) func(*worker, context.Context) error {
	return func(w *worker, ctx context.Context) error {
		k := &w.Pass.Walk
		ids, err := w.Missing(ctx, r.kind, k.Last, minPage)
		k.Ended = len(ids) == 0 || w.Pass.Held > 0
		if err != nil || k.Ended {
			return err
		}
		for _, id := range ids {
			k.Last = id
			if err := w.fetchOne(ctx, r, id); err != nil {
				return err
			}
		}
		done := w.Progress.Done + int32(len(ids))
		w.Progress = &source.Progress{Stage: source.Deletions, Done: done, Total: max(done, w.Progress.Total)}
		return nil
	}
}

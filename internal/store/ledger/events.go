package ledger

import (
	"context"
	"maps"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Record stores live events, whose keys are of their IDs, and returns what became of each.
func Record(ctx context.Context, db *postgres.DB, sh *shop.Shop, events []Entry, now time.Time) ([]Result, error) {
	return storeBatch(ctx, db, sh, events, func(w *Writer, events []Entry) ([]Result, error) { return w.record(ctx, events, now) })
}

func (w *Writer) record(ctx context.Context, events []Entry, now time.Time) ([]Result, error) {
	w.now = now
	unused, err := w.claim(ctx, eventIDs(events), now)
	if err != nil {
		return nil, err
	}
	bs, err := w.openFor(ctx, events, maps.Clone(unused))
	if err != nil {
		return nil, err
	}
	if w.trial != nil {
		if err := w.trial.Read(ctx, w.tx.Queries, events); err != nil {
			return nil, err
		}
	}
	results := make([]Result, len(events))
	var loose, aside []Entry
	for i, e := range events {
		if !unused[e.Digest] {
			continue
		}
		if !e.InOrder() {
			loose = append(loose, e)
		} else if b := bs[e.Order]; b != nil && !b.record(e) {
			// A book is missing only in a trial, for an event that repeats the ID of one that was too large.
			if unused[e.Digest] = false; e.Type == Cancel && b.State == nil {
				aside = append(aside, e)
			}
			continue
		}
		if w.trial != nil && !w.trial.Fits(nil, events[i:i+1]) {
			results[i] = TooLarge
			continue
		}
		results[i], unused[e.Digest] = Stored, false
	}
	if err := w.keepIDs(ctx, aside); err != nil {
		return nil, err
	}
	return results, w.save(ctx, bs, nil, loose)
}

// openFor locks the orders of the events that are the first with an unused ID. A sale goes by its
// order's owner alone, so entries are read only where a cancellation comes or is stored.
func (w *Writer) openFor(ctx context.Context, events []Entry, unused map[Digest]bool) (books, error) {
	claims, cancelled := map[string]bool{}, map[string][]string{}
	for i := range events {
		e := &events[i]
		if unused[e.Digest] && e.InOrder() {
			if claims[e.Order] = claims[e.Order] || e.Type == Order; e.Type == Cancel {
				cancelled[e.Order] = append(cancelled[e.Order], e.Product)
			}
		}
		unused[e.Digest] = false
	}
	bs, err := lockBooks(ctx, w.tx, claims, false)
	if err != nil {
		return nil, err
	}
	var whole []string
	for id, b := range bs {
		if b.hasCancellations || cancelled[id] != nil {
			whole = append(whole, id)
		}
	}
	if err := bs.readEntries(ctx, w.tx, whole); err != nil {
		return nil, err
	}
	return bs, bs.readParents(ctx, w.tx, cancelled)
}

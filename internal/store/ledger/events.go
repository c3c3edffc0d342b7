package ledger

import (
	"cmp"
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// MaxEvents is the most live events that one order ID can have. Each write folds all of an order's
// reports, so an ID that a client sends with every order must not grow for ever.
const MaxEvents = 20_000

// Record stores live events, whose digests are of their IDs, and returns what became of each.
// If last is not nil, what it writes commits with them.
func Record(ctx context.Context, db *postgres.DB, sh *shop.Shop, events []*Event, now time.Time, last func(postgres.Tx, []Result) error) ([]Result, error) {
	return batch[*Event]{
		items:  events,
		write:  func(w *Writer, events []*Event) ([]Result, error) { return w.record(ctx, events) },
		events: func(e *Event) []Event { return []Event{*e} },
		last:   last,
	}.store(ctx, db, sh, now)
}

// Count adds live views, carts or likes to the metrics. They are too many to keep, and can never be
// taken back, so the caller has made sure that they are new.
func (w *Writer) Count(events []*Event) {
	w.unkept = append(w.unkept, movement{entries: column(events, (*Event).entry), sign: 1})
}

func (w *Writer) record(ctx context.Context, events []*Event) ([]Result, error) {
	if err := readShelves(ctx, w, events, (*Event).carriesShelf); err != nil {
		return nil, err
	}
	claimed, err := w.claimLive(ctx, events)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(events))
	byBook := map[string][]int{}
	// taken holds, by book, the event IDs that files have there and that live events now give to another order.
	taken := map[string][]Digest{}
	var unkept []*Event
	for i, e := range events {
		claim, isNew := claimed[e.Digest]
		delete(claimed, e.Digest)
		if isNew && claim.OrderID != e.orderID() {
			if err := w.tx.EventIDMove(ctx, e.orderID(), claim.Digest); err != nil {
				return nil, err
			}
			filedIn := cmp.Or(claim.OrderID, looseID(e.Digest))
			taken[filedIn] = append(taken[filedIn], e.Digest)
		}
		if claim.Kept {
			byBook[e.bookID()] = append(byBook[e.bookID()], i)
		} else if isNew {
			unkept = append(unkept, e)
			results[i] = Stored
		}
	}
	w.Count(unkept)
	for id := range taken {
		if _, listed := byBook[id]; !listed {
			byBook[id] = nil
		}
	}

	books, err := open(ctx, w, byBook)
	for id, b := range books {
		for _, i := range byBook[id] {
			w.dropUnknownShelf(b, &events[i].Shelf)
		}
		places := map[*Report]int{}
		w.change(b, func(b *Book) {
			b.dropFiled(taken[id])
			room := MaxEvents - b.liveEvents()
			for n, i := range byBook[id] {
				if n < room {
					places[b.addEvent(events[i])] = i
				} else {
					results[i] = TooMany
				}
			}
		})
		for i := range b.current {
			if place, isNew := places[b.current[i].report]; isNew {
				results[place] = Stored
			}
		}
	}
	return results, err
}

func (b *Book) liveEvents() (n int) {
	for _, r := range b.Reports {
		if r.Origin == FromEvent {
			n++
		}
	}
	return n
}

// claimLive returns the event IDs that no live event has had, and for each whether its event is kept in a
// book. Sales and cancellations are. So is a view whose ID a file has had, for when that import is undone.
// A concurrent claim of the same ID waits here for the other's commit or rollback.
func (w *Writer) claimLive(ctx context.Context, events []*Event) (map[Digest]dbgen.EventIDsClaimLiveRow, error) {
	p := dbgen.EventIDsClaimLiveParams{Now: w.now}
	listed := make(map[Digest]bool, len(events))
	for _, e := range events {
		if !listed[e.Digest] {
			listed[e.Digest] = true
			p.Digests = append(p.Digests, UUID(e.Digest))
			p.OrderIds = append(p.OrderIds, e.orderID())
			p.Kept = append(p.Kept, e.Type.movesGoods())
		}
	}
	rows, err := w.tx.EventIDsClaimLive(ctx, p)
	claimed := make(map[Digest]dbgen.EventIDsClaimLiveRow, len(rows))
	for _, row := range rows {
		claimed[row.Digest.Bytes] = row
	}
	return claimed, err
}

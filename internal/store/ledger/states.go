package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// OrderState is a state's report, and its order's ID.
type OrderState struct {
	ID string
	*Report
}

// Sync stores orders' states in the order given, each whole or not at all, and returns what became of each.
func Sync(ctx context.Context, db *postgres.DB, sh *shop.Shop, states []OrderState, now time.Time) ([]Result, error) {
	return batch[OrderState]{
		items: states,
		write: func(w *Writer, states []OrderState) ([]Result, error) { return w.sync(ctx, states) },
		events: func(s OrderState) []Event {
			alone := Book{ID: s.ID, Reports: []*Report{s.Report}}
			return column(alone.entries(sh.Zone), func(e Entry) Event {
				return Event{Type: e.Type, Product: e.Product, Day: e.Day, OrderedAt: e.OrderedAt, OrderedDay: e.OrderedDay, Quantity: e.Quantity, Amount: e.Amount}
			})
		},
	}.store(ctx, db, sh, now)
}

func (w *Writer) sync(ctx context.Context, states []OrderState) ([]Result, error) {
	// Platforms repeat themselves, and even a lock is a write, so only orders with news are locked.
	known, err := readBooks(ctx, w.tx.Queries, column(states, func(s OrderState) string { return s.ID }))
	if err != nil {
		return nil, err
	}
	if err := readShelves(ctx, w, states, OrderState.carriesShelf); err != nil {
		return nil, err
	}
	news := map[string]bool{}
	for _, s := range states {
		if s.carriesShelf() {
			for i := range s.Lines {
				w.dropUnknownShelf(known[s.ID], &s.Lines[i].Shelf)
			}
			sortStated(s.Lines)
		}
		if known[s.ID].addState(s.Report) {
			news[s.ID] = true
		}
	}
	books, err := open(ctx, w, news)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(states))
	for i, s := range states {
		if !news[s.ID] {
			continue
		}
		w.change(books[s.ID], func(b *Book) {
			if b.addState(s.Report) && b.isNewest(s.Report, w.shop.Zone) {
				results[i] = Stored
			}
		})
	}
	return results, nil
}

// isNewest reports whether a state is its order's newest. Another sender's may be newer.
func (b *Book) isNewest(state *Report, zone *time.Location) bool {
	return len(b.Reports) == 1 || slices.ContainsFunc(b.Fold(zone), func(o Folded) bool { return o.State == state })
}

package ledger

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Sync stores orders' states in the order given, each whole or not at all, and returns what became of each.
func Sync(ctx context.Context, db *postgres.DB, sh *shop.Shop, reports []*Report) ([]Result, error) {
	for _, r := range reports {
		r.identify()
	}
	return storeBatch(ctx, db, sh, reports, func(w *Writer, reports []*Report) ([]Result, error) { return w.sync(ctx, reports) })
}

func (w *Writer) sync(ctx context.Context, reports []*Report) ([]Result, error) {
	// Platforms repeat themselves, and even a lock is a write, so only orders with news are locked.
	known, err := readBooks(ctx, w.tx, column(reports, func(r **Report) string { return (*r).Order }))
	if err != nil {
		return nil, err
	}
	claims := map[string]bool{}
	for _, r := range reports {
		if !known[r.Order].outdates(r) {
			claims[r.Order] = true
		}
	}
	// The claim is the files', which is what makes a server of the first release drop the order's live sales.
	bs, err := openBooks(ctx, w.tx, claims, true)
	if err != nil {
		return nil, err
	}
	var replaced []Entry
	for _, b := range bs {
		replaced = append(replaced, b.stored...)
	}
	if w.trial != nil {
		all := replaced
		for _, r := range reports {
			all = append(all, r.Entries...)
		}
		if err := w.trial.Read(ctx, w.tx.Queries, all); err != nil {
			return nil, err
		}
	}

	results := make([]Result, len(reports))
	for i, r := range reports {
		switch b := bs[r.Order]; {
		case b == nil || b.outdates(r):
		case w.trial != nil && !w.trial.Fits(b.Entries, r.Entries):
			results[i] = TooLarge
		default:
			b.replace(r)
			results[i] = Stored
		}
	}
	if err := w.keepIDs(ctx, replaced); err != nil {
		return nil, err
	}
	return results, w.save(ctx, bs, nil, nil)
}

package ledger

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Writer changes a shop's books within one transaction.
type Writer struct {
	tx   postgres.Tx
	shop *shop.Shop
	now  time.Time
	// books are those that it has locked, in order of ID.
	books []*heldBook
	// unkept holds what changes the metrics without being in a book, as live views do.
	unkept []movement
	// shelves has the handles of the shop's shelves, once a line has named one.
	shelves []string
}

// movement is entries that begin to count, or with the sign -1 cease to.
type movement struct {
	bookID  string
	entries []Entry
	sign    int64
	// erased is set if a member had been erased from the book while the entries counted.
	erased bool
}

// Write runs fn, and then stores the books that it changed, and all that follows from them. Every
// writer takes its locks in one order: event IDs, books, the catalog, and the contended metrics
// last. So fn calls one method of the writer, and may change the catalog after that.
func Write(ctx context.Context, tx postgres.Tx, sh *shop.Shop, now time.Time, fn func(*Writer) error) error {
	w := &Writer{tx: tx, shop: sh, now: now}
	if err := fn(w); err != nil {
		return err
	}
	if err := saveBooks(ctx, tx, w.books); err != nil {
		return err
	}
	var kept []movement
	for _, b := range w.books {
		erased := len(b.Erased) > 0
		if b.entriesChanged() || erased != b.storedErased {
			kept = append(kept, movement{b.ID, b.storedEntries, -1, b.storedErased}, movement{b.ID, b.current, 1, erased})
		}
	}
	return w.post(ctx, kept)
}

// open locks and reads the books with the IDs that the map has.
func open[T any](ctx context.Context, w *Writer, byID map[string]T) (map[string]*heldBook, error) {
	ids := slices.Sorted(maps.Keys(byID))
	books, err := lockBooks(ctx, w.tx, ids)
	if err != nil {
		return nil, err
	}
	w.books = column(ids, func(id string) *heldBook { return books[id] })
	return books, nil
}

// change edits a book's reports, folds them again, and returns what counted before.
func (w *Writer) change(b *heldBook, edit func(*Book)) (before []Entry) {
	before = b.current
	edit(b.Book)
	b.current = b.entries(w.shop.Zone)
	b.folded = true
	return before
}

// post is the one place from which anything follows the entries: postings, baskets, markets, recent interest and the metrics.
func (w *Writer) post(ctx context.Context, kept []movement) error {
	all := slices.Concat(kept, w.unkept)
	keys, err := productKeys(ctx, w.tx, all)
	if err != nil || len(keys) == 0 {
		return err
	}
	logged, err := postingsOf(kept, keys)
	if err != nil {
		return err
	}
	unlogged, err := postingsOf(w.unkept, keys)
	if err != nil {
		return err
	}
	if err := appendPostings(ctx, w.tx, logged); err != nil {
		return err
	}
	if err := appendBaskets(ctx, w.tx, kept, keys); err != nil {
		return err
	}
	if err := countMarkets(ctx, w.tx, kept); err != nil {
		return err
	}
	if err := countRecent(ctx, w.tx, all, keys, w.now); err != nil {
		return err
	}
	takenBack := slices.ContainsFunc(all, func(m movement) bool { return m.sign < 0 && len(m.entries) > 0 })
	return addToMetrics(ctx, w.tx, append(logged, unlogged...), takenBack)
}

// productKeys returns the keys of the entries' products, and creates those that are new, in order of ID.
func productKeys(ctx context.Context, tx postgres.Tx, movements []movement) (map[string]int32, error) {
	var ids []string
	listed := map[string]bool{}
	for _, m := range movements {
		for i := range m.entries {
			if id := m.entries[i].Product; !listed[id] {
				listed[id] = true
				ids = append(ids, id)
			}
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	slices.Sort(ids)
	return catalog.Keys(ctx, tx, ids)
}

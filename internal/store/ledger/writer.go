package ledger

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Writer changes a shop's ledger within one transaction.
type Writer struct {
	tx postgres.Tx
	// now is set by the methods that add or remove views, carts and likes.
	now time.Time
	// added, metrics and recent wait for the end, when their products have keys.
	added   []Entry
	metrics sums
	recent  interest
	// trial is set when the writer only looks for what would pass the metrics' bound, and stores nothing.
	trial *Trial
}

// Write runs fn, and then stores what it added and adds all that it changed to the metrics. Every
// writer takes its locks in one order: event IDs, orders, the catalog, the markets, and the contended
// metrics last. So fn calls one method of the writer, and may change the catalog after that.
func Write(ctx context.Context, tx postgres.Tx, fn func(*Writer) error) error {
	w := &Writer{tx: tx, recent: interest{}}
	if err := fn(w); err != nil {
		return err
	}
	if w.metrics.wrapped {
		return ErrOverflow
	}
	if len(w.metrics.cells) == 0 {
		return nil
	}
	keys, err := catalog.Keys(ctx, tx, column(w.metrics.cells, func(c *cell) string { return c.product }))
	if err != nil {
		return err
	}
	if err := w.insert(ctx, keys); err != nil {
		return err
	}
	if err := w.recent.store(ctx, tx, keys); err != nil {
		return err
	}
	return w.metrics.store(ctx, tx, keys)
}

// post is the one place where the ledger changes. Whatever is derived from the ledger follows it from here.
// It keeps the slice of added entries.
func (w *Writer) post(ctx context.Context, removed, added []Entry) error {
	if w.trial != nil {
		return nil
	}
	w.metrics.add(removed, -1)
	w.metrics.add(added, 1)
	if !w.now.IsZero() {
		w.recent.add(removed, -1, InstantOf(oldestSlot(w.now)))
		w.recent.add(added, 1, InstantOf(oldestSlot(w.now)))
	}
	// Live views, carts and likes are too many to keep, and can never be taken back.
	if added = slices.DeleteFunc(added, func(e Entry) bool { return e.Import == 0 && !e.isSale() }); w.added == nil {
		w.added = added
	} else {
		w.added = append(w.added, added...)
	}
	if len(removed) == 0 {
		return nil
	}
	digests, repeats := keyColumns(removed)
	return w.tx.LedgerDelete(ctx, digests, repeats)
}

func (w *Writer) insert(ctx context.Context, keys map[string]int32) error {
	added := w.added
	if len(added) == 0 {
		return nil
	}
	var p dbgen.LedgerInsertParams
	p.Digests, p.Repeats = keyColumns(added)
	p.Types, p.ProductIds = column(added, func(e *Entry) string { return string(e.Type) }), column(added, func(e *Entry) string { return e.Product })
	p.OccurredAt, p.Days = column(added, func(e *Entry) int64 { return int64(e.At) }), column(added, func(e *Entry) int32 { return int32(e.Day) })
	p.OrderedAt = column(added, func(e *Entry) int64 { return int64(e.OrderedAt) })
	p.OrderedDays = column(added, func(e *Entry) int32 { return int32(e.OrderedDay) })
	p.Quantities, p.Amounts = column(added, func(e *Entry) int64 { return e.Quantity }), column(added, func(e *Entry) int64 { return e.Amount })
	p.MemberIds, p.OrderIds = column(added, func(e *Entry) string { return e.Member }), column(added, func(e *Entry) string { return e.Order })
	p.Markets, p.ImportIds = column(added, func(e *Entry) string { return e.Market }), column(added, func(e *Entry) int64 { return e.Import })
	p.ByStatus, p.ProductKeys = column(added, func(e *Entry) bool { return e.ByStatus }), column(added, func(e *Entry) int32 { return keys[e.Product] })
	p.Buyers, p.BuyerDays = column(added, func(e *Entry) int64 { return e.purchase.buyer }), column(added, buyerDay)
	p.BoughtAt, p.BoughtIn = column(added, func(e *Entry) int64 { return int64(e.purchase.at) }), column(added, func(e *Entry) string { return e.purchase.market })
	if err := w.tx.LedgerInsert(ctx, p); err != nil {
		return err
	}
	return noteMarkets(ctx, w.tx, added)
}

func buyerDay(e *Entry) int32 {
	if e.purchase.buyer == 0 {
		return -1
	}
	return int32(e.purchase.day)
}

// save stores what changed in the books, along with entries that are part of no order.
func (w *Writer) save(ctx context.Context, bs books, removed, added []Entry) error {
	var ids []string
	var notes [][]byte
	for i := range added {
		added[i].attribute(nil)
	}
	more := 0
	for _, b := range bs {
		more += max(0, len(b.Entries)-len(b.stored))
	}
	added = slices.Grow(added, more)
	for _, b := range bs.sorted() {
		b.attribute()
		out, in := Difference(b.stored, b.Entries)
		if removed, added = append(removed, out...), append(added, in...); !b.noted {
			continue
		}
		text, err := json.Marshal(b.Notes)
		if err != nil {
			return err
		}
		ids, notes = append(ids, b.ID), append(notes, text)
	}
	if err := w.post(ctx, removed, added); err != nil || len(ids) == 0 {
		return err
	}
	return w.tx.OrdersWrite(ctx, ids, notes)
}

// claim returns those of the event IDs that the shop has not seen. A concurrent claim of the same
// ID waits here for the other's commit or rollback.
func (w *Writer) claim(ctx context.Context, digests []pgtype.UUID, now time.Time) (map[Digest]bool, error) {
	if len(digests) == 0 {
		return nil, nil
	}
	claimed, err := w.tx.EventIDsClaim(ctx, now, digests)
	return setOf(claimed), err
}

// keepIDs remembers for good the event IDs of entries that are not, or no longer, in the ledger.
func (w *Writer) keepIDs(ctx context.Context, entries []Entry) error {
	if ids := eventIDs(entries); len(ids) > 0 {
		return w.tx.EventIDsKeep(ctx, ids)
	}
	return nil
}

// eventIDs returns the digests of the entries that are known by an event ID.
func eventIDs(entries []Entry) (digests []pgtype.UUID) {
	for i := range entries {
		if entries[i].Repeat == 0 {
			digests = append(digests, UUID(entries[i].Digest))
		}
	}
	return digests
}

func setOf(digests []pgtype.UUID) map[Digest]bool {
	set := make(map[Digest]bool, len(digests))
	for _, d := range digests {
		set[d.Bytes] = true
	}
	return set
}

func keyColumns(entries []Entry) ([]pgtype.UUID, []int32) {
	return column(entries, func(e *Entry) pgtype.UUID { return UUID(e.Digest) }), column(entries, func(e *Entry) int32 { return e.Repeat })
}

func column[Item, Value any](items []Item, value func(*Item) Value) []Value {
	values := make([]Value, len(items))
	for i := range items {
		values[i] = value(&items[i])
	}
	return values
}

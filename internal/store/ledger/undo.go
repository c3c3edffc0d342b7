package ledger

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// Undone counts what Undo did.
type Undone struct {
	// Removed counts the import's entries, and Restored those of others that count again.
	Removed, Restored int64
}

// Undo takes an import's entries out of some orders, and at most size of those that are part of no
// order. It forgets their event IDs, and reports whether more of the latter may be left. The caller
// must hold the lock of the shop's imports.
func (w *Writer) Undo(ctx context.Context, importID int64, orders []string, size int32, now time.Time, u *Undone) (more bool, err error) {
	w.now = now
	rows, err := w.tx.LedgerOfImport(ctx, importID, size)
	if err != nil {
		return false, err
	}
	loose := column(rows, func(row *dbgen.Ledger) Entry { return entryOf(*row) })
	claims := make(map[string]bool, len(orders))
	for _, id := range orders {
		claims[id] = false
	}
	bs, err := openBooks(ctx, w.tx, claims, false)
	if err != nil {
		return false, err
	}
	withRefunds := map[string][]string{}
	for id, b := range bs {
		if len(b.Aside) > 0 {
			withRefunds[id] = nil
		}
	}
	if err := bs.readParents(ctx, w.tx, withRefunds); err != nil {
		return false, err
	}

	u.Removed += int64(len(loose))
	forgotten, released := eventIDs(loose), []string{}
	var aside []Entry
	for id, b := range bs {
		removed, restored := b.undo(importID)
		u.Removed, u.Restored, forgotten = u.Removed+int64(len(removed)), u.Restored+int64(restored), append(forgotten, eventIDs(removed)...)
		if b.unowned() {
			released = append(released, id)
		}
		for _, a := range b.Aside {
			if isLiveRefund(&a.Entry) {
				aside = append(aside, a.Entry)
			}
		}
	}
	if err := w.keepIDs(ctx, aside); err != nil {
		return false, err
	}
	if err := w.tx.EventIDsForget(ctx, forgotten); err != nil {
		return false, err
	}
	if err := w.tx.OrdersRelease(ctx, released); err != nil {
		return false, err
	}
	return len(rows) == int(size), w.save(ctx, bs, loose, nil)
}

package ledger

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const backfillStep = 5000

// Backfill finds the buyers of the orders and cancellations that v0.1.0 stored, newest first, and
// marks their days for a ranking run. Each step commits, so it can be stopped at any time.
func Backfill(ctx context.Context, db *postgres.DB, sh *shop.Shop) error {
	q := db.Shop(sh.ID)
	for {
		// Nearly always there is nothing to do, which takes no lock to learn.
		left, err := q.LedgerWithoutBuyer(ctx, 1)
		if err != nil {
			return err
		}
		if len(left) == 0 {
			return q.BlocksWithoutBuyersMark(ctx)
		}
		err = db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
			// The lock guards the rows that are part of no order.
			if err := tx.Lock(ctx, postgres.ImportsLock); err != nil {
				return err
			}
			return Write(ctx, tx, func(w *Writer) error { return w.backfill(ctx) })
		})
		if err != nil {
			return err
		}
	}
}

// backfill stores some entries again as they are, which derives what they lack.
func (w *Writer) backfill(ctx context.Context) error {
	rows, err := w.tx.LedgerWithoutBuyer(ctx, backfillStep)
	if err != nil {
		return err
	}
	claims := map[string]bool{}
	var before, after []Entry
	for _, row := range rows {
		if e := entryOf(row); e.InOrder() {
			claims[e.Order] = false
		} else {
			before, after = append(before, e), append(after, e)
		}
	}
	bs, err := openBooks(ctx, w.tx, claims, false)
	if err != nil {
		return err
	}
	return w.save(ctx, bs, before, after)
}

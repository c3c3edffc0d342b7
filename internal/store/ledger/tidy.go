package ledger

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/basket"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// Tidy keeps small the logs that writers append to: postings, baskets, markets and recent interest.
func Tidy(ctx context.Context, db *postgres.DB, sh *shop.Shop, now time.Time) error {
	q := db.Shop(sh.ID)
	err := postgres.InBatches(1000, func(size int32) (int64, error) { return q.InterestPurge(ctx, oldestSlot(now), size) })
	if err != nil {
		return err
	}
	err = postgres.InBatches(1, func(int32) (int64, error) { return q.InterestMerge(ctx, now.Truncate(posting.Slot)) })
	if err != nil {
		return err
	}
	if err := q.MarketEntriesMerge(ctx); err != nil {
		return err
	}
	return MergeLogs(ctx, db, sh)
}

// MergeLogs leaves out of the postings and the baskets what has been taken back, and with that its buyers' digests.
func MergeLogs(ctx context.Context, db *postgres.DB, sh *shop.Shop) error {
	if err := posting.Merge(ctx, db, sh.ID); err != nil {
		return err
	}
	return basket.Merge(ctx, db, sh.ID)
}

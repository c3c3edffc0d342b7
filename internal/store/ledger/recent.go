package ledger

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Live views, carts and likes are not in the ledger, and the metrics know only their days. So the
// recent ones are also counted by slot, for windows of hours.
const (
	// Slot is how exactly the times of recent views, carts and likes are known.
	Slot = 5 * time.Minute
	// RecentHours is how far back they are.
	RecentHours = 48
)

// oldestSlot returns the first slot that a window can still reach.
func oldestSlot(now time.Time) time.Time { return now.Add(-RecentHours * time.Hour).Truncate(Slot) }

// interest counts recent views, carts and likes.
type interest map[interestKey]int64

type interestKey struct {
	signal, product string
	slot            Instant
}

// add counts the entries since an instant, or takes them away if the sign is -1.
func (in interest) add(entries []Entry, sign int64, since Instant) {
	for i := range entries {
		e := &entries[i]
		if e.isSale() || e.At < since {
			continue
		}
		key := interestKey{string(e.Type) + "S", e.Product, InstantOf(e.At.Time().Truncate(Slot))}
		if e.Type == Unlike {
			key.signal = "LIKES"
			in[key] -= sign
		} else {
			in[key] += sign
		}
	}
}

func (in interest) store(ctx context.Context, tx postgres.Tx, keys map[string]int32) error {
	var p dbgen.InterestAddParams
	for key, count := range in {
		if count != 0 {
			p.Signals, p.Slots = append(p.Signals, key.signal), append(p.Slots, int64(key.slot))
			p.ProductKeys, p.Counts = append(p.ProductKeys, keys[key.product]), append(p.Counts, count)
		}
	}
	if len(p.Counts) == 0 {
		return nil
	}
	return tx.InterestAdd(ctx, p)
}

// TidyRecent removes the slots that no window can reach, and merges the rows of those that have ended.
func TidyRecent(ctx context.Context, db *postgres.DB, sh *shop.Shop, now time.Time) error {
	q := db.Shop(sh.ID)
	err := postgres.InBatches(1000, func(size int32) (int64, error) { return q.InterestPurge(ctx, oldestSlot(now), size) })
	if err != nil {
		return err
	}
	return postgres.InBatches(1, func(int32) (int64, error) { return q.InterestMerge(ctx, now.Truncate(Slot)) })
}

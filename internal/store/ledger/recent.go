package ledger

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// RecentHours is how far back views, carts and likes are known by their slot. Live ones are in no book,
// and the metrics know only their days, so windows of hours need a count of their own.
const RecentHours = 48

// oldestSlot returns the first slot that a window can still reach.
func oldestSlot(now time.Time) time.Time {
	return now.Add(-RecentHours * time.Hour).Truncate(posting.Slot)
}

// countRecent counts the recent views, carts and likes among the movements.
func countRecent(ctx context.Context, tx postgres.Tx, movements []movement, keys map[string]int32, now time.Time) error {
	type interest struct {
		signal  string
		product int32
		slot    Instant
	}
	counts := map[interest]int64{}
	since := InstantOf(oldestSlot(now))
	for _, m := range movements {
		for i := range m.entries {
			e := &m.entries[i]
			if e.Type.movesGoods() || e.At < since {
				continue
			}
			key := interest{string(e.Type) + "S", keys[e.Product], InstantOf(e.At.Time().Truncate(posting.Slot))}
			if e.Type == Unlike {
				key.signal = "LIKES"
				counts[key] -= m.sign
			} else {
				counts[key] += m.sign
			}
		}
	}
	var p dbgen.InterestAddParams
	for key, count := range counts {
		if count != 0 {
			p.Signals = append(p.Signals, key.signal)
			p.Slots = append(p.Slots, int64(key.slot))
			p.ProductKeys = append(p.ProductKeys, key.product)
			p.Counts = append(p.Counts, count)
		}
	}
	if len(p.Counts) == 0 {
		return nil
	}
	return tx.InterestAdd(ctx, p)
}

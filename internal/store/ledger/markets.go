package ledger

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// MaxMarkets is the most markets of a shop that have lists. Orders in any later one count in the
// whole shop's lists alone.
const MaxMarkets = 1000

// noteMarkets gives lists to the entries' markets that are new, while there is room.
func noteMarkets(ctx context.Context, tx postgres.Tx, entries []Entry) error {
	var names []string
	for i := range entries {
		if e := &entries[i]; e.Market != "" && e.isSale() && (i == 0 || e.Market != entries[i-1].Market || !entries[i-1].isSale()) {
			names = append(names, e.Market)
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if unknown, err := tx.MarketsUnknown(ctx, names, MaxMarkets); err != nil || !unknown {
		return err
	}
	if err := tx.Lock(ctx, postgres.MarketsLock); err != nil {
		return err
	}
	return tx.MarketsAdd(ctx, names, MaxMarkets)
}

package ledger

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// countMarkets keeps the number of entries in each market, so that one whose orders are undone is gone.
func countMarkets(ctx context.Context, tx postgres.Tx, movements []movement) error {
	gained := map[string]int64{}
	for _, m := range movements {
		for i := range m.entries {
			if market := m.entries[i].purchase().market; market != "" {
				gained[market] += m.sign
			}
		}
	}
	var markets []string
	var entries []int64
	for market, n := range gained {
		if n != 0 {
			markets = append(markets, market)
			entries = append(entries, n)
		}
	}
	if len(markets) == 0 {
		return nil
	}
	return tx.MarketEntriesAdd(ctx, markets, entries)
}

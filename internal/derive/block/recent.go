package block

import (
	"context"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Hours is a recent window that need not begin at midnight.
type Hours struct {
	// Since and Until are the edges of slots, and Days the days that they touch.
	Since, Until time.Time
	Days         calendar.Range
}

// Read returns a signal other than revenue by product key, with variants rolled up, in a market or in
// all. A cancellation counts at the time of its order.
func (h Hours) Read(ctx context.Context, q *dbgen.Queries, signal score.Signal, market string) (map[int32]int64, error) {
	sums := map[int32]int64{}
	if signal == score.Orders || signal == score.Units || signal == score.Buyers {
		for day := range h.Days.All() {
			if err := h.addSales(ctx, q, sums, day, signal, market); err != nil {
				return nil, err
			}
		}
		return sums, nil
	}
	if market != "" {
		return sums, nil
	}
	rows, err := q.InterestRead(ctx, dbgen.InterestReadParams{Signal: string(signal), Since: h.Since, Until: h.Until})
	if err != nil {
		return nil, err
	}
	var keys []int32
	for _, row := range rows {
		for i, key := range row.ProductKeys {
			if _, known := sums[key]; !known {
				keys = append(keys, key)
			}
			sums[key] += row.Counts[i]
		}
	}
	parents, err := Parents(ctx, q, keys)
	for variant, parent := range parents {
		sums[parent] += sums[variant]
		delete(sums, variant)
	}
	return sums, err
}

func (h Hours) addSales(ctx context.Context, q *dbgen.Queries, sums map[int32]int64, day calendar.Date, signal score.Signal, market string) error {
	row, err := q.PurchasesBetween(ctx, dbgen.PurchasesBetweenParams{Day: day, Since: h.Since, Until: h.Until, Market: market})
	if err != nil {
		return err
	}
	parents, err := Parents(ctx, q, SortedSet(slices.Clone(row.ProductKeys)))
	if err != nil {
		return err
	}
	for i, key := range row.ProductKeys {
		row.ProductKeys[i] = family(parents).countsFor(key)
	}
	if signal == score.Buyers {
		keys := SortedSet(slices.Clone(row.ProductKeys))
		counts := make([]int64, len(keys))
		Purchases{row.ProductKeys, row.Buyers, row.Quantities}.CountBuyers(counts, func(key int32) int { return indexIn(keys, key) })
		for i, key := range keys {
			sums[key] += counts[i]
		}
		return nil
	}
	for i, key := range row.ProductKeys {
		if signal == score.Units {
			sums[key] += row.Quantities[i]
		} else if row.AreOrders[i] {
			sums[key]++
		}
	}
	return nil
}

package shelf

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
)

// cachedPrices bounds the cache of catalogs' prices, at 8 bytes a product.
const cachedPrices = 2_000_000

// withinPrices leaves out the places whose price is known to be out of bounds. What sells best is often
// dear, so a walk would otherwise ask the catalog about most of a ranking, which still has the last word.
func (w *walk) withinPrices(ctx context.Context, places []engine.Place) ([]engine.Place, error) {
	least, most := w.criteria.MinPrice, w.criteria.MaxPrice
	if least == nil && most == nil || len(places) <= firstBatch {
		return places, nil
	}
	prices, err := w.prices.Get(ctx, w.version, func(ctx context.Context) ([]int64, error) {
		row, err := w.q.ProductPrices(ctx)
		if err != nil || len(row.Keys) == 0 {
			return nil, err
		}
		prices := make([]int64, slices.Max(row.Keys)+1)
		for i, key := range row.Keys {
			prices[key] = row.Prices[i]
		}
		return prices, nil
	})
	var within []engine.Place
	for _, p := range places {
		if int(p.Key) < len(prices) && (least == nil || prices[p.Key] >= *least) && (most == nil || prices[p.Key] <= *most) {
			within = append(within, p)
		}
	}
	return within, err
}

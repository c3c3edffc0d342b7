package together

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// BacktestDays is how many days after its date a backtest looks at.
	BacktestDays = 14
	// A backtest takes the baskets of 2 to so many products. In a larger one, nearly any list has a hit.
	maxBacktestBasket = 30
	// backtestBatch is how many products' lists are made at a time, which bounds their memory.
	backtestBatch = 4000
)

// Backtest is how well the lists of a date foresaw the orders that followed.
type Backtest struct {
	// Orders counts the baskets that were tried. With none, the rates are nil.
	Orders int
	// HitRate is the mean share of a basket's products whose list held another of them. BestSellersHitRate is
	// the like for one list of the month's best sellers.
	HitRate, BestSellersHitRate *float64
}

// Backtest tries the first so many entries of the lists of a date on the orders of the days after it.
func (s *Service) Backtest(ctx context.Context, sh *shop.Shop, date calendar.Date, size int) (*Backtest, error) {
	if err := field.PageSize("size", size); err != nil {
		return nil, err
	}
	r, err := s.open(ctx, sh, &date, nil)
	if err != nil {
		return nil, err
	}
	following, err := r.readYear(ctx, calendar.Range{First: date + 1, Last: date + BacktestDays}, sh.Day(s.now()))
	if err != nil {
		return nil, err
	}
	baskets := slices.DeleteFunc(slices.Collect(following.Baskets()), func(b []int32) bool { return len(b) < 2 || len(b) > maxBacktestBasket })
	if len(baskets) == 0 {
		return &Backtest{}, nil
	}
	lists, err := r.listsOf(ctx, block.SortedSet(slices.Concat(baskets...)), size)
	if err != nil {
		return nil, err
	}
	best, err := r.bestSellers(ctx, size+1)
	if err != nil {
		return nil, err
	}
	return &Backtest{
		Orders:  len(baskets),
		HitRate: new(hitRate(baskets, func(key int32) []int32 { return lists[key] })),
		BestSellersHitRate: new(hitRate(baskets, func(key int32) []int32 {
			others := slices.DeleteFunc(slices.Clone(best), func(other int32) bool { return other == key })
			return others[:min(size, len(others))]
		})),
	}, nil
}

// listsOf returns the keys of the first so many entries of each product's list.
func (r *reader) listsOf(ctx context.Context, keys []int32, size int) (map[int32][]int32, error) {
	lists := make(map[int32][]int32, len(keys))
	for batch := range slices.Chunk(keys, backtestBatch) {
		heads, err := r.headOfEach(ctx, batch, size, false)
		if err != nil {
			return nil, err
		}
		for key, head := range heads {
			for _, e := range head {
				lists[key] = append(lists[key], e.Product.Key)
			}
		}
	}
	return lists, nil
}

// bestSellers returns the first so many of the 30 days that end on the date, by the preset bestsellers.
func (r *reader) bestSellers(ctx context.Context, size int) (keys []int32, err error) {
	preset, err := formula.PresetNamed("formula", formula.Bestsellers)
	if err != nil {
		return nil, err
	}
	month, err := span.Of(span.Monthly, span.Rolling)
	if err != nil {
		return nil, err
	}
	target := engine.Target{Formula: &preset.Formula, Window: month.At(r.date, r.shop.WeekStart)}
	heads, err := r.rankings.Best(ctx, r.shop, []engine.Target{target}, func(int) int { return size })
	if err != nil {
		return nil, err
	}
	for _, e := range heads[0].Entries {
		keys = append(keys, e.Key)
	}
	return keys, nil
}

func hitRate(baskets [][]int32, listOf func(key int32) []int32) float64 {
	var sum float64
	for _, basket := range baskets {
		hits := 0
		for _, key := range basket {
			if slices.ContainsFunc(listOf(key), func(other int32) bool { return slices.Contains(basket, other) }) {
				hits++
			}
		}
		sum += float64(hits) / float64(len(basket))
	}
	return sum / float64(len(baskets))
}

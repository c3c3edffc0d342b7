package ranking

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// TrendDepth is the most products of a trending list.
const TrendDepth = 100

// TrendList is the products that have more than their usual share, best first.
type TrendList struct {
	// The window is from From to before To.
	From, To time.Time
	// HasBaseline is false if nothing happened in the days before the window, so that nothing is usual.
	HasBaseline bool
	// Entries are shared, and must not be changed.
	Entries []TrendEntry
	// Catalog is the version of the catalog that it was read at.
	Catalog int64
}

// TrendEntry is a product that trends.
type TrendEntry struct {
	Key int32
	score.Trend
}

type trendKey struct {
	tallyKey
	filter Filter
}

// trendKeyOf checks what is asked of a trend.
func (s *Service) trendKeyOf(ctx context.Context, sh *shop.Shop, m Measure, filter Filter, now time.Time) (key trendKey, err error) {
	if err := m.checkTrend(); err != nil {
		return key, err
	}
	key.filter, err = filter.clean(ctx, s.db.Shop(sh.ID))
	if err != nil {
		return key, err
	}
	key.tallyKey, err = s.tallyKeyOf(ctx, sh, m, key.filter.Market, now)
	return key, err
}

// Trending returns the products that trend, of those that pass the filter.
func (s *Service) Trending(ctx context.Context, sh *shop.Shop, m Measure, filter Filter) (list TrendList, err error) {
	now := s.now()
	key, err := s.trendKeyOf(ctx, sh, m, filter, now)
	if err != nil {
		return list, err
	}
	list, err = s.trends.Get(ctx, key, func(ctx context.Context) (TrendList, error) { return s.trending(ctx, sh, key) })
	list.From, list.To = key.hours.Since, now
	if m.Hours == nil {
		list.From, list.To = key.window.First.Start(sh.Zone), (key.window.Last + 1).Start(sh.Zone)
	}
	return list, err
}

func (s *Service) trending(ctx context.Context, sh *shop.Shop, key trendKey) (list TrendList, err error) {
	tally, err := s.tally(ctx, sh, key.tallyKey)
	if err != nil {
		return list, err
	}
	list.HasBaseline, list.Catalog = tally.All.Usual > 0, key.versions.catalog
	err = s.onDemand(ctx, sh, func(q *dbgen.Queries) error {
		filter, err := key.filter.products(ctx, q)
		if err != nil {
			return err
		}
		heads, err := tally.Trending(filter).Best(ctx, q, func(int) int { return TrendDepth })
		if err != nil {
			return err
		}
		for _, e := range heads[0].Entries {
			trend, _ := tally.All.Trend(tally.Of(e.Key))
			list.Entries = append(list.Entries, TrendEntry{e.Key, trend})
		}
		return nil
	})
	return list, err
}

package shelf

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// MaxHolders is the most products that Holders returns.
const MaxHolders = 5000

// Holder is a product with the first of its badges.
type Holder struct {
	ProductID string
	Badge     *Badge
}

type holdersKey struct {
	edition ranking.Edition
	query   BadgeQuery
}

// Holders returns the products that have a badge today, best rank first and then by ID. The slice is shared.
func (s *Service) Holders(ctx context.Context, sh *shop.Shop, period span.Period, top int) ([]*Holder, error) {
	if err := field.Count("top", top, MaxTop); err != nil {
		return nil, err
	}
	listing, err := s.rankings.Listing(ctx, sh, ranking.Query{Period: period, Window: span.Rolling})
	if err != nil {
		return nil, err
	}
	q := BadgeQuery{Period: period, Top: top, MinBuyers: int(sh.BadgeMinBuyers)}
	return s.holders.Get(ctx, holdersKey{listing.Edition, q}, func(ctx context.Context) ([]*Holder, error) {
		order, err := listing.Ordering(ctx)
		if err != nil {
			return nil, err
		}
		return s.holdersAmong(ctx, sh, q, order.All())
	})
}

func (s *Service) holdersAmong(ctx context.Context, sh *shop.Shop, q BadgeQuery, places []engine.Place) ([]*Holder, error) {
	keys := make([]int32, len(places))
	for i, place := range places {
		keys[i] = place.Key
	}
	badges, err := s.Badges(ctx, sh, q, keys)
	if err != nil {
		return nil, err
	}
	products, err := s.catalog.ByKey(ctx, sh, slices.Collect(maps.Keys(badges)))
	if err != nil {
		return nil, err
	}
	holders := make([]*Holder, 0, len(products))
	for key, product := range products {
		// A product that has just been made a variant stays in the ranking until the next refresh.
		if !product.Concealed() && product.ParentKey == nil {
			holders = append(holders, &Holder{ProductID: product.ID, Badge: badges[key][0]})
		}
	}
	slices.SortFunc(holders, func(a, b *Holder) int {
		return cmp.Or(cmp.Compare(a.Badge.Rank, b.Badge.Rank), cmp.Compare(a.ProductID, b.ProductID))
	})
	return slices.Clone(holders[:min(len(holders), MaxHolders)]), nil
}

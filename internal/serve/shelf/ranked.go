package shelf

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/serve/together"
)

// ranked is a ranking that a shelf can walk down. Its places come best first, with ties in no order.
type ranked interface {
	// Edition is a comparable value that changes whenever the ranking or the catalog does.
	Edition() any
	all(ctx context.Context) ([]engine.Place, error)
	// among is all for just these products.
	among(ctx context.Context, keys []int32) ([]engine.Place, error)
}

// listingRanking is best sellers, or a trend.
type listingRanking struct{ listing *ranking.Listing }

func ofListing(listing *ranking.Listing, err error) (ranked, error) {
	return listingRanking{listing}, err
}

func (r listingRanking) Edition() any { return r.listing.EditionIfAny() }

func (r listingRanking) all(ctx context.Context) ([]engine.Place, error) {
	order, err := r.listing.Ordering(ctx)
	if err != nil {
		return nil, err
	}
	return order.All(), nil
}

func (r listingRanking) among(ctx context.Context, keys []int32) ([]engine.Place, error) {
	order, err := r.listing.OrderingOf(ctx, keys)
	if err != nil {
		return nil, err
	}
	return order.Among(keys), nil
}

// cartRanking is what is bought with some products.
type cartRanking struct{ *together.Cart }

func (r cartRanking) all(ctx context.Context) ([]engine.Place, error) { return r.Places(ctx) }

func (r cartRanking) among(ctx context.Context, keys []int32) ([]engine.Place, error) {
	keys = block.SortedSet(slices.Clone(keys))
	places, err := r.Places(ctx)
	return slices.DeleteFunc(places, func(p engine.Place) bool { return !has(keys, p.Key) }), err
}

// inCategory is the part of a ranking that is in one category.
type inCategory struct {
	whole ranked
	category
}

func (r inCategory) Edition() any { return [2]any{r.whole.Edition(), r.id} }

func (r inCategory) all(ctx context.Context) ([]engine.Place, error) {
	return r.whole.among(ctx, r.keys)
}

func (r inCategory) among(ctx context.Context, keys []int32) ([]engine.Place, error) {
	return r.whole.among(ctx, slices.DeleteFunc(slices.Clone(keys), func(key int32) bool { return !has(r.keys, key) }))
}

func has(sorted []int32, key int32) bool {
	_, found := slices.BinarySearch(sorted, key)
	return found
}

package shopify

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

// tracking is whether the store counts a variant's stock, as an order that was updated At said. A product's webhook
// does not tell, and gives a download the same quantity of 0 as what is sold out.
type tracking struct {
	Tracked bool      `json:"tracked,omitempty"`
	At      time.Time `json:"at"`
}

// inStock is true in doubt: a product is sold out only if every variant is known to be counted, and has none left.
func (p *productState) inStock() bool {
	mayBeBought := func(v variant) bool { return v.Available || !v.Tracked && !p.Tracking[v.ID].Tracked }
	return p.HasMore || len(p.Variants) == 0 || slices.ContainsFunc(p.Variants, mayBeBought)
}

// learn takes in what one order's line says of its variant, and reports whether that is the latest word. Saying the
// same again counts too, so that an order from in between changes nothing if it comes late.
func (p *productState) learn(variantID int64, said tracking) bool {
	was, known := p.Tracking[variantID]
	if known && (was.At.After(said.At) || was.At.Equal(said.At) && was.Tracked == said.Tracked) || !known && len(p.Tracking) >= maxSold {
		return false
	}
	if p.Tracking == nil {
		p.Tracking = map[int64]tracking{}
	}
	p.Tracking[variantID] = said
	return true
}

// learnTracking stores again the products of whose variants the orders have news.
func learnTracking(ctx context.Context, t *source.Turn, orders map[int64]orderState) error {
	tells := func(l line) bool { return l.Product > 0 && l.Tracked != nil }
	var numbers []int64
	for _, o := range orders {
		for _, l := range o.Lines {
			if tells(l) {
				numbers = append(numbers, l.Product)
			}
		}
	}
	if numbers == nil {
		return nil
	}
	states, err := source.Notes[productState](ctx, t, source.ProductKind, numbers)
	if err != nil {
		return err
	}
	changed := map[int64]productState{}
	oldestFirst := slices.SortedFunc(maps.Values(orders), func(a, b orderState) int { return a.Stamp.Updated.Compare(b.Stamp.Updated) })
	for _, o := range oldestFirst {
		for _, l := range o.Lines {
			state := states[l.Product]
			if tells(l) && state.learn(l.Variant, tracking{*l.Tracked, o.Stamp.Updated}) {
				states[l.Product] = state
				changed[l.Product] = state
			}
		}
	}
	return putProducts(ctx, t, changed)
}

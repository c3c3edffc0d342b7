package shelf

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/pairing"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// kind is a way in which a shelf ranks.
type kind interface {
	// check gives a fault for a window that such a shelf cannot have.
	check(d *Definition) error
	// plan says what the shelf is made of for one request, before the best sellers that fill any shelf.
	plan(ctx context.Context, l *laying) (plan, error)
}

var kinds = map[ranking.ListKind]kind{ranking.BestSellers: bestSellersKind{}, ranking.Trending: trendingKind{}, ranking.Together: togetherKind{}}

// plan is a kind's part of a shelf.
type plan struct {
	own   feed
	fills []feed
	// excluded products appear nowhere.
	excluded []int32
}

// feed is a ranking that is not opened until the shelf needs it. Its window has so many days, or 0 if it goes by hours.
type feed struct {
	days int
	open func(context.Context) (ranked, error)
}

// laying is a shelf that is being laid out.
type laying struct {
	*Service
	shop       *shop.Shop
	definition *Definition
	request    Request
	// query has the date, the formula and the versions of all its best sellers.
	query ranking.Query
}

func (l *laying) bestSellers(days int, market string) feed {
	return feed{days, func(ctx context.Context) (ranked, error) {
		q := l.query.Over(days, l.shop.Day(l.now()))
		q.Market = market
		return ofListing(l.rankings.Listing(ctx, l.shop, q))
	}}
}

// checkDays is the check of a kind that cannot go by hours.
func checkDays(d *Definition) error {
	if d.Hours != nil {
		return fault.New(fault.Invalid, "hours", "only a TRENDING shelf goes by hours")
	}
	return field.Count("days", d.Days, ranking.MaxDays)
}

type bestSellersKind struct{}

func (bestSellersKind) check(d *Definition) error { return checkDays(d) }

func (bestSellersKind) plan(_ context.Context, l *laying) (plan, error) {
	return plan{own: l.bestSellers(l.definition.Days, l.request.Market)}, nil
}

type trendingKind struct{}

func (trendingKind) check(d *Definition) error {
	return cmp.Or(field.Count("days", d.Days, ranking.MaxTrendDays), between("hours", d.Hours, ranking.MaxTrendHours))
}

func (trendingKind) plan(_ context.Context, l *laying) (plan, error) {
	m := ranking.Measure{Signal: score.Buyers, Days: l.definition.Days, Hours: l.definition.Hours, Date: l.request.Date}
	own := feed{m.Days, func(ctx context.Context) (ranked, error) {
		return ofListing(l.rankings.TrendingListing(ctx, l.shop, m, l.request.Market))
	}}
	if m.Hours != nil {
		own.days = 0
	}
	return plan{own: own}, nil
}

// togetherKind ranks by what is bought with the request's products. It fills first from what is like the first of them.
type togetherKind struct{}

// neighbourDays is the window of the best sellers of a product's category.
const neighbourDays = 30

func (togetherKind) check(d *Definition) error { return checkDays(d) }

func (togetherKind) plan(ctx context.Context, l *laying) (plan, error) {
	cart, err := l.together.Cart(ctx, l.shop, l.request.ProductIDs, l.request.Date, l.request.Public, l.query.Versions)
	if err != nil {
		return plan{}, err
	}
	p := plan{own: feed{pairing.Days, func(context.Context) (ranked, error) { return cartRanking{cart}, nil }}, excluded: cart.Keys}
	if len(cart.Keys) == 0 {
		return p, nil
	}
	p.fills = []feed{{neighbourDays, func(ctx context.Context) (ranked, error) {
		whole, err := l.bestSellers(neighbourDays, l.request.Market).open(ctx)
		if err != nil {
			return nil, err
		}
		smallest, err := l.smallestCategory(ctx, cart.Keys[0])
		return inCategory{whole, smallest}, err
	}}}
	return p, nil
}

// category is a category's visible products, by sorted keys.
type category struct {
	id   string
	keys []int32
}

// productKey names a product in a version of the catalog.
type productKey struct {
	catalogKey
	key int32
}

// smallestCategory returns the one with the fewest visible products, of those that a product is in. As for badges, a tie goes
// to the deeper one, and then by ID. If the product is in none, the result has no products.
func (l *laying) smallestCategory(ctx context.Context, key int32) (category, error) {
	return l.neighbours.Get(ctx, productKey{catalogKey{l.shop.ID, l.query.Versions.Catalog()}, key}, func(ctx context.Context) (category, error) {
		labels, err := l.catalog.CategoriesOf(ctx, l.shop, []int32{key})
		if err != nil || len(labels[key]) == 0 {
			return category{}, err
		}
		tree, err := l.catalog.Tree(ctx, l.shop)
		if err != nil {
			return category{}, err
		}
		var ids []string
		for _, label := range labels[key] {
			ids = append(ids, label.ID)
		}
		members, err := l.membersOf(ctx, l.shop, tree, ids)
		id := slices.MinFunc(ids, func(a, b string) int {
			return cmp.Or(cmp.Compare(len(members[a]), len(members[b])), cmp.Compare(len(tree.Path(b)), len(tree.Path(a))), cmp.Compare(a, b))
		})
		return category{id, members[id]}, err
	})
}

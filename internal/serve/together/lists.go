package together

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/pairing"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// MaxProducts is the most products that one list can be for.
const MaxProducts = 50

// Query asks what goes with some products.
type Query struct {
	ProductIDs []string
	// Date is nil for today.
	Date          *calendar.Date
	Size          int
	AvailableOnly bool
	// Public is set for a storefront key, to which a hidden product is an unknown one.
	Public bool
}

// Entry is a product on a list.
type Entry struct {
	// Product is shared, and must not be changed.
	Product *catalog.Product
	Score   float64
	// Orders counts the orders that hold it with each of the list's products.
	Orders int64
}

// CleanProductIDs checks the products of a request, of which there may be none.
func CleanProductIDs(ids []string) ([]string, error) {
	if len(ids) > MaxProducts {
		return nil, errProductCount(len(ids))
	}
	return field.IDs("productIds", ids, MaxProducts)
}

func errProductCount(n int) error {
	return fault.New(fault.Invalid, "productIds", "productIds must have from 1 to %d items, not %d", MaxProducts, n)
}

// List returns what goes with the query's products, best first.
func (s *Service) List(ctx context.Context, sh *shop.Shop, q Query) ([]Entry, error) {
	if len(q.ProductIDs) == 0 {
		return nil, errProductCount(0)
	}
	ids, err := CleanProductIDs(q.ProductIDs)
	if err := cmp.Or(err, field.PageSize("size", q.Size)); err != nil {
		return nil, err
	}
	c, err := s.Cart(ctx, sh, ids, q.Date, q.Public, nil)
	if err != nil {
		return nil, err
	}
	partners, err := c.combined(ctx)
	if err != nil {
		return nil, err
	}
	heads, err := c.reader.heads(ctx, [][]pairing.Partner{partners}, q.Size, q.AvailableOnly)
	if err != nil {
		return nil, err
	}
	return heads[0], nil
}

// ForEach returns today's list of each of some listed products, with only what is in stock. Its
// statements are as many for a page of products as for one.
func (s *Service) ForEach(ctx context.Context, sh *shop.Shop, keys []int32, size int) (map[int32][]Entry, error) {
	if err := field.PageSize("size", size); err != nil {
		return nil, err
	}
	r, err := s.open(ctx, sh, nil, nil)
	if err != nil {
		return nil, err
	}
	return r.headOfEach(ctx, keys, size, true)
}

func (r *reader) headOfEach(ctx context.Context, keys []int32, size int, availableOnly bool) (map[int32][]Entry, error) {
	partners, err := r.partners(ctx, keys)
	if err != nil {
		return nil, err
	}
	lists := make([][]pairing.Partner, len(keys))
	for i, key := range keys {
		lists[i] = partners[key]
	}
	heads, err := r.heads(ctx, lists, size, availableOnly)
	byKey := make(map[int32][]Entry, len(keys))
	for i, head := range heads {
		byKey[keys[i]] = head
	}
	return byKey, err
}

func has(sorted []int32, key int32) bool {
	_, found := slices.BinarySearch(sorted, key)
	return found
}

// heads returns the first so many visible entries of each list, with ties in order of ID.
func (r *reader) heads(ctx context.Context, lists [][]pairing.Partner, size int, availableOnly bool) ([][]Entry, error) {
	shown := make([][]pairing.Partner, len(lists))
	var keys []int32
	for i, list := range lists {
		for _, p := range list {
			if len(shown[i]) >= size && p.Score < shown[i][size-1].Score {
				break
			}
			if !has(r.hidden, p.Key) && (!availableOnly || !has(r.soldOut, p.Key)) {
				shown[i] = append(shown[i], p)
				keys = append(keys, p.Key)
			}
		}
	}
	products, err := r.catalog.ByKeyAt(ctx, r.shop, r.versions.Catalog(), block.SortedSet(keys))
	if err != nil {
		return nil, err
	}
	heads := make([][]Entry, len(lists))
	for i, list := range shown {
		for _, p := range list {
			// The product is read after the outline, and may have been hidden in between.
			if product := products[p.Key]; product != nil && !product.Concealed() {
				heads[i] = append(heads[i], Entry{product, scoreOf(p), int64(p.Orders)})
			}
		}
		slices.SortFunc(heads[i], func(a, b Entry) int { return engine.Compare(a.Score, b.Score, a.Product.ID, b.Product.ID) })
		heads[i] = heads[i][:min(size, len(heads[i]))]
	}
	return heads, nil
}

func scoreOf(p pairing.Partner) float64 { return float64(p.Score) / pairing.Whole }

// Cart is some products, and the ranking of all that goes with them.
type Cart struct {
	// Keys are the listed products, each once and in the order in which they were named.
	Keys []int32

	reader *reader
}

// Cart returns the cart of those of some clean IDs that the shop has. The date is nil for today, and
// the versions are nil unless the caller has read them for this request.
func (s *Service) Cart(ctx context.Context, sh *shop.Shop, ids []string, date *calendar.Date, public bool, versions *ranking.Versions) (*Cart, error) {
	listings, err := catalog.Listings(ctx, s.db.Shop(sh.ID), ids)
	if err != nil {
		return nil, err
	}
	r, err := s.open(ctx, sh, date, versions)
	if err != nil {
		return nil, err
	}
	c := &Cart{reader: r}
	for _, id := range ids {
		listing, exists := listings[id]
		concealed := public && (listing.Hidden || has(r.hidden, listing.Key))
		if exists && !concealed && !slices.Contains(c.Keys, listing.Key) {
			c.Keys = append(c.Keys, listing.Key)
		}
	}
	return c, nil
}

func (c *Cart) combined(ctx context.Context) ([]pairing.Partner, error) {
	lists, err := c.reader.partners(ctx, c.Keys)
	return pairing.Combine(c.Keys, lists), err
}

// Edition names the cart's ranking as it is now, so that what is derived from it may be kept under that.
func (c *Cart) Edition() any {
	return fmt.Sprint(c.reader.shop.ID, c.reader.year.Edition, c.reader.versions.Catalog(), c.Keys)
}

// Places returns every visible product that goes with the cart, best first and with ties in no order.
func (c *Cart) Places(ctx context.Context) ([]engine.Place, error) {
	partners, err := c.combined(ctx)
	places := make([]engine.Place, 0, len(partners))
	for _, p := range partners {
		if !has(c.reader.hidden, p.Key) {
			places = append(places, engine.Place{Score: scoreOf(p), Key: p.Key})
		}
	}
	return places, err
}

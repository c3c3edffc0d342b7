package shelf_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// world is a random shop, and the naive model of it.
type world struct {
	*rand.Rand
	t     *testing.T
	env   *Env
	shop  *Shop
	model naive.Shop
	ids   []string
	// cart, if set, gives the products of a TOGETHER shelf, which every shelf then is.
	cart func() []string
}

var (
	categories = []string{"home", "kitchen", "mugs", "toys"}
	brands     = []string{"a", "b", "c"}
)

func pick[T any](w *world, from ...T) T { return from[w.IntN(len(from))] }

// some returns up to two of the items, once in so many times.
func some(w *world, times int, from ...string) []string {
	if w.IntN(times) > 0 {
		return nil
	}
	return slices.Compact([]string{pick(w, from...), pick(w, from...)})
}

func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func newWorld(t *testing.T, seed uint64) *world {
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-16T13:00:00Z")
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, env: env, shop: env.Shop("shop")}
	w.model = naive.Shop{Zone: time.UTC, Products: map[string]naive.Product{}, Parents: map[string]string{"mugs": "kitchen", "kitchen": "home"}}
	w.shop.Backend.Query(`mutation { categoriesUpsert(categories: [{id: "mugs", parentId: "kitchen"}, {id: "kitchen", parentId: "home"}]) { upserted } }`, nil)
	// There are more products than a walk's first batch, and their IDs are not in the order of their keys.
	for i := range 200 {
		w.ids = append(w.ids, fmt.Sprintf("%c%d", pick(w, 'a', 'B', 'é'), i))
	}
	w.changeProducts(w.ids)
	var events []Vars
	for i := range 1200 {
		e := naive.Event{
			Type: "ORDER", Product: pick(w, w.ids...), Market: pick(w, "", "gb", "gb", "de"), Order: fmt.Sprint(i), Quantity: 1 + w.Int64N(2), Amount: pick[int64](w, 100, 900),
			At: env.Now().Add(-time.Duration(math.Pow(w.Float64(), 4) * float64(400*24*time.Hour))).Truncate(time.Second),
		}
		if i < 80 {
			e.Product, e.At = w.ids[i%8], env.Now().Truncate(time.Hour)
		}
		w.model.Events = append(w.model.Events, e)
		events = append(events, With(Order(e.Product, e.At.Format(time.RFC3339), int(e.Quantity), fmt.Sprint(e.Amount/100)), Vars{"market": e.Market, "orderId": e.Order}))
	}
	w.shop.Record(events...)
	return w
}

func (w *world) changeProducts(ids []string) {
	var inputs []Vars
	for _, id := range ids {
		p := naive.Product{
			Brand: pick(w, "", "a", "b", "c"), Categories: some(w, 1, categories...), Tags: some(w, 2, "Gift", "sale"),
			Hidden: w.IntN(8) == 0, SoldOut: w.IntN(5) == 0, Price: 100 * w.Int64N(50), Charge: w.IntN(4) == 0,
		}
		if slices.Index(w.ids, id) >= 170 {
			p.Parent = pick(w, w.ids[:170]...)
		} else if slices.Index(w.ids, id)%3 == 0 {
			// It is priced only on its variants, if it has any.
			p.Price = 0
		}
		input := Vars{"id": id, "tags": p.Tags, "hidden": p.Hidden, "available": !p.SoldOut, "parentId": p.Parent, "brand": nil, "price": nil, "releasedAt": nil}
		input["name"] = map[bool]string{true: "Postage", false: "Postage stamp album"}[p.Charge]
		if p.Brand != "" {
			input["brand"] = Vars{"id": p.Brand}
		}
		if p.Price > 0 {
			input["price"] = fmt.Sprint(p.Price / 100)
		}
		if w.IntN(2) == 0 {
			p.Released = time.Date(2026, 4, 20-w.IntN(40), 6, 0, 0, 0, time.UTC)
			input["releasedAt"] = p.Released
		}
		var labels []Vars
		for _, category := range p.Categories {
			labels = append(labels, Vars{"id": category})
		}
		w.model.Products[id], inputs = p, append(inputs, With(input, Vars{"categories": labels}))
	}
	w.shop.Upsert(inputs...)
}

func (w *world) query() (naive.Query, string) {
	name := pick(w, "units", "revenue")
	return naive.Query{Date: w.model.Day(w.env.Now()).AddDate(0, 0, -pick(w, 0, 0, 3, 60)), Formula: naive.Builtin[name]}, name
}

func (w *world) compareShelf() (items []string) {
	q, formula := w.query()
	q.Category, q.Brand, q.Market = pick(w, "", "", "kitchen"), pick(w, "", "", "", "a"), pick(w, "", "", "de")
	f := naive.Shelf{
		Query: q, Exclude: some(w, 2, w.ids...), Trending: w.IntN(5) == 0, Days: pick(w, 1, 3, 7, 30, 90), Size: pick(w, 1, 12, 100),
		MaxPerBrand: pick(w, 0, 0, 2), Fill: w.IntN(3) > 0, Pins: map[int]string{},
		Categories: some(w, 4, categories...), Brands: some(w, 4, brands...), Tags: some(w, 4, "gift", "SALE"), NotCategories: some(w, 6, categories...),
		NotTags: some(w, 5, "GIFT"), NotIDs: some(w, 2, w.ids[:8]...), MinPrice: pick[int64](w, 0, 0, 1000), MaxPrice: pick[int64](w, 0, 0, 3000),
	}
	input := Vars{"handle": "s", "title": "S", "formula": formula, "size": f.Size, "maxPerBrand": orNull(f.MaxPerBrand), "fill": f.Fill}
	if w.cart != nil {
		f.Together = true
		f.ProductIDs = w.cart()
		input["list"] = "TOGETHER"
	} else if f.Trending {
		f.Days, input["list"] = min(f.Days, 3), "TRENDING"
	}
	filter := Vars{
		"categoryIds": f.Categories, "brandIds": f.Brands, "tags": f.Tags, "excludeCategoryIds": f.NotCategories, "excludeTags": f.NotTags,
		"excludeIds": f.NotIDs, "minPrice": orNull(f.MinPrice / 100), "maxPrice": orNull(f.MaxPrice / 100),
	}
	if w.IntN(5) == 0 {
		f.ReleasedUntil = q.Date.AddDate(0, 0, 1)
		if f.ReleasedUntil.After(w.env.Now()) {
			f.ReleasedUntil = w.env.Now()
		}
		f.ReleasedSince, filter["releasedWithinDays"] = f.ReleasedUntil.AddDate(0, 0, -14), 14
	}
	pins := []Vars{}
	for i, position := range w.Perm(f.Size)[:min(f.Size, w.IntN(4))] {
		pin := Vars{"productId": w.ids[3*w.IntN(66)+i], "position": position + 1}
		pins = append(pins, pin)
		if w.IntN(4) == 0 {
			pin["until"] = "2026-04-16T12:00:00Z"
		} else {
			f.Pins[position+1] = pin["productId"].(string)
		}
	}
	Equal(w.t, upsert(w.shop, With(input, Vars{"days": f.Days, "filter": filter, "pins": pins})), "[]")

	size := pick(w, 0, 0, 0, 4)
	r := w.shop.Storefront.Query(`query($date: Date, $category: ID, $brand: ID, $market: String, $exclude: [ID!]!, $products: [ID!]!, $size: Int) {
		shelf(handle: "s", date: $date, categoryId: $category, brandId: $brand, market: $market, excludeIds: $exclude, productIds: $products, size: $size) {
			 items { reason product { id } } } }`,
		Vars{"date": q.Date.Format(time.DateOnly), "category": q.Category, "brand": q.Brand, "market": q.Market, "exclude": append([]string{}, f.Exclude...),
			"products": append([]string{}, f.ProductIDs...), "size": orNull(size)})
	f.Size = cmp.Or(size, f.Size)
	f.Exclude = w.knownToStorefront(f.Exclude)
	f.ProductIDs = w.knownToStorefront(f.ProductIDs)
	ids := r.Get("shelf.items.*.product.id").([]any)
	for i, reason := range r.Get("shelf.items.*.reason").([]any) {
		items = append(items, fmt.Sprint(reason, " ", ids[i]))
	}
	if want := w.model.Lay(f); !slices.Equal(items, want) {
		w.t.Fatalf("%+v\n got %v\nwant %v", f, items, want)
	}
	return items
}

func (w *world) compareBadges() (count int) {
	q, formula := w.query()
	q.Period = pick(w, "DAILY", "WEEKLY", "MONTHLY")
	top, minBuyers, ids := pick(w, 1, 10, 100), pick[int64](w, 0, 1, 3), pick(w, w.ids[:100], w.ids[100:])
	var served []struct {
		Badges []struct {
			Rank     int
			Category struct{ ID string }
		}
	}
	w.shop.Admin.Query(fmt.Sprintf(`query($ids: [ID!]!) { productsById(ids: $ids) { badges(period: %s, date: %q, top: %d, minBuyers: %d, formula: %q) { rank category { id } } } }`,
		q.Period, q.Date.Format(time.DateOnly), top, minBuyers, formula), Vars{"ids": ids}).Into("productsById", &served)
	want := w.model.Badges(q, top, minBuyers)
	for i, id := range ids {
		var got []string
		for _, b := range served[i].Badges {
			got, count = append(got, fmt.Sprint(b.Rank, " ", b.Category.ID)), count+1
		}
		Equal(w.t, append(got, id), append(want[id], id))
	}
	return count
}

func (w *world) compareHolders() (count int) {
	formula := w.shop.Admin.Query(`{ rankings { formula } }`, nil).Text("rankings.formula")
	q := naive.Query{Date: w.model.Day(w.env.Now()), Period: pick(w, "WEEKLY", "MONTHLY"), Formula: naive.Builtin[formula]}
	top := pick(w, 1, 3, 100)
	var served []struct {
		ProductID string
		Badge     struct {
			Rank     int
			Category struct{ ID string }
		}
	}
	w.shop.Storefront.Query(fmt.Sprintf(`{ badgeHolders(period: %s, top: %d) { productId badge { rank category { id } } } }`, q.Period, top), nil).Into("badgeHolders", &served)
	got := map[string]string{}
	for _, holder := range served {
		got[holder.ProductID] = fmt.Sprint(holder.Badge.Rank, " ", holder.Badge.Category.ID)
	}
	want := map[string]string{}
	for id, badges := range w.model.Badges(q, top, 3) {
		if w.model.Products[id].Parent == "" {
			want[id] = badges[0]
		}
	}
	Equal(w.t, got, want)
	return len(served)
}

func TestShelvesAndBadgesEqualTheNaiveModels(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w, seen := newWorld(t, seed), map[string]int{}
			for range 3 {
				for range 15 {
					for _, item := range w.compareShelf() {
						seen[item[:6]]++
					}
				}
				seen["badges"] += w.compareBadges() + w.compareBadges() + w.compareBadges()
				seen["holders"] += w.compareHolders()
				first := w.IntN(160)
				w.changeProducts(w.ids[first : first+40])
			}
			if min(seen["RANKED"], seen["PINNED"], seen["FILLED"], seen["badges"], seen["holders"]) == 0 {
				t.Errorf("some kind was never compared: %v", seen)
			}
		})
	}
}

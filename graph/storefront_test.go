package graph_test

import (
	"fmt"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const salesDay = "2026-04-16"

// dayAfterSales returns a server on the day after salesDay.
func dayAfterSales(t *testing.T) *Env {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-17T12:00:00Z")
	return env
}

// sellTo sells a product to so many buyers.
func sellTo(s *Shop, productID string, buyers int, at string) {
	var orders []Vars
	for i := range buyers {
		orders = append(orders, With(Order(productID, at, 1, "10"), Vars{"memberId": fmt.Sprint("m", i)}))
	}
	s.Record(orders...)
}

// The two shops show the same products in the same order. They differ in every figure, and one has hidden products that sell.
func TestAStorefrontKeyCannotTellShopsApartByWhatIsPrivate(t *testing.T) {
	env := dayAfterSales(t)
	plain, secretive := env.Shop("plain"), env.Shop("secretive")
	for s, scale := range map[*Shop]int{plain: 1, secretive: 3} {
		s.Upsert(Vars{"id": "mug", "brand": Vars{"id": "kiln"}, "categories": []Vars{{"id": "kitchen"}}}, Vars{"id": "cup"})
		for _, at := range []string{salesDay, "2026-04-17T11:00:00Z"} {
			sellTo(s, "mug", 5*scale, at)
			sellTo(s, "cup", 4*scale, at)
		}
		sellTogether(s, "pair", 3*scale, "mug", "cup")
		s.Admin.Query(`mutation { shelfUpsert(input: {handle: "with", title: "With", list: TOGETHER}) { shelf { version } } }`, nil)
		s.Admin.Query(`mutation { shelfUpsert(input: {handle: "home", title: "Home"}) { shelf { version } } }`, nil)
		s.Exec(`INSERT INTO product_images (product_key, position, original, preview, retries) VALUES (0, 1, 'o', 'p', $1)`, scale)
	}
	secretive.Upsert(
		Vars{"id": "draft", "hidden": true, "brand": Vars{"id": "kiln"}},
		Vars{"id": "draft-red", "parentId": "draft", "name": "Secret", "brand": Vars{"id": "new"}, "categories": []Vars{{"id": "launch"}}},
		Vars{"id": "mug-gold", "parentId": "mug", "hidden": true, "price": "90", "regularPrice": "99"},
	)
	sellTo(secretive, "draft-red", 50, salesDay)
	sellTogether(secretive, "secret", 3, "mug-gold", "cup", "draft-red")
	plain.Refresh()
	secretive.Refresh()

	const (
		product = `id price regularPrice maxPrice rank rankHistory(from: "2026-04-16", to: "2026-04-17") { rank } parent { id } images { state retries }
			boughtWith { id } badges(minBuyers: 20) { rank category { id } }`
		page = `{ version totalCount source entries { rank previousRank carriedOver score signals { units } explanation { value } product { id } } }`
	)
	for _, query := range []string{
		`{ productsById(ids: ["mug", "cup", "draft", "draft-red", "mug-gold"]) { ` + product + ` } }`,
		`{ product(id: "draft-red") { name } }`,
		`{ kitchen: category(id: "kitchen") { id url } launch: category(id: "launch") { id url } }`,
		`{ brands { nodes { id } } categories { nodes { id } } }`,
		`{ rankings ` + page + ` }`,
		`{ rankings(date: "2026-04-16") ` + page + ` }`,
		`{ rankings(period: WEEKLY, categoryId: "kitchen") ` + page + ` }`,
		`{ rankings(period: WEEKLY, categoryId: "launch") ` + page + ` }`,
		`{ movers(period: WEEKLY) ` + page + ` }`,
		`{ trending(hours: 6, brandId: "new") { entries { rank score seen expected product { id } } } }`,
		`{ brands: groups(by: BRAND) { score brand { id } } categories: groups(by: CATEGORY) { score category { id } } }`,
		`{ badgeHolders { productId badge { rank category { id } } } shelfSummaries { handle title list size } }`,
		`{ shelf(handle: "home", excludeIds: ["mug-gold"]) { items { reason days product { id } } } }`,
		`{ shelf(handle: "with", productIds: ["draft-red", "mug-gold"]) { items { reason days product { id } } } }`,
		`{ shelf(handle: "with", productIds: ["mug"]) { items { reason days product { id } } } }`,
		`{ together(productIds: ["mug"]) { rank score orders product { id } } }`,
		`{ together(productIds: ["draft", "draft-red", "mug-gold"]) { product { id } } }`,
		`{ all: sortOrder { ids totalCount version } launch: sortOrder(categoryId: "launch") { ids totalCount version } }`,
	} {
		got := string(secretive.Storefront.Query(query, nil).Data)
		want := string(plain.Storefront.Query(query, nil).Data)
		if got != want {
			t.Errorf("%s\ngave %s\nand  %s", query, got, want)
		}
	}
	Equal(t, plain.Storefront.Query(`{ rankings { entries { product { id } } } }`, nil).Text("rankings.entries.*.product.id"), "[mug cup]")
}

func TestAVersionFollowsFiguresOnlyForThoseWhoReadThem(t *testing.T) {
	s := dayAfterSales(t).Shop("shop")
	versions := func() (storefront, backend string) {
		s.Refresh()
		// A comment keeps the page cache from answering.
		query := `{ rankings(date: "2026-04-16") { version } } #` + s.Select("SELECT count(*) FROM ledger")
		return s.Storefront.Query(query, nil).Text("rankings.version"), s.Backend.Query(query, nil).Text("rankings.version")
	}
	sellTo(s, "mug", 2, salesDay)
	sellTo(s, "cup", 1, salesDay)
	public, private := versions()

	sellTo(s, "mug", 1, salesDay)
	publicAfterSale, privateAfterSale := versions()
	Equal(t, publicAfterSale, public)
	Equal(t, privateAfterSale == private, false)

	sellTo(s, "cup", 5, salesDay)
	publicAfterOvertaking, _ := versions()
	Equal(t, publicAfterOvertaking == public, false)
}

func TestAVariantIsShownWithItsParent(t *testing.T) {
	s := dayAfterSales(t).Shop("shop")
	sellTo(s, "red", 3, salesDay)
	s.Refresh()
	seen := func(c *Client) string {
		r := c.Query(`{ product(id: "red") { name } rankings(date: "2026-04-16") { entries { product { name } } } }`, nil)
		return r.Text("product.name") + " " + r.Text("rankings.entries.*.product.name")
	}
	// The published list still holds the variant, until the next refresh.
	s.Upsert(Vars{"id": "draft", "hidden": true}, Vars{"id": "red", "name": "Secret", "parentId": "draft"})
	Equal(t, []string{seen(s.Storefront), seen(s.Backend), seen(s.Admin)}, []string{"<nil> []", "<nil> []", "Secret [Secret]"})

	s.Upsert(Vars{"id": "draft", "hidden": false})
	Equal(t, seen(s.Storefront), "Secret [Secret]")
}

func TestAStorefrontKeysBadgesTakeTheShopsMinBuyers(t *testing.T) {
	s := dayAfterSales(t).Shop("shop")
	sellTo(s, "mug", 3, salesDay)
	sellTo(s, "cup", 2, salesDay)
	s.Refresh()
	badges := func(c *Client, minBuyers int) string {
		return c.Query(`query($n: Int!) { productsById(ids: ["mug", "cup"]) { badges(minBuyers: $n) { rank } } }`, Vars{"n": minBuyers}).Text("productsById.*.badges.*.rank")
	}
	const set = `mutation($n: Int!) { r: badgeMinBuyersSet(minBuyers: $n) { shop { badgeMinBuyers } userErrors { code field } } }`
	for _, asked := range []int{-1, 0, 2, 3, 4, 1000} {
		Equal(t, badges(s.Storefront, asked), "[[1] []]")
	}
	Equal(t, []string{badges(s.Backend, 2), badges(s.Backend, 4)}, []string{"[[1] [2]]", "[[] []]"})

	Equal(t, s.Backend.Do(set, Vars{"n": 2}).Code(), "FORBIDDEN")
	Equal(t, s.Admin.Query(set, Vars{"n": -1}).Text("r"), "map[shop:<nil> userErrors:[map[code:INVALID field:minBuyers]]]")
	Equal(t, s.Admin.Query(set, Vars{"n": 2}).Text("r.shop.badgeMinBuyers"), "2")
	Equal(t, badges(s.Storefront, 3), "[[1] [2]]")
	Equal(t, s.Admin.Query(`{ auditLog(action: "badgeMinBuyersSet") { nodes { detail } } }`, nil).Text("auditLog.nodes.*.detail"), "[map[minBuyers:2]]")
}

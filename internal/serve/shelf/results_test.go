package shelf_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const yesterday = "2026-04-15"

func from(shelf string, line Vars) Vars { return With(line, Vars{"shelf": shelf}) }

// results returns fields of home's results over April, as JSON without its quotes.
func results(c *Client, fields string) string {
	r := c.Query(`{ r: shelfResults(handle: "home", from: "2026-04-01", to: "2026-04-30") { `+fields+` } }`, nil)
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(string(r.Data), `{"r":`), "}"), `"`, "")
}

func TestResultsFollowAnOrderOnItsOwnDay(t *testing.T) {
	_, s := setUp(t)
	Equal(t, upsert(s, home(nil))+upsert(s, home(Vars{"handle": "other"})), "[][]")
	s.Upsert(Vars{"id": "mug-blue", "parentId": "mug"}, Vars{"id": "pot", "hidden": true})
	Equal(t, results(s.Backend, "impressions clickRate revenue revenueShare days { date } products { clicks }"),
		"{impressions:0,clickRate:null,revenue:0.00,revenueShare:0,days:[],products:[]}")

	s.Admin.Query(`mutation { trackingSet(enabled: true) { shop { tracking } } }`, nil)
	for i, product := range []any{nil, nil, nil, nil, "mug-blue", "new"} {
		s.Storefront.Query(`mutation($v: ID!, $p: ID) { shelfTrack(visitorId: $v, handle: "home", productId: $p) { userErrors { code } } }`, Vars{"v": i, "p": product})
	}
	lines := []Vars{from("home", Line("mug-blue", 3, "30")), from(" home ", Line("pot", 1, "10")), from("other", Line("new", 1, "11"))}
	s.Sync(State("1", yesterday, yesterday, lines...))
	Equal(t, results(s.Backend, "orders units revenue"), "{orders:2,units:4,revenue:40.00}")

	refunded := With(State("1", yesterday, today, lines...), Vars{"refunds": []Vars{Refund(today, Line("mug-blue", 1, "10"))}})
	s.Sync(refunded)
	// The shop took 39 from the other orders, and 41 from this one.
	Equal(t, results(s.Backend, "impressions clicks clickRate orders units revenue revenueShare"),
		"{impressions:4,clicks:2,clickRate:0.5,orders:2,units:3,revenue:30.00,revenueShare:0.375}")
	Equal(t, results(s.Backend, "days { date impressions revenue }"), "{days:[{date:2026-04-15,impressions:0,revenue:30.00},{date:2026-04-16,impressions:4,revenue:0.00}]}")
	const products = "products { product { id } clicks units }"
	Equal(t, results(s.Backend, products), "{products:[{product:{id:mug},clicks:1,units:2},{product:{id:new},clicks:1,units:0}]}")
	Equal(t, strings.Contains(results(s.Admin, products), "{id:pot},clicks:0,units:1}"), true)
	totals := s.Backend.Query(`{ shelfTotals(from: "2026-04-15", to: "2026-04-15") { handle impressions revenue } }`, nil)
	Equal(t, totals.Text("shelfTotals"), "[map[handle:home impressions:0 revenue:30.00] map[handle:other impressions:0 revenue:11.00]]")

	// Deleting a shelf changes no order, and one that is made again has its figures.
	s.Admin.Query(`mutation { shelfDelete(handle: "home") { shelf { handle } } }`, nil)
	Equal(t, results(s.Backend, "revenue"), "null")
	again := s.Backend.Query(`mutation($o: OrderInput!) { ordersSync(orders: [$o]) { unchanged } }`, Vars{"o": refunded})
	Equal(t, again.Text("ordersSync.unchanged")+upsert(s, home(nil))+results(s.Backend, "revenue"), "1[]{revenue:30.00}")

	s.Sync(With(State("1", yesterday, today, lines...), Vars{"status": "CANCELLED"}))
	Equal(t, results(s.Backend, "orders units revenue"), "{orders:0,units:0,revenue:0.00}")

	s.Storefront.Refuses(`{ shelfResults(handle: "home", from: "2026-04-01", to: "2026-04-30") { clicks } }`, "FORBIDDEN", "")
	s.Backend.Refuses(`{ shelfResults(handle: "home", from: "2026-04-30", to: "2026-04-01") { clicks } }`, "BAD_USER_INPUT", "must not be before")
}

func TestAHandleThatNamesNoShelfIsDroppedAndItsOrderCounts(t *testing.T) {
	_, s := setUp(t)
	Equal(t, upsert(s, home(nil)), "[]")
	for i, handle := range []string{"visitor-4711", "<b>visitor</b>", strings.Repeat("visitor", 999), "\x00", ""} {
		s.Sync(State(fmt.Sprint(i), today, today, from(handle, Line("new", 1, "1"))))
		s.Record(from(handle, Order("new", today, 1, "1")))
	}
	Equal(t, s.Select("SELECT count(*) FROM ledger WHERE product_id = 'new'"), "10")
	Equal(t, s.TablesHolding("visitor-4711", "visitorvisitor", "b>visitor"), nil)

	// An event with no order counts too. Only a sale's handle is read.
	s.Record(from("home", Order("new", today, 2, "7")), from("home", Cancel("new", today, 1, "1")), from("home", Event("VIEW", "new", today)))
	Equal(t, results(s.Backend, "orders units revenue"), "{orders:1,units:2,revenue:7.00}")
}

func TestOrdersWithNoShelfRunNoStatementAboutShelves(t *testing.T) {
	env, s := setUp(t)
	aboutShelves := func(line Vars, at string) (n int) {
		for _, sql := range env.SQL.During(func() { s.Sync(State("1", yesterday, at, line)) }) {
			if strings.Contains(sql, "Shelf") {
				n++
			}
		}
		return n
	}
	Equal(t, upsert(s, home(nil)), "[]")
	Equal(t, aboutShelves(Line("mug", 1, "1"), yesterday), 0)
	Equal(t, aboutShelves(from("home", Line("mug", 1, "1")), today), 2)
}

func TestAChargeThatASaleCreatesGetsNoBadge(t *testing.T) {
	_, s := setUp(t)
	ranks := func(id string) string {
		s.Refresh()
		return s.Backend.Query(`query($id: ID!) { product(id: $id) { badges(minBuyers: 1) { rank } } }`, Vars{"id": id}).Text("product.badges.*.rank")
	}
	before := ranks("mug")
	s.Record(Order("Shipping", yesterday, 500, "50000"))
	Equal(t, ranks("Shipping"), "[]")
	Equal(t, ranks("mug"), before)
}

func TestABadgeTellsItsCategoryFromOthersOfThatName(t *testing.T) {
	_, s := setUp(t)
	s.Admin.Query(`mutation { categoriesUpsert(categories: [{id: "men", name: "Men", parentId: "all"}, {id: "women", name: "Women", parentId: "all"}]) { userErrors { code } } }`, nil)
	shoes := func(parent string) []Vars {
		return []Vars{{"id": parent + "-shoes", "name": "Shoes", "parentId": parent}}
	}
	s.Upsert(Vars{"id": "mug", "categories": shoes("men")}, Vars{"id": "pot", "categories": shoes("women")})
	names := func() string {
		return s.Backend.Query(`{ product(id: "pot") { badges(minBuyers: 1) { categoryName } } }`, nil).Text("product.badges.*.categoryName")
	}
	s.Refresh()
	Equal(t, names(), "[Women > Shoes Women all <nil>]")
	// Shoppers know nothing of a category that has only hidden products.
	s.Upsert(Vars{"id": "mug", "hidden": true})
	Equal(t, names(), "[Shoes Women all <nil>]")
}

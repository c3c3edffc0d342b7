package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// sellTogether sells one of each product in so many orders, whose IDs begin with the name. Each has a buyer of its own.
func sellTogether(s *Shop, name string, orders int, productIDs ...string) {
	var lines, states []Vars
	for _, id := range productIDs {
		lines = append(lines, Line(id, 1, "10"))
	}
	for i := range orders {
		states = append(states, State(fmt.Sprint(name, i), salesDay, salesDay, lines...))
	}
	s.Sync(states...)
}

func goesWith(s *Shop, productID string) string {
	s.ForgetLists()
	r := s.Backend.Query(`query($id: ID!) { together(productIds: [$id]) { product { id } score orders } }`, Vars{"id": productID})
	return r.Text("together.*.product.id") + r.Text("together.*.score") + r.Text("together.*.orders")
}

func TestAPairTakesThreeBuyersAndMoreThanChance(t *testing.T) {
	s := dayAfterSales(t).Shop("shop")
	sellTogether(s, "a", 2, "mug", "tea", "bag")
	Equal(t, goesWith(s, "mug"), "[][][]")
	sellTogether(s, "b", 1, "mug", "tea", "bag")
	sellTogether(s, "c", 4, "lamp", "bag")
	Equal(t, goesWith(s, "mug"), "[tea][0.999999][3]")

	// The bag is now exactly 1.25 times as likely with a mug as without one.
	sellTogether(s, "d", 1, "lamp")
	Equal(t, goesWith(s, "mug"), "[bag tea][0.999999 0.999999][3 3]")

	// Two of the three orders turn out to be of one member.
	both := []Vars{Line("mug", 1, "10"), Line("tea", 1, "10")}
	s.Sync(With(State("a0", salesDay, salesDay, both...), Vars{"memberId": "ann"}), With(State("a1", salesDay, salesDay, both...), Vars{"memberId": "ann"}))
	Equal(t, goesWith(s, "mug"), "[][][]")
	s.Admin.Query(`mutation { memberErase(memberId: "ann") { events } }`, nil)
	Equal(t, goesWith(s, "mug"), "[][][]")
}

func TestABasketIsOfListedProductsAndAtMostAHundred(t *testing.T) {
	s := dayAfterSales(t).Shop("shop")
	var ids []string
	for i := range 101 {
		ids = append(ids, fmt.Sprintf("p%03d", i))
	}
	sellTogether(s, "a", 3, ids...)
	first := func() string {
		return s.Backend.Query(`{ together(productIds: ["p100"], size: 2) { product { id } score } }`, nil).Text("together")
	}
	Equal(t, first(), "[]")
	s.Upsert(Vars{"id": "p100", "parentId": "p000"})
	Equal(t, first(), "[map[product:map[id:p001] score:0.03] map[product:map[id:p002] score:0.03]]")
}

func TestAPagesBoughtWithTakesAsManyStatementsAsOneProducts(t *testing.T) {
	env := dayAfterSales(t)
	statements := func(slug string, products int) int {
		s := env.Shop(slug)
		var ids []string
		for i := range products {
			ids = append(ids, fmt.Sprint("p", i))
			sellTogether(s, ids[i]+"-", 3, ids[i], ids[i]+"-refill")
		}
		s.Backend.Query(`{ role }`, nil)
		var r *Response
		sent := env.SQL.During(func() {
			r = s.Backend.Query(`query($ids: [ID!]!) { productsById(ids: $ids) { boughtWith { id categories { id } } } }`, Vars{"ids": ids})
		})
		Equal(t, r.Text(fmt.Sprint("productsById.", products-1, ".boughtWith.*.id")), "["+ids[products-1]+"-refill]")
		return len(slices.DeleteFunc(sent, func(sql string) bool { return strings.Contains(sql, "api_keys") }))
	}
	Equal(t, statements("page", 48), statements("one", 1))
}

func TestASortOrderHasEveryProductOnceOverItsPages(t *testing.T) {
	s := dayAfterSales(t).Shop("shop")
	var products []Vars
	for i := range 5000 {
		products = append(products, Vars{"id": fmt.Sprintf("p%04d", i)})
	}
	s.Upsert(products...)
	page := func(n int) *Response {
		return s.Backend.Query(`query($page: Int!) { o: sortOrder(page: $page) { ids totalCount version } }`, Vars{"page": n})
	}
	before := page(0).Text("o.version")
	// A sale makes a product, with no edit of the catalog.
	sellTo(s, "zebra", 1, salesDay)
	s.Refresh()
	first, second := page(0), page(1)
	Equal(t, []string{first.Text("o.ids.0"), first.Text("o.ids.4999"), second.Text("o.ids"), second.Text("o.totalCount"), page(2).Text("o.ids")},
		[]string{"zebra", "p4998", "[p4999]", "5001", "[]"})
	Equal(t, []bool{first.Text("o.version") == second.Text("o.version"), first.Text("o.version") == before}, []bool{true, false})
	sellTo(s, "zebra", 1, salesDay)
	s.Refresh()
	Equal(t, page(0).Text("o.version"), first.Text("o.version"))
}

func TestArgumentsOfTogetherAndSortOrderNameTheirRange(t *testing.T) {
	s := dayAfterSales(t).Shop("shop")
	s.Upsert(Vars{"id": "mug"})
	many := `[` + strings.Repeat(`"mug" `, 51) + `]`
	for query, want := range map[string]string{
		`together(productIds: []) { rank }`:                                               "productIds must have from 1 to 50 items, not 0",
		`together(productIds: ` + many + `) { rank }`:                                     "productIds must have from 1 to 50 items, not 51",
		`together(productIds: "mug", size: 101) { rank }`:                                 "size must be from 1 to 100, not 101",
		`product(id: "mug") { boughtWith(size: 0) { id } }`:                               "size must be from 1 to 100, not 0",
		`togetherBacktest(date: "2026-04-01", size: 0) { orders }`:                        "size must be from 1 to 100, not 0",
		`shelf(handle: "any", size: 101) { id }`:                                          "size must be from 1 to 100, not 101",
		`shelf(handle: "any", productIds: ` + many + `) { id }`:                           "productIds must have from 1 to 50 items, not 51",
		`shelfPreview(input: {handle: "a", title: "A"}, size: 0) { id }`:                  "size must be from 1 to 100, not 0",
		`shelfPreview(input: {handle: "a", title: "A", list: TOGETHER, hours: 1}) { id }`: "only a TRENDING shelf goes by hours",
		`sortOrder(days: 14) { ids }`:                                                     "days must be 1, 7 or 30, not 14",
		`sortOrder(page: -1) { ids }`:                                                     "page must be 0 or more, not -1",
		`sortOrder(list: TOGETHER) { ids }`:                                               "list must be BEST_SELLERS or TRENDING here, not TOGETHER",
		`groups(by: BRAND, list: TOGETHER) { rank }`:                                      "list must be BEST_SELLERS or TRENDING here, not TOGETHER",
	} {
		Equal(t, s.Admin.Do("{ "+query+" }", nil).Errors[0].Message, want)
	}
	Equal(t, s.Admin.Query(`{ togetherBacktest(date: "2026-04-01") { orders hitRate } }`, nil).Text("togetherBacktest"), "map[hitRate:<nil> orders:0]")
	Equal(t, s.Backend.Do(`{ togetherBacktest(date: "2026-04-01") { orders } }`, nil).Code(), "FORBIDDEN")
}

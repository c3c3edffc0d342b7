package woocommerce_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestATermsIDNamesItsCategoryOrBrand(t *testing.T) {
	store := stocked(1)
	kitchen := woo.Object{"id": 21, "name": "Kitchen", "parent": 0}
	mugs := woo.Object{"id": 22, "name": "Mugs", "parent": 21}
	store.Put(woo.Categories, kitchen, mugs)
	store.Change(woo.Products, 1, woo.Object{"categories": []woo.Object{mugs}, "brands": []woo.Object{{"id": 23, "name": "Kiln"}}})
	store.Put(woo.Products, woo.Product(2, "Lamp", day))
	store.Put(woo.Orders, woo.Order(200, day, woo.Line(2, 1, "9.00")))
	f := setUp(t, store)
	f.Clock.Set("2026-03-03T12:00:00Z")
	f.connect()
	store.Change(woo.Categories, 22, woo.Object{"name": "Cups"})
	f.sync()
	f.shop.Refresh()

	saved := f.shop.Admin.Query(`mutation {
		a: shelfUpsert(input: {handle: "all", title: "All"}) { userErrors { message } }
		b: shelfUpsert(input: {handle: "some", title: "Some", filter: {categoryIds: ["woocommerce:22"], brandIds: ["woocommerce:23"]}}) { shelf { filter { categoryIds brandIds } } }
		c: formulaUpsert(input: {name: "mugs", terms: [{signal: UNITS, weight: 1}], boosts: [{categoryId: "woocommerce:22", boost: 1}]}) { formula { boosts { category { id } } } }
	}`, nil)
	Equal(t, saved.Text("b.shelf.filter"), "map[brandIds:[Kiln] categoryIds:[Mugs]]")
	Equal(t, saved.Text("c.formula.boosts.*.category.id"), "[Mugs]")

	const ranked = `, period: WEEKLY) { entries { product { id } } } }`
	for query, want := range map[string][2]string{
		`{ r: category(id: "woocommerce:22") { id name } }`:                                                                 {"r", "map[id:Mugs name:Cups]"},
		`{ r: category(id: "woocommerce:23") { id } }`:                                                                      {"r", "<nil>"},
		`{ r: rankings(categoryId: "woocommerce:21"` + ranked:                                                               {"r.entries.*.product.id", "[1]"},
		`{ r: rankings(brandId: " woocommerce:23"` + ranked:                                                                 {"r.entries.*.product.id", "[1]"},
		`{ r: rankings(brandId: "woocommerce:22"` + ranked:                                                                  {"r.entries.*.product.id", "[]"},
		`{ r: product(id: "1") { rank(period: WEEKLY, categoryId: "woocommerce:22") } }`:                                    {"r.rank", "1"},
		`{ r: groups(by: CATEGORY, parentId: "woocommerce:21") { category { id } } }`:                                       {"r.*.category.id", "[Mugs]"},
		`{ r: shelf(handle: "all", categoryId: "woocommerce:22", brandId: "woocommerce:23") { items { product { id } } } }`: {"r.items.*.product.id", "[1]"},
	} {
		if got := f.shop.Storefront.Query(query, nil).Text(want[0]); got != want[1] {
			t.Errorf("%s gave %s, want %s", query, got, want[1])
		}
	}
	Equal(t, f.shop.Backend.Query(`{ brandStatistics(brandId: "woocommerce:23") { overall { units } } }`, nil).Text("brandStatistics.overall.units"), "1")

	f.shop.Upsert(Vars{"id": "2", "brand": Vars{"id": "woocommerce:23"}, "categories": []Vars{{"id": "woocommerce:22"}}})
	Equal(t, f.shop.Backend.Query(`{ product(id: "2") { brand { id } categories { id } } }`, nil).Text("product"), "map[brand:map[id:Kiln] categories:[map[id:Mugs]]]")
}

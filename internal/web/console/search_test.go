package console_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestSearchesFindWhatAPersonTypes(t *testing.T) {
	f := setUp(t)
	f.shop.Upsert(
		Vars{"id": "SKU-1042", "name": "Crème Brûlée Dish, blue"}, Vars{"id": "SKU-77", "name": "Blue mug"}, Vars{"id": "10", "name": "Lamp"},
	)
	key, err := f.env.Shops.CreateKey(t.Context(), f.shop.Shop, "test", shop.Admin, "Nightly Deploys")
	Must(t, err)
	deploys := *f.shop.Admin
	deploys.Key = key
	deploys.Query(`mutation { formulaDefaultSet(name: "popularity") { userErrors { code } } }`, nil)
	f.saveFormula("Spring sale", "")
	f.signIn(f.shop.Admin)

	f.press("Find a product")
	for search, want := range map[string][]string{
		"BLUE":        {"Crème Brûlée Dish, blue", "Blue mug"},
		"dish CRÈME":  {"Crème Brûlée Dish, blue"},
		"blue sku-7":  {"Blue mug"},
		"10":          {"Lamp", "Crème Brûlée Dish, blue"},
		"blue kettle": nil,
	} {
		f.enter("Search", search)
		f.see(".matches[aria-busy], .matches span", want...)
	}

	f.press("Close", "Operations", "Audit log")
	for _, c := range [][3]string{
		{"Who", "deploys night", "formulaDefaultSet"}, {"Action", "UPSERT formula", "formulaUpsert"}, {"Target", "SALE spr", "formulaUpsert"},
	} {
		f.choose(c[0], c[1])
		f.see("[data-title=Action]", c[2])
		f.choose(c[0], "")
	}
}

package catalog_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAProductsPricesAreItsOwnOrElseItsVariants(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("shop")
	for _, step := range []struct {
		change Vars
		want   string
	}{
		{Vars{"id": "small", "parentId": "hood", "price": "8", "regularPrice": "10"}, "8.00 10.00 <nil>"},
		{Vars{"id": "large", "parentId": "hood", "price": "12", "regularPrice": "20"}, "8.00 10.00 12.00"},
		{Vars{"id": "small", "regularPrice": "8"}, "8.00 <nil> 12.00"},
		{Vars{"id": "small", "hidden": true}, "12.00 20.00 <nil>"},
		{Vars{"id": "hood", "price": "9"}, "9.00 <nil> 12.00"},
		{Vars{"id": "hood", "regularPrice": "11", "maxPrice": "30"}, "9.00 11.00 30.00"},
		{Vars{"id": "hood", "price": nil, "regularPrice": nil, "maxPrice": nil}, "12.00 20.00 <nil>"},
		{Vars{"id": "large", "parentId": "coat"}, "<nil> <nil> <nil>"},
	} {
		s.Upsert(step.change)
		r := s.Backend.Query(`{ p: product(id: "hood") { price regularPrice maxPrice } }`, nil)
		if got := r.Text("p.price") + " " + r.Text("p.regularPrice") + " " + r.Text("p.maxPrice"); got != step.want {
			t.Errorf("after %v the prices are %s, want %s", step.change, got, step.want)
		}
	}
}

func TestThumbnailsAndCategoriesLinks(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("shop")
	s.Upsert(Vars{"id": "mug", "thumbnailUrl": "/mug-300.jpg", "categories": []Vars{{"id": "mugs", "url": "/c/mugs"}}})
	s.Upsert(Vars{"id": "mug", "imageUrl": "/mug.jpg", "categories": []Vars{{"id": "mugs"}}})
	Equal(t, s.Storefront.Query(`{ product(id: "mug") { thumbnailUrl categories { url } } }`, nil).Text("product"), "map[categories:[map[url:/c/mugs]] thumbnailUrl:/mug-300.jpg]")

	Equal(t, s.Backend.Query(`mutation {
		r: productsUpsert(products: [{id: "a", thumbnailUrl: "javascript:x"}, {id: "a", regularPrice: "-1"}, {id: "a", maxPrice: "1.234"},
			{id: "a", categories: [{id: "mugs", url: "javascript:x"}]}]) { userErrors { field } }
		categoriesUpsert(categories: [{id: "mugs", url: null}]) { upserted }
	}`, nil).Text("r.userErrors.*.field"), "[thumbnailUrl regularPrice maxPrice categories.url]")
	Equal(t, string(s.Backend.Query(`{ mugs: category(id: "mugs") { id url } none: category(id: "woocommerce:9") { id } }`, nil).Data), `{"mugs":{"id":"mugs","url":null},"none":null}`)
}

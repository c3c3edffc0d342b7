package shopify_test

import (
	"testing"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAProductsDetails(t *testing.T) {
	f := setUp(t)
	details := func() string {
		return string(f.shop.Admin.Query(`{ product(id: "mug") { name price url available hidden tags brand { id } categories { id } } }`, nil).Data)
	}
	f.send("products/create", With(product(1, 0, "mug"), Vars{
		"vendor": "Acme", "tags": "enamel, Gift", "product_type": "Mugs", "category": Vars{"full_name": "Home > Drinkware"}, "published_at": at(0),
		"variants": []Vars{{"price": "6.00", "inventory_quantity": 0, "inventory_policy": "continue"}, {"price": "4.50", "inventory_quantity": 0}},
	}))
	Equal(t, details(), `{"product":{"name":"The mug","price":"4.50","url":"https://mugs.myshopify.com/products/mug","available":true,"hidden":false,`+
		`"tags":["enamel","Gift"],"brand":{"id":"Acme"},"categories":[{"id":"Home"},{"id":"Drinkware"},{"id":"Mugs"}]}}`)

	f.shop.Upsert(Vars{"id": "mug", "url": "https://mugs.example/mug"})
	f.send("products/update", With(product(1, 1, "mug"), Vars{"published_at": nil, "variants": []Vars{{"price": "6.00", "inventory_quantity": 0, "inventory_management": "shopify"}}}))
	Equal(t, details(), `{"product":{"name":"The mug","price":"6.00","url":"https://mugs.example/mug","available":false,"hidden":true,"tags":[],"brand":null,"categories":[]}}`)
}

func TestHistoryStaysWithAProductThatIsRenamedOrCopied(t *testing.T) {
	f := setUp(t)
	f.importFile(productsExport)
	f.importFile(ordersExport)
	step := func(topic string, body Vars, want string) {
		t.Helper()
		f.send(topic, body)
		Equal(t, f.figures(), want)
	}
	// A copy has the SKUs of its original, which so far only the export has told of.
	step("products/create", With(product(7, 1, "copy-of-mug", "MUG"), Vars{"created_at": time.Now().Add(time.Minute)}), "mug:13:5200")
	step("products/update", product(1, 1, "beaker", "MUG"), "beaker:13:5200")
	step("products/update", product(7, 2, "copy-of-mug", "MUG"), "beaker:13:5200")

	Must(t, f.Catalog.SetHidden(t.Context(), f.shop.Shop, "test", []string{"beaker"}, true))
	step("products/update", product(1, 2, "cup", "CUP"), "cup*:13:5200")
	step("orders/create", order(2, 0, line(1, "CUP", 1, "4.00")), "cup*:14:5600")
	step("products/update", product(1, 3, "mug", "CUP"), "mug*:14:5600")

	// A new product takes the handle of one whose deletion is told late.
	step("products/create", product(8, 1, "pot", "POT"), "mug*:14:5600")
	step("products/create", product(9, 1, "pot", "POT-2"), "mug*:14:5600")
	step("orders/create", order(3, 0, line(9, "POT-2", 1, "9.00")), "mug*:14:5600 pot:1:900")
	step("products/delete", Vars{"id": 8}, "mug*:14:5600 pot:1:900")

	// A product that only the export and an order have told of is deleted.
	step("orders/create", order(4, 0, line(2, "TEA", 1, "2.00")), "mug*:14:5600 pot:1:900 tea:1:200")
	step("products/delete", Vars{"id": 2}, "mug*:14:5600 pot:1:900 tea*:1:200")
}

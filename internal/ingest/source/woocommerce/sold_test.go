package woocommerce_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestALineNeverCountsForAProductWhoseSKUIsItsID(t *testing.T) {
	f := setUp(t, woo.New())
	withSKU := func(id int64, sku string) {
		f.store.Put(woo.Products, woo.With(woo.Product(id, "Other", day), woo.Object{"sku": sku}))
	}
	variation := func(parent, id int64, units int) woo.Object {
		return woo.With(woo.Line(parent, units, "1.00"), woo.Object{"variation_id": id})
	}
	// The store hides the variations of 1004, and lists neither 1100 nor 1200.
	f.store.Put(woo.Products, woo.With(woo.Product(1004, "Shirt", day), woo.Object{"type": "variable", "status": "trash"}))
	f.store.Put(woo.Orders, woo.Order(2000, day, variation(1004, 1005, 7), variation(1004, 1006, 1), woo.Line(1100, 2, "1.00"), variation(1200, 1201, 3)))
	withSKU(100, "1005")
	withSKU(101, "1100")
	withSKU(102, "1200")
	const want = "1004:8:200 1100:2:100 1200:3:100"
	f.connect()
	Equal(t, f.figures(), want)

	withSKU(103, "1006")
	f.sync()
	Equal(t, f.figures(), want)

	f.importCatalog("ID,Type,SKU,Name,Regular price\n100,simple,1005,Other,1\n101,simple,1100,Other,1\n")
	Equal(t, f.figures(), want)
}

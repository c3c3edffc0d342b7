package woocommerce_test

import (
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestTheCatalogFollowsTheStoreAndAgreesWithItsExport(t *testing.T) {
	f := setUp(t, woo.New())
	for id, category := range [][2]any{{"Men", 0}, {"Women", 0}, {"Shoes", 1}, {"Shoes", 2}, {"Cups &amp; Mugs", 0}} {
		f.store.Put(woo.Categories, woo.Object{"id": id + 1, "name": category[0], "parent": category[1]})
	}
	in := func(id int) []woo.Object { return []woo.Object{{"id": id}} }
	f.store.Put(woo.Products,
		woo.With(woo.Product(11, "Boot", day), woo.Object{
			"type": "variable", "sku": "BOOT", "price": "80", "categories": in(3), "brands": []woo.Object{{"name": "Heel &amp; Toe"}},
			"tags": []woo.Object{{"name": "Winter"}}, "images": []woo.Object{{"src": "https://shop.example/boot.jpg"}},
		}),
		// Its SKU is another product's ID.
		woo.With(woo.Product(12, "Pump", day), woo.Object{"sku": "13", "categories": in(4), "catalog_visibility": "hidden"}),
		woo.With(woo.Product(13, "Tea &amp; Cup", day), woo.Object{"categories": in(5), "price": "", "permalink": "javascript:alert(1)"}))
	f.store.Put(woo.Variations, woo.With(woo.Variation(21, 11, "41", "BOOT-41"), woo.Object{"price": "80"}), woo.With(woo.Variation(22, 11, "42", "BOOT"), woo.Object{"price": "80"}))
	f.store.Put(woo.Orders, woo.Order(100, day, woo.With(woo.Line(11, 1, "80"), woo.Object{"variation_id": 21, "sku": "13"}), woo.Line(13, 2, "6")))
	f.connect()

	catalog := func() string {
		return f.shop.Select(`SELECT string_agg(concat_ws('|', p.id, p.name, parent.id, p.brand_id, CASE WHEN p.hidden THEN 'hidden' END,
			(SELECT string_agg(category_id, ',' ORDER BY position) FROM product_categories WHERE product_key = p.key)), '; ' ORDER BY p.id)
			FROM products p LEFT JOIN products parent ON parent.key = p.parent_key`)
	}
	const want = "11|Boot|Heel & Toe|Men,Men > Shoes; 12|Pump|hidden|Women,Women > Shoes; 13|Tea & Cup|Cups & Mugs; " +
		"21|Boot - 41|11; 22|Boot - 42|11; BOOT|Boot|11; BOOT-41|Boot - 41|11"
	Equal(t, []string{catalog(), f.figures()}, []string{want, "11:1:8000 13:2:600"})
	boot := func(fields string) string {
		return string(f.shop.Admin.Query(`{ product(id: "11") { `+fields+` } }`, nil).Data)
	}
	Equal(t, boot("price url imageUrl tags releasedAt available"), `{"product":{"price":"80.00","url":"https://shop.example/p/11",`+
		`"imageUrl":"https://shop.example/boot.jpg","tags":["Winter"],"releasedAt":"2026-03-02T10:00:00Z","available":true}}`)

	summary, err := f.Imports.Import(t.Context(), f.shop.Shop, importer.Request{Paths: []string{importer.Stdin}, Actor: "test", Stdin: strings.NewReader(
		"ID,Type,SKU,Name,Categories,Brands,Parent\n11,variable,BOOT,Boot,Men > Shoes,Heel & Toe,\n21,variation,BOOT-41,Boot - 41,,,BOOT\n")})
	Must(t, err)
	Must(t, summary.Files[0].Err)
	contains(t, catalog(), want)

	touch := func(id int64, fields woo.Object) {
		f.store.Change(woo.Products, id, woo.With(fields, woo.Object{"date_modified_gmt": woo.Stamp(f.Clock.Now())}))
		f.poll()
		f.poll()
	}
	f.Clock.Set(day.Add(time.Hour).Format(time.RFC3339))
	f.shop.Exec("UPDATE sources SET due_at = NULL")
	f.store.Delete(woo.Variations, 21)
	f.store.Change(woo.Variations, 22, woo.Object{"stock_status": "outofstock"})
	touch(11, woo.Object{"sku": "BOOT-2", "categories": []woo.Object{}})
	Equal(t, boot("available categories { id }"), `{"product":{"available":false,"categories":[]}}`)
	f.store.Delete(woo.Variations, 22)
	touch(11, woo.Object{"type": "simple"})
	Equal(t, boot("available"), `{"product":{"available":true}}`)
	Equal(t, f.figures(), "11:1:8000 13:2:600")

	hidden := func() string {
		return f.shop.Select("SELECT string_agg(id, ' ' ORDER BY id) FROM products WHERE hidden AND parent_key IS NULL")
	}
	touch(13, woo.Object{"status": "trash"})
	Equal(t, hidden(), "12 13")
	Must(t, f.Catalog.SetHidden(t.Context(), f.shop.Shop, "test", []string{"11"}, true))
	f.store.Change(woo.Products, 13, woo.Object{"status": "publish"})
	f.sync()
	Equal(t, hidden(), "11 12")
}

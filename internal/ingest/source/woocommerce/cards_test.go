package woocommerce_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

// prices returns a product's price, regular price and highest price.
func (f *fixture) prices(id int) string {
	r := f.shop.Admin.Query(`query($id: ID!) { p: product(id: $id) { price regularPrice maxPrice } }`, Vars{"id": id})
	return r.Text("p.price") + " " + r.Text("p.regularPrice") + " " + r.Text("p.maxPrice")
}

func (f *fixture) hidden() string {
	return f.shop.Select("SELECT coalesce(string_agg(id, ' ' ORDER BY id), '') FROM products WHERE hidden AND parent_key IS NULL")
}

func TestAPriceIsWhatAShopperSeesOrNone(t *testing.T) {
	store := stocked(1)
	store.TaxPercent = 19
	store.HidesSoldOut = true
	store.Change(woo.Products, 1, woo.Object{"price": "19.90", "regular_price": "30", "images": []woo.Object{{"src": "https://shop.example/a.jpg", "thumbnail": "https://shop.example/a-300.jpg"}}})
	store.Put(woo.Products, woo.Product(2, "Coat", day), woo.Product(5, "Hat", day),
		woo.With(woo.Product(3, "Sold out", day), woo.Object{"stock_status": "outofstock", "price": "10"}),
		woo.With(woo.Product(6, "Set", day), woo.Object{"type": "grouped", "price": "2", "regular_price": "10"}),
		woo.With(woo.Product(4, "On request", day), woo.Object{"price": ""}))
	store.Put(woo.Variations,
		woo.With(woo.Variation(21, 2, "S", ""), woo.Object{"price": "10"}), woo.With(woo.Variation(22, 2, "L", ""), woo.Object{"price": "8", "regular_price": "20"}),
		woo.With(woo.Variation(51, 5, "S", ""), woo.Object{"price": "10"}), woo.With(woo.Variation(52, 5, "L", ""), woo.Object{"price": "50", "stock_status": "outofstock"}))
	f := setUp(t, store)
	f.impatient(time.Minute)
	f.connect()
	const none = "<nil> <nil> <nil>"
	Equal(t, []string{f.prices(1), f.prices(2), f.prices(21), f.prices(3), f.prices(4), f.prices(5)},
		[]string{"23.68 35.70 <nil>", "9.52 23.80 11.90", "11.90 <nil> <nil>", "11.90 <nil> <nil>", none, "11.90 <nil> <nil>"})
	Equal(t, f.prices(6), "2.38 <nil> <nil>")
	Equal(t, f.shop.Admin.Query(`{ product(id: "1") { thumbnailUrl } }`, nil).Text("product.thumbnailUrl"), "https://shop.example/a-300.jpg")

	storeAPI := func(answer http.HandlerFunc) {
		store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			if !strings.Contains(r.URL.Path, "/wc/store/") {
				store.ServeHTTP(w, r)
				return
			}
			Equal(t, r.Header.Get("Authorization")+r.FormValue("oauth_consumer_key"), "")
			answer(w, r)
		})
	}
	// An outage is waited out for two turns, and then holds up no order.
	storeAPI(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	store.Put(woo.Orders, woo.Order(200, day, woo.Line(1, 1, "5.00")))
	f.askForPass(0)
	for range 2 {
		contains(t, f.turn(), "HTTP 502")
		Equal(t, f.prices(1), "23.68 35.70 <nil>")
	}
	f.work()
	Equal(t, []any{f.prices(1), f.prices(2), f.figures(), f.src.State}, []any{none, none, "1:2:1000", source.Live})
	contains(t, fmt.Sprint(f.src.Notices), "Some products have no price")

	storeAPI(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `[{"id": 1, "prices": {"price": "2100", "currency_code": "CHF", "currency_minor_unit": 2}}]`)
	})
	f.sync()
	Equal(t, f.prices(1), none)

	store.Intercept(nil)
	f.sync()
	Equal(t, []any{f.prices(1), len(f.src.Notices)}, []any{"23.68 35.70 <nil>", 0})
}

func TestWhatIsNotInTheStoresCatalogIsHidden(t *testing.T) {
	store := woo.New()
	for id, fields := range []woo.Object{{"catalog_visibility": "catalog"}, {"catalog_visibility": "search"}, {"post_password": "open-sesame"}, {"status": "future"}} {
		store.Put(woo.Products, woo.With(woo.Product(int64(id+1), "Mug", day), fields))
	}
	// A later change puts the scheduled product behind what polls read.
	store.Put(woo.Products, woo.Product(5, "Cup", day.Add(time.Hour)))
	f := setUp(t, store)
	f.connect()
	f.poll()
	f.poll()
	Equal(t, f.hidden(), "2 3 4")
	Equal(t, f.shop.TablesHolding("open-sesame"), nil)

	store.Change(woo.Products, 4, woo.Object{"status": "publish"})
	f.poll()
	f.poll()
	Equal(t, f.hidden(), "2 3")
}

func TestCategoriesInAPluginsOrderAreAllRead(t *testing.T) {
	store := stocked(1)
	store.SortsTerms = true
	for id := range int64(150) {
		store.Put(woo.Categories, woo.Object{"id": id + 1, "name": fmt.Sprint("C", id+1), "parent": 0})
	}
	// No page has 50.
	store.Change(woo.Categories, 7, woo.Object{"parent": 50})
	store.Change(woo.Products, 1, woo.Object{"categories": []woo.Object{{"id": 7, "name": "C7"}}})
	f := setUp(t, store)
	f.connect()
	Equal(t, f.shop.Select("SELECT count(*) FROM categories"), "150")
	Equal(t, f.shop.Storefront.Query(`{ category(id: "woocommerce:7") { url parent { name } } }`, nil).Text("category"), "map[parent:map[name:C50] url:https://shop.example/c/7]")
}

package shopify_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAProductIsInStockUntilEveryVariantIsKnownToBeSoldOut(t *testing.T) {
	f := setUp(t)
	available := func() any {
		return f.shop.Admin.Query(`{ product(id: "mug") { available } }`, nil).Get("product.available")
	}
	empty := func(id int) Vars {
		return Vars{"id": id, "price": "4.00", "inventory_quantity": 0, "inventory_policy": "deny"}
	}
	sell := func(minute, variant int, tracker any) any {
		f.send("orders/create", order(minute, minute, With(line(1, "MUG", 1, "4.00"), Vars{"variant_id": variant, "variant_inventory_management": tracker})))
		return available()
	}
	// The first line comes before its product.
	sell(1, 11, "shopify")
	f.send("products/create", With(product(1, 0, "mug"), Vars{"variants": []Vars{empty(11), empty(12)}}))
	Equal(t, available(), true)
	Equal(t, []any{sell(5, 12, nil), sell(3, 12, "shopify"), sell(8, 12, nil), sell(7, 12, "shopify"), sell(9, 12, "shopify")}, []any{true, true, true, true, false})

	hundred := slices.Repeat([]Vars{empty(11)}, 100)
	for minute, c := range []struct {
		all  int
		want bool
	}{{100, false}, {101, true}} {
		f.send("products/update", With(product(1, 10+minute, "mug"), Vars{"variants": hundred, "variant_gids": make([]Vars, c.all)}))
		Equal[any](t, available(), c.want)
	}
}

func TestAProductsCard(t *testing.T) {
	f := setUp(t)
	f.shop.Admin.Query(`mutation($secret: String!) { sourceConnect(input: {platform: SHOPIFY, webhookSecret: $secret, url: "https://mugs.example"}) { source { id } } }`, Vars{"secret": secret})
	f.send("products/create", With(product(1, 0, "mug"), Vars{
		"product_type": "Cups & Mugs", "image": Vars{"src": "https://cdn.shopify.com/s/mug.jpg?v=7"},
		"variants": []Vars{{"price": "6.00", "compare_at_price": "9.00"}, {"price": "4.50", "compare_at_price": "5.00"}, {"price": "5.00"}},
	}))
	Equal(t, f.shop.Admin.Query(`{ product(id: "mug") { price regularPrice maxPrice thumbnailUrl categories { url } } }`, nil).Text("product"),
		"map[categories:[map[url:https://mugs.example/collections/types?q=Cups+%26+Mugs]] maxPrice:6.00 price:4.50 regularPrice:5.00 thumbnailUrl:https://cdn.shopify.com/s/mug.jpg?v=7&width=400]")
}

func TestOrdersOfOneNameAllCountOnTheDayThatTheyWereProcessed(t *testing.T) {
	f := setUp(t)
	f.send("orders/create", order(1, 0, line(1, "MUG", 1, "4.00")))
	f.send("orders/create", With(order(2, 0, line(1, "MUG", 10, "4.00")), Vars{"name": "#1"}))
	f.send("orders/create", With(order(3, 0, line(1, "MUG", 100, "4.00")), Vars{
		"processed_at": "2024-05-01T12:00:00Z", "refunds": []Vars{With(refund(51, 3, 1, 30, 120, 0), Vars{"processed_at": "2024-05-09T12:00:00Z"})},
	}))
	days := func() string {
		return f.shop.Select("SELECT string_agg(day || ':' || units, ' ' ORDER BY day) FROM product_metrics")
	}
	Equal(t, days(), "2024-05-01:100 2024-05-09:-30 2025-03-03:11")
	f.send("orders/delete", Vars{"id": order(2, 0)["id"]})
	Equal(t, days(), "2024-05-01:100 2024-05-09:-30 2025-03-03:1")
}

func TestSendTestChangesNothing(t *testing.T) {
	f := setUp(t)
	f.importFile(ordersExport)
	const sampleOrder, sampleProduct = 820982911946154508, 788032119674292922
	f.send("orders/create", With(order(1, 0), Vars{"id": sampleOrder, "test": true}))
	f.send("products/create", product(sampleProduct, 0, "example-t-shirt"))
	body, err := json.Marshal(With(order(1, 0), Vars{"test": true}))
	Must(t, err)
	Equal(t, f.post("orders/create", sign(secret, string(body)), string(body), "X-Shopify-Test", "true"), http.StatusOK)
	f.work()
	Equal(t, []string{f.figures(), f.shop.Select("SELECT count(*) FROM products")}, []string{"MUG:13:5200", "1"})

	// An earlier release took the samples in.
	const stored = `INSERT INTO source_inbox (source_id, kind, number, payload) SELECT id, $1, $2, $3::jsonb || '{"stamp": {"updated": "2025-03-03T10:00:00Z", "versions": ["a"]}}' FROM sources`
	f.shop.Exec(stored, "ORDER", sampleOrder, `{"name": "#1", "test": true, "created": "2025-03-03T10:00:00Z", "lines": []}`)
	f.shop.Exec(stored, "PRODUCT", sampleProduct, `{"handle": "example-t-shirt"}`)
	f.work()
	Equal(t, []string{f.figures(), f.shop.Select("SELECT string_agg(id, ' ') FROM products WHERE NOT hidden AND parent_key IS NULL")}, []string{"MUG:13:5200", "MUG"})
}

func TestTheStateFollowsTheWebhooks(t *testing.T) {
	f := setUp(t)
	want := func(state, lastError string) {
		t.Helper()
		r := f.shop.Admin.Query(`{ sources { state lastError } }`, nil)
		if r.Text("sources.0.state") != state || !strings.Contains(r.Text("sources.0.lastError"), lastError) {
			t.Errorf("the source is %s, and should be %s with the error %q", r.Text("sources.0"), state, lastError)
		}
	}
	want("WAITING", "<nil>")
	f.send("orders/create", order(1, 0, line(1, "MUG", 1, "4.00")))
	f.post("orders/create", "", "{}")
	want("LIVE", "<nil>")

	f.post("orders/create", sign("rotated", "{}"), "{}")
	want("FAILING", "signature")
	f.shop.Admin.Query(`mutation($id: ID!) { sourceSync(id: $id) { userErrors { code } } }`, Vars{"id": f.id})
	f.work()
	want("FAILING", "signature")
	f.shop.Admin.Query(`mutation { sourceConnect(input: {platform: SHOPIFY, webhookSecret: "rotated"}) { source { id } } }`, nil)
	want("WAITING", "signature")
	f.post("orders/create", sign("rotated", "<order/>"), "<order/>")
	want("FAILING", "not JSON")
	f.post("orders/create", sign("rotated", "{}"), "{}", "X-Shopify-Test", "true")
	want("LIVE", "not JSON")
	f.Clock.Advance(25 * time.Hour)
	want("QUIET", "not JSON")
}

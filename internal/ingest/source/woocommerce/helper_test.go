package woocommerce_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

const webhookSecret = "test-secret"

// day is when the fake stores' trade takes place.
var day = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)

// fixture is a shop and a store. No worker runs, so the test takes every turn itself.
type fixture struct {
	*Env
	t     *testing.T
	shop  *Shop
	store *woo.Store
	url   string
	src   *source.Source
}

func setUp(t *testing.T, store *woo.Store, settings ...string) *fixture {
	t.Parallel()
	env := NewPart(t, app.API, append(settings, "SHELFRANK_WEBHOOK_ALLOW_CIDRS=127.0.0.1", "SHELFRANK_SOURCE_RETRY_DELAYS=0s")...)
	server := httptest.NewServer(store)
	t.Cleanup(server.Close)
	return &fixture{Env: env, t: t, store: store, url: server.URL, shop: env.ShopWith(shop.Spec{Slug: "de", TimeZone: store.Zone, Currency: store.Currency})}
}

// stocked returns a store with a mug, 1, and so many orders of one mug for 5.00, from 100 on and all in the same second.
func stocked(orders int64) *woo.Store {
	store := woo.New()
	store.Put(woo.Products, woo.Product(1, "Mug", day))
	for id := range orders {
		store.Put(woo.Orders, woo.Order(100+id, day, woo.Line(1, 1, "5.00")))
	}
	return store
}

// begin connects the store, and reads nothing yet.
func (f *fixture) begin() {
	f.t.Helper()
	store, err := f.Stores.Probe(f.t.Context(), source.Input{Platform: source.WooCommerce, URL: f.url, Key: woo.Key, Secret: woo.Secret, WebhookSecret: webhookSecret})
	Must(f.t, err)
	f.src, err = f.Stores.Connect(f.t.Context(), f.shop.Shop, "test", store)
	Must(f.t, err)
}

func (f *fixture) connect() {
	f.t.Helper()
	f.begin()
	f.work()
}

// turn does what is due, and returns the store's failure, or "".
func (f *fixture) turn() string {
	f.t.Helper()
	out, err := f.Stores.Work(f.t.Context(), f.shop.Shop, f.src.ID)
	Must(f.t, err)
	f.src, err = f.Stores.Get(f.t.Context(), f.shop.Shop, f.src.ID)
	Must(f.t, err)
	if out.Failure != nil {
		return out.Failure.Message
	}
	return ""
}

func (f *fixture) work() {
	f.t.Helper()
	Equal(f.t, f.turn(), "")
}

func (f *fixture) poll() {
	f.t.Helper()
	f.Clock.Advance(time.Minute)
	f.work()
}

func (f *fixture) askForPass(acceptDeletions int32) {
	f.t.Helper()
	_, err := f.Stores.Sync(f.t.Context(), f.shop.Shop, "test", f.src.ID, acceptDeletions)
	Must(f.t, err)
}

func (f *fixture) sync() {
	f.t.Helper()
	f.askForPass(0)
	f.work()
}

// figures returns each listed product's net units and revenue in minor units, as "1:2:1000 7:1:350".
func (f *fixture) figures() string {
	return f.shop.Select(`SELECT string_agg(concat_ws(':', id, units, revenue), ' ' ORDER BY id) FROM (
		SELECT listed.id, sum(m.units) AS units, sum(m.revenue) AS revenue FROM product_metrics m JOIN products p ON p.key = m.product_key
		JOIN products listed ON listed.key = coalesce(p.parent_key, p.key) GROUP BY 1) sums WHERE units <> 0 OR revenue <> 0`)
}

func (f *fixture) aside() string {
	return f.shop.Admin.Query(`query($id: ID!) { sourceSetAside(id: $id) { nodes { name } } }`, Vars{"id": f.src.ID}).Text("sourceSetAside.nodes.*.name")
}

// post sends a webhook, and returns the status of the answer.
func (f *fixture) post(topic, signature, body string) int {
	f.t.Helper()
	request, err := http.NewRequestWithContext(f.t.Context(), http.MethodPost, f.URL+"/sources/de/woocommerce", strings.NewReader(body))
	Must(f.t, err)
	request.Header.Set("X-WC-Webhook-Topic", topic)
	request.Header.Set("X-WC-Webhook-Signature", signature)
	response, err := http.DefaultClient.Do(request)
	Must(f.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q lacks %q", got, want)
	}
}

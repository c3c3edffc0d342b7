package shopify_test

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const secret = "what-the-store-signs-with"

func sign(secret, body string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

func headersOf(topic, signature string) map[string]string {
	return map[string]string{
		"X-Shopify-Topic": topic, "X-Shopify-Hmac-Sha256": signature, "X-Shopify-Shop-Domain": "mugs.myshopify.com",
		"X-Shopify-API-Version": "2025-01", "X-Shopify-Webhook-Id": rand.Text(), "X-Shopify-Event-Id": rand.Text(),
	}
}

// fixture is a shop with a Shopify source. No worker runs, so the test takes every turn itself.
type fixture struct {
	*Env
	t    *testing.T
	shop *Shop
	id   int64
}

func setUp(t *testing.T) *fixture {
	t.Parallel()
	return connect(t, NewPart(t, app.API), "us")
}

func connect(t *testing.T, env *Env, slug string) *fixture {
	f := &fixture{Env: env, t: t, shop: env.Shop(slug)}
	r := f.shop.Admin.Query(`mutation($secret: String!) { sourceConnect(input: {platform: SHOPIFY, webhookSecret: $secret}) { source { id } } }`, Vars{"secret": secret})
	_, err := fmt.Sscan(r.Text("sourceConnect.source.id"), &f.id)
	Must(t, err)
	return f
}

type webhook struct {
	topic string
	body  Vars
}

// post sends a webhook. more holds further headers, as names and values in turn.
func (f *fixture) post(topic, signature, body string, more ...string) int {
	f.t.Helper()
	request, err := http.NewRequestWithContext(f.t.Context(), http.MethodPost, f.URL+"/sources/"+f.shop.Slug+"/shopify", strings.NewReader(body))
	Must(f.t, err)
	for name, value := range headersOf(topic, signature) {
		request.Header.Set(name, value)
	}
	for header := range slices.Chunk(more, 2) {
		request.Header.Set(header[0], header[1])
	}
	response, err := http.DefaultClient.Do(request)
	Must(f.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func (f *fixture) deliver(w webhook) {
	f.t.Helper()
	body, err := json.Marshal(w.body)
	Must(f.t, err)
	Equal(f.t, f.post(w.topic, sign(secret, string(body)), string(body)), http.StatusOK)
}

func (f *fixture) work() {
	f.t.Helper()
	_, err := f.Stores.Work(f.t.Context(), f.shop.Shop, f.id)
	Must(f.t, err)
}

// send delivers a webhook and applies it.
func (f *fixture) send(topic string, body Vars) {
	f.t.Helper()
	f.deliver(webhook{topic, body})
	f.work()
}

func (f *fixture) importFile(content string) {
	f.t.Helper()
	summary, err := f.Imports.Import(f.t.Context(), f.shop.Shop, importer.Request{Paths: []string{importer.Stdin}, Stdin: strings.NewReader(content), Actor: "test"})
	Must(f.t, err)
	Must(f.t, summary.Files[0].Err)
}

// figures returns each listed product's net units and revenue in minor units, as "mug:2:1000 tea:1:350". A hidden one has a star.
func (f *fixture) figures() string {
	return f.shop.Select(`SELECT string_agg(concat_ws(':', id || CASE WHEN hidden THEN '*' ELSE '' END, units, revenue), ' ' ORDER BY id) FROM (
		SELECT listed.id, listed.hidden, sum(m.units) AS units, sum(m.revenue) AS revenue FROM product_metrics m JOIN products p ON p.key = m.product_key
		JOIN products listed ON listed.key = coalesce(p.parent_key, p.key) GROUP BY 1, 2) sums WHERE units <> 0 OR revenue <> 0`)
}

// at returns a time on 3 March 2025, in a store five hours behind UTC.
func at(minute int) string { return fmt.Sprintf("2025-03-03T05:%02d:00-05:00", minute) }

// order returns the body of an order that was placed at minute 0.
func order(number, minute int, lines ...Vars) Vars {
	address := Vars{"name": "Quirinella Zumwalde", "address1": "7 Larchmont Mews", "country_code": "CA"}
	return Vars{
		"id": 820982911946150000 + number, "name": fmt.Sprint("#", number), "created_at": at(0), "updated_at": at(minute), "currency": "USD",
		"financial_status": "paid", "email": "quirinella@buyer.example", "customer": Vars{"id": 115310627314723954, "last_name": "Zumwalde"},
		"billing_address": address, "line_items": append([]Vars{}, lines...),
	}
}

// line returns a line of the product with the same ID as its own.
func line(id int, sku string, quantity int, price string) Vars {
	return Vars{
		"id": id, "product_id": id, "sku": sku, "name": "Some " + sku, "quantity": quantity, "price": price, "requires_shipping": true,
		"properties": []Vars{{"name": "Engraving", "value": "For Quirinella"}},
	}
}

func refund(id, number, line, quantity int, subtotal, tax float64) Vars {
	return Vars{"id": id, "order_id": 820982911946150000 + number, "created_at": at(30), "note": "Zumwalde phoned",
		"refund_line_items": []Vars{{"line_item_id": line, "quantity": quantity, "subtotal": subtotal, "total_tax": tax}}}
}

func product(id, minute int, handle string, skus ...string) Vars {
	var variants []Vars
	for _, sku := range skus {
		variants = append(variants, Vars{"sku": sku, "title": sku + " size", "price": "4.00", "inventory_quantity": 3})
	}
	return Vars{"id": id, "handle": handle, "title": "The " + handle, "status": "active", "created_at": at(0), "updated_at": at(minute), "variants": variants}
}

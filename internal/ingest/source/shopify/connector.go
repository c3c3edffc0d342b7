// Package shopify translates a Shopify store. Its signed webhooks are the truth: each carries a whole order or
// product, and they come repeatedly and in any order. The store is never asked for anything.
package shopify

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Connector implements source.Connector.
type Connector struct{}

// Topics implements source.Connector.
func (Connector) Topics() []source.Topic {
	return []source.Topic{
		{Name: "orders/create", Label: "Order creation"},
		{Name: "orders/updated", Label: "Order update"},
		{Name: "orders/cancelled", Label: "Order cancellation"},
		{Name: "orders/delete", Label: "Order deletion"},
		{Name: "refunds/create", Label: "Refund create"},
		{Name: "products/create", Label: "Product creation"},
		{Name: "products/update", Label: "Product update"},
		{Name: "products/delete", Label: "Product deletion"},
	}
}

// Probe implements source.Connector. The address is optional, and only makes products' links.
func (Connector) Probe(_ context.Context, in source.Input) (store *source.Store, err error) {
	if in.WebhookSecret == "" {
		return nil, source.Misconfigured("webhookSecret", "the webhook secret is missing. Shopify's admin shows it under Settings > Notifications > Webhooks")
	}
	store = &source.Store{Platform: source.Shopify, Credentials: source.Credentials{WebhookSecret: in.WebhookSecret}}
	if in.URL != "" {
		store.URL, err = source.SiteAddress(in.URL)
	}
	return store, err
}

// Receive implements source.Connector. It keeps only the fields that are needed, so nothing else of a customer is ever stored.
func (Connector) Receive(sh *shop.Shop, secret string, header http.Header, body []byte) (*source.Delivery, error) {
	if err := source.CheckSignature(secret, header.Get("X-Shopify-Hmac-Sha256"), body); err != nil {
		return nil, err
	}
	if !json.Valid(body) {
		return nil, fault.New(fault.Invalid, "", "The body is not JSON. Choose JSON as the webhook's format.")
	}
	item := gjson.ParseBytes(body)
	d := &source.Delivery{Kind: source.OrderKind, Number: item.Get("id").Int()}
	var news any
	switch topic := header.Get("X-Shopify-Topic"); topic {
	case "orders/create", "orders/updated", "orders/cancelled", "orders/paid", "orders/fulfilled", "orders/partially_fulfilled":
		news = readOrder(sh, item, stampOf(item, header))
	case "refunds/create":
		d.Number = item.Get("order_id").Int()
		news = orderState{Refunds: []refund{readRefund(item)}}
	case "products/create", "products/update":
		d.Kind = source.ProductKind
		news = readProduct(item, stampOf(item, header), header.Get("X-Shopify-Shop-Domain"))
	case "orders/delete":
		news = orderState{Deleted: true}
	case "products/delete":
		d.Kind = source.ProductKind
		news = productState{Deleted: true}
	}
	if news == nil || d.Number <= 0 || isSample(d.Number) || strings.EqualFold(header.Get("X-Shopify-Test"), "true") {
		return nil, nil
	}
	var err error
	d.Payload, err = json.Marshal(news)
	return d, err
}

// isSample reports whether a number is that of the order or the product that "Send test" makes up in every store. They
// are compared as floats, since tools written in JavaScript round them.
func isSample(number int64) bool {
	const sampleOrder, sampleProduct = 820982911946154508, 788032119674292922
	return float64(number) == sampleOrder || float64(number) == sampleProduct
}

// batch is how many webhooks are applied at once.
const batch = 200

// Work implements source.Connector.
func (Connector) Work(ctx context.Context, t *source.Turn) (err error) {
	for more := true; more && err == nil && !t.Over(); {
		more, err = t.Drain(ctx, batch, func(deliveries []source.Delivery) error {
			if err := applyProducts(ctx, t, deliveries); err != nil {
				return err
			}
			return applyOrders(ctx, t, deliveries)
		})
	}
	return err
}

// Leave implements source.Connector. The store's webhooks were made by hand, and are deleted by hand.
func (Connector) Leave(context.Context, *source.Source, source.Credentials) error { return nil }

// fold applies the deliveries of one kind to the stored states of their orders or products. It returns the new states
// by number, and the numbers in the order of their first delivery.
func fold[T any](ctx context.Context, t *source.Turn, kind source.Kind, deliveries []source.Delivery, take func(state *T, news T)) (map[int64]T, []int64, error) {
	var numbers []int64
	listed := map[int64]bool{}
	for _, d := range deliveries {
		if d.Kind == kind && !listed[d.Number] {
			numbers = append(numbers, d.Number)
			listed[d.Number] = true
		}
	}
	if numbers == nil {
		return nil, nil, nil
	}
	states, err := source.Notes[T](ctx, t, kind, numbers)
	if err != nil {
		return nil, nil, err
	}
	for _, d := range deliveries {
		if d.Kind != kind || d.Payload == nil {
			continue
		}
		var news T
		if err := json.Unmarshal(d.Payload, &news); err != nil {
			return nil, nil, err
		}
		state := states[d.Number]
		take(&state, news)
		states[d.Number] = state
	}
	return states, numbers, nil
}

package woocommerce_test

import (
	"testing"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestAWebhookOnlySaysWhatToFetch(t *testing.T) {
	f := setUp(t, stocked(2))
	Equal(t, f.post("order.updated", "", "{}"), 404)
	f.connect()
	signed := func(topic, body string) int { return f.post(topic, woo.Sign(webhookSecret, body), body) }

	const body = `{"id": 200, "status": "failed", "billing": {"last_name": "Zumwalde"}}`
	f.store.Put(woo.Orders, woo.Order(200, day.Add(-time.Hour), woo.Line(1, 4, "20.00")))
	Equal(t, []int{f.post("", "", "webhook_id=3"), f.post("order.updated", "", body), f.post("order.updated", woo.Sign("other", body), body)}, []int{200, 401, 401})
	f.work()
	Equal(t, f.figures(), "1:2:1000")

	// The topic is not signed, and the older storage sends an order's ID as a product's.
	Equal(t, []int{signed("order.updated", body), signed("order.deleted", `{"id": 100}`), signed("product.deleted", `{"id": 101}`), signed("coupon.created", body)},
		[]int{200, 200, 200, 200})
	Equal(t, f.shop.TablesHolding("Zumwalde"), nil)
	f.work()
	Equal(t, f.figures()+f.aside(), "1:6:3000[]")

	f.store.Delete(woo.Orders, 100)
	Equal(t, signed("order.deleted", `{"id": 100}`), 200)
	f.work()
	Equal(t, f.figures(), "1:5:2500")
}

func TestWebhooksAreMadeMendedAndDeletedIfTheKeyMay(t *testing.T) {
	f := setUp(t, stocked(1), "SHELFRANK_PUBLIC_URL=https://rank.example")
	f.connect()
	Equal(t, []any{f.figures(), f.src.WebhooksActive, f.store.Count(woo.Webhooks)}, []any{"1:1:500", false, 0})

	f.store.Writable = true
	f.store.Put(woo.Webhooks, woo.Object{"id": 1, "name": "ERP", "topic": "order.created", "status": "disabled", "delivery_url": "https://erp.example"})
	f.sync()
	f.store.Change(woo.Webhooks, 3, woo.Object{"status": "disabled"})
	f.sync()
	Equal(t, []any{f.src.WebhooksActive, f.store.Count(woo.Webhooks), f.store.Get(woo.Webhooks, 1)["status"]}, []any{true, 9, "disabled"})
	Equal(t, f.store.Get(woo.Webhooks, 3), woo.Object{
		"id": 3.0, "name": "shelfrank", "topic": "order.updated", "status": "active", "secret": webhookSecret, "delivery_url": "https://rank.example/sources/de/woocommerce",
	})
	Must(t, f.Stores.Remove(t.Context(), f.shop.Shop, "test", f.src.ID))
	Equal(t, f.store.Count(woo.Webhooks), 1)
}

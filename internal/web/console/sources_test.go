package console_test

import (
	"net/http/httptest"
	"testing"

	"github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

// store returns a WooCommerce store with 12 orders of mugs, one order with no currency, a quote in francs, and its address.
func (f *fixture) store() (*woostore.Store, string) {
	store, yesterday := woostore.New(), f.env.Clock.Now().AddDate(0, 0, -1)
	store.Put(woostore.Products, woostore.Product(1, "Enamel mug", yesterday))
	for id := range int64(13) {
		store.Put(woostore.Orders, woostore.Order(100+id, yesterday, woostore.Line(1, 1, "5.00")))
	}
	store.Change(woostore.Orders, 112, woostore.Object{"currency": ""})
	store.Put(woostore.Orders, woostore.With(woostore.Order(113, yesterday, woostore.Line(1, 10, "45.00")), woostore.Object{"status": "quote", "currency": "CHF", "date_paid_gmt": nil}))
	server := httptest.NewServer(store)
	f.t.Cleanup(server.Close)
	return store, server.URL
}

func TestConnectingAStoreFromTheFirstScreen(t *testing.T) {
	f := setUpWithWorkers(t)
	store, address := f.store()
	f.signIn(f.shop.Admin)
	f.press("Connect a store", "Connect WooCommerce")
	f.enter("Store address", address)
	f.enter("Consumer key", woostore.Key)
	f.enter("Consumer secret", "cs_wrong")
	f.press("Connect")
	f.read("refused the key or its secret")
	f.inspect("source-refused")
	f.enter("Consumer secret", woostore.Secret)
	f.press("Connect")
	f.see("h2 .badge", "Live")

	// A poll leaves the help open, with the focus and the selection in it.
	f.use("summary", "Make it quicker with webhooks", "(e) => e.click()")
	f.run(`window.help = document.querySelector("details"), help.querySelector("pre").focus(), getSelection().selectAllChildren(help.querySelector("pre"))`)
	f.shop.Exec("UPDATE sources SET last_error = 'it was away'")
	f.read("The last error: it was away.")
	f.await(`[help.isConnected, document.querySelector("details").open, document.activeElement.tagName, String(getSelection()).endsWith("/uk/woocommerce")]`,
		"false,true,PRE,true")

	f.press("See what was set aside")
	f.see("[data-title=What]", "Order 112")
	f.press("Retry order 112")
	f.read("A retry failed on")
	f.inspect("source-aside")
	store.Change(woostore.Orders, 112, woostore.Object{"currency": "USD"})
	f.press("Retry order 112")
	f.read("Nothing is set aside.")

	f.open("/sources")
	f.press("Order statuses")
	f.read("A sale, if it was paid or completed")
	f.inspect("source-statuses")
	f.press("Change Quote")
	f.choose("Count as", "PLACED")
	f.press("Save")
	f.see("td .badge", "Set")
	f.press("Change Quote")
	f.await(`document.querySelector("dialog form") !== null`, "true")
	f.mutate(`sourceStatusSet(id: 1, status: "quote", countsAs: VOID)`)
	f.press("Save")
	f.see(conflict, "They now count as: Nothing.")
	f.press("Save anyway")
	f.see("dialog, td span:has(.badge)", "A sale Set")
	f.open("/sources")
	f.read("45.00 CHF in 1 order")

	store.Delete(woostore.Orders, 100, 101, 102, 103, 104, 105, 106, 107)
	f.open("/sources")
	f.press("Connect Shopify")
	f.enter("Webhook secret", "hush")
	f.mutate(`sourceConnect(input: {platform: SHOPIFY, webhookSecret: "first"})`)
	f.press("Connect")
	f.see(conflict, "Shopify has been connected. These credentials would replace its own.")
	f.press("Connect anyway")
	f.read("/shopify")
	f.press("Sync now")
	f.see("h2 .badge", "Needs confirmation", "Waiting")
	f.inspect("sources-connected")
	f.press("They were deleted on purpose", "Take them off")
	f.see("h2 .badge", "Live", "Waiting")
	f.press("Remove WooCommerce", "Remove")
	f.see("h2 .badge", "Waiting")
	if units := f.shop.Select("SELECT sum(units) FROM product_metrics"); units != "15" {
		t.Errorf("%s units count, not the 15 that the store still has", units)
	}
}

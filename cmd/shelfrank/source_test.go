package main

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestConnectingAndSyncingNeedNoServer(t *testing.T) {
	store, yesterday := woostore.New(), time.Now().AddDate(0, 0, -1)
	store.Zone, store.WeekStart = "America/Chicago", "0"
	store.Put(woostore.Products, woostore.Product(1, "Mug", yesterday))
	for id := range int64(7) {
		store.Put(woostore.Orders, woostore.Order(100+id, yesterday, woostore.Line(1, 1, "5.00")))
	}
	store.Change(woostore.Orders, 106, woostore.Object{"currency": "?"})
	store.Put(woostore.Orders, woostore.With(woostore.Order(107, yesterday, woostore.Line(1, 9, "45.00")), woostore.Object{"status": "quote", "date_paid_gmt": nil, "currency": "CHF"}))
	server := httptest.NewServer(store)
	defer server.Close()
	t.Setenv("SHELFRANK_DATABASE_URL", testenv.Database(t))
	t.Setenv("SHELFRANK_DATA_DIR", t.TempDir())
	t.Setenv("SHELFRANK_WEBHOOK_ALLOW_CIDRS", "127.0.0.1")
	t.Setenv("SHELFRANK_LOG_LEVEL", "debug")
	t.Setenv("WOOCOMMERCE_KEY", woostore.Key)

	step := func(input, args, want string) {
		t.Helper()
		stdout, stderr := runWithInput(t, input, strings.Fields(args)...)
		all := stdout + " " + stderr
		if !strings.Contains(all, want) || strings.Contains(all, "failed:") != strings.Contains(want, "failed:") {
			t.Fatalf("%s\nstdout: %q\nstderr: %q", args, stdout, stderr)
		}
		for _, private := range []string{woostore.Key, woostore.Secret, "hush", "Zumwalde", "Larchmont", "buyer.example"} {
			if strings.Contains(all, private) {
				t.Errorf("%s printed or logged %s", args, private)
			}
		}
	}
	connect := "connect woocommerce --shop us --url " + server.URL
	step("", connect, "failed: WOOCOMMERCE_SECRET is missing")
	step("cs_wrong\n", connect, "failed: the store refused the key")
	step("", "source sync --shop us", `failed: there is no shop "us"`)
	step(woostore.Secret+"\n", connect, "Created the shop us: America/Chicago, USD, weeks from Sunday.")
	step("", "shelf list --shop us", "Often bought together")
	// Only a shop with no shelves is given any.
	step("", "shelf delete trending --shop us", "Deleted")
	step(woostore.Secret+"\n", connect, "Connected the shop us")
	step("", "shelf show trending --shop us", "failed:")
	step("", "top --shop us --format csv", ",6,30.00")
	step("", "source list", `set aside: order 106 "?" is not a currency`)
	step("", "source statuses", "quote Quote 1 sale if paid")
	step("", "source statuses --set quote=maybe", "failed: --set quote=maybe")
	step("", "source statuses --set quote=sale", "Revenue leaves out 45.00 CHF of 1 order")
	step("", "source statuses --set quote=nothing", "quote Quote 1 nothing, as set")

	store.Delete(woostore.Orders, 100, 101, 102, 103)
	step("", "source sync --shop us", "failed: the store no longer lists 4 orders")
	step("", "source sync --shop us --accept-deletions 4", "up to date")
	store.Change(woostore.Orders, 106, woostore.Object{"currency": "USD"})
	step("", "source retry --shop us", "Trying again 1 item")
	step("", "top --shop us --format csv", ",3,15.00")

	step("hush\n", "connect shopify --shop us", "orders/delete http://127.0.0.1:8080/sources/us/shopify")
	step("", "source remove --shop us", "failed: shop us has two sources")
	step("", "source remove --shop us woocommerce", "Disconnected woocommerce")
	step("", "source sync --shop us", "Every webhook from shopify is applied")
}

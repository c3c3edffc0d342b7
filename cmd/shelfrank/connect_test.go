package main

import (
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestNoWebhookIsMadeThatCannotBeDelivered(t *testing.T) {
	s := sharing(t).Shop("uk")
	store := woostore.New()
	store.Writable = true
	server := httptest.NewServer(store)
	defer server.Close()
	t.Setenv("SHELFRANK_WEBHOOK_ALLOW_CIDRS", "127.0.0.1")
	t.Setenv("WOOCOMMERCE_KEY", woostore.Key)
	t.Setenv("WOOCOMMERCE_SECRET", woostore.Secret)
	t.Setenv("SHOPIFY_WEBHOOK_SECRET", "secret")
	connect := "connect woocommerce --url " + server.URL

	t.Setenv("SHELFRANK_PUBLIC_URL", "http://127.0.0.1:8080")
	says(t, connect, "", "No webhooks were made, since a store cannot post to http://127.0.0.1:8080")
	Equal(t, store.Count(woostore.Webhooks), 0)

	t.Setenv("SHELFRANK_PUBLIC_URL", "https://rank.example")
	says(t, connect, "", "webhooks that post each change to https://rank.example/sources/uk/woocommerce")
	Equal(t, store.Count(woostore.Webhooks), 8)

	t.Setenv("SHELFRANK_PUBLIC_URL", "https://localhost")
	says(t, "source sync", "", "up to date")
	Equal(t, s.Select("SELECT webhooks_active FROM sources"), "false")
	_, notices := runWithInput(t, "", "connect", "shopify")
	Equal(t, strings.Contains(notices, "Shopify posts only to a public https address"), true)
}

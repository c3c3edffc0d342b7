package source_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

func TestWhereAStoreCanPost(t *testing.T) {
	type platforms struct{ wooCommerce, shopify bool }
	for base, want := range map[string]platforms{
		"https://rank.shop.example":      {true, true},
		"https://rank.shop.example./a":   {true, true},
		"https://8.8.8.8":                {true, true},
		"http://rank.shop.example:8080":  {true, false},
		"https://rank.shop.example:8443": {false, true},
		"http://127.0.0.1:8080":          {},
		"https://[::1]":                  {},
		"https://0.0.0.0":                {},
		"https://192.168.1.20":           {},
		"https://LocalHost":              {},
		"https://rank.localhost.":        {},
		"https://shelfrank":              {},
		"https://host.docker.internal":   {},
		"https://nas.local":              {},
	} {
		reaches := func(p source.Platform) bool {
			return (&source.Source{Platform: p, WebhookURL: base + "/sources/uk/x"}).WebhookReachable()
		}
		if got := (platforms{reaches(source.WooCommerce), reaches(source.Shopify)}); got != want {
			t.Errorf("%s: %+v, want %+v", base, got, want)
		}
	}
}

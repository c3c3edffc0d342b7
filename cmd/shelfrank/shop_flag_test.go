package main

import (
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// shopOfNewKey returns the shop that key create chooses with no flag.
func shopOfNewKey(t *testing.T) string {
	t.Helper()
	key, _ := runWithInput(t, "", "key", "create", "--role", "admin")
	return shop.SlugOf(key)
}

const catalogFile = "id,name\nmug,Mug\n"

func TestWithNoFlagTheShopIsTheOnlyOneOrTheDefault(t *testing.T) {
	env := sharing(t)
	uk := env.Shop("uk")
	Equal(t, shopOfNewKey(t), "uk")
	says(t, "source sync", "", "failed: shop uk has no source")
	_, notices := runWithInput(t, catalogFile, "import", "--dry-run", "-")
	Equal(t, strings.Contains(notices, "no shop"), false)
	runWithInput(t, catalogFile, "import", "-")
	Equal(t, uk.Select("SELECT name FROM products"), "Mug")

	env.Shop("de")
	t.Setenv("SHOPIFY_WEBHOOK_SECRET", "secret")
	t.Setenv("WOOCOMMERCE_KEY", "ck_key")
	t.Setenv("WOOCOMMERCE_SECRET", "cs_secret")
	for _, command := range []string{
		"key create --role admin", "top", "source sync", "import -", "import --dry-run -", "connect shopify", "connect woocommerce --url " + env.URL,
	} {
		says(t, command, "", "failed: there are 2 shops, and none is named default: name one with --shop")
	}
	Equal(t, uk.Select("SELECT count(*) FROM shops"), "2")

	env.Shop("default")
	Equal(t, shopOfNewKey(t), "default")
}

func TestAShopsOwnDataStaysOutOfTheSampleShop(t *testing.T) {
	demo := sharing(t).ShopWith(shop.Spec{Slug: "demo", TimeZone: "UTC", Currency: "USD", Sample: true})
	Equal(t, shopOfNewKey(t), "demo")
	_, notices := runWithInput(t, catalogFile, "import", "-")
	Equal(t, strings.Contains(notices, `Created the shop "default"`), true)
	Equal(t, demo.Select("SELECT count(*) FROM products"), "0")
}

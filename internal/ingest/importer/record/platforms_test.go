package record_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const shopifyOrders = `Name,Email,Financial Status,Paid at,Currency,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Billing Name,Cancelled at,Refunded Amount,Vendor,Id,Lineitem discount
#1001,ada@example.com,paid,2025-05-11 09:56:00 -0400,GBP,43.00,2025-05-11 09:55:16 -0400,2,Tee - S / Red,15.00,TEE-S,Ada Byron,,0.00,Acme,5550001,2.00
#1001,ada@example.com,,,,,2025-05-11 09:55:16 -0400,1,Tee - M / Red,15.00,,,,,Acme,,0.00
#1002,bo@example.com,refunded,,GBP,23.00,2025-05-12 10:00:00 -0400,1,Mug,8.00,,Bo Lee,2025-05-14 08:00:00 -0400,23.00,Pots,5550002,0.00
#1002,bo@example.com,,,,,2025-05-12 10:00:00 -0400,1,Tee - S / Red,15.00,TEE-S,,,,Acme,,0.00
#1003,cy@example.com,partially_refunded,,GBP,16.00,2025-05-13 10:00:00 -0400,2,Mug,8.00,,Cy Ng,,8.00,Pots,5550003,0.00
`

func TestShopifyOrders(t *testing.T) {
	want := []string{
		"ORDER TEE-S 05-11T13:55 2 2800", "ORDER Tee - M / Red 05-11T13:55 1 1500",
		"ORDER Mug 05-12T14:00 1 800", "CANCEL Mug 05-14T12:00 1 800", "ORDER TEE-S 05-12T14:00 1 1500", "CANCEL TEE-S 05-14T12:00 1 1500",
		"ORDER Mug 05-13T14:00 2 1600",
	}
	r := read(t, uk, shopifyOrders, options{})
	equal(t, r.String(), strings.Join(want, "; "))
	contains(t, r.notices(), "1 of partly refunded orders")

	lines := strings.Split(shopifyOrders, "\n")
	slices.Reverse(lines[1:])
	sorted := strings.Split(read(t, uk, strings.Join(lines, "\n"), options{}).String(), "; ")
	equal(t, fmt.Sprint(slices.Sorted(slices.Values(sorted))), fmt.Sprint(slices.Sorted(slices.Values(want))))

	// Every line of an order in another currency is bad, not just the one that says so.
	equal(t, fmt.Sprint(read(t, uk, strings.Replace(shopifyOrders, "GBP", "EUR", 1), options{}).Bad), "2")
}

func or[T any](v *T) any {
	if v == nil {
		return "-"
	}
	return *v
}

func orNone[T any](list []T) any {
	if list == nil {
		return "-"
	}
	return list
}

// products spells a catalog's own products in full, and each variant as "id>parent".
func (r result) products() string {
	lines := []string{r.String()}
	for _, p := range r.Products {
		if p.ParentID != nil {
			lines = append(lines, p.ID+">"+*p.ParentID)
		} else {
			lines = append(lines, fmt.Sprintf("%s %v %v %v %v %v %v available=%v hidden=%v",
				p.ID, or(p.Name), or(p.Brand), orNone(p.Paths), or(p.Price), or(p.URL), or(p.ImageURL), or(p.Available), or(p.Hidden)))
		}
	}
	return strings.Join(lines, "\n")
}

const shopifyProducts = `Handle,Title,Body (HTML),Vendor,Type,Published,Option1 Value,Option2 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Image Src,Status
tee,Tee,"<p>Soft,
warm</p>",Acme,Shirts,TRUE,S,Red,TEE-S,shopify,0,16.00,https://cdn.example/tee.jpg,active
tee,,,,,,M,Red,'0099,shopify,4,15.00,https://cdn.example/back.jpg,
tee,,,,,,,,,,,,https://cdn.example/side.jpg,
mug,Mug,,Pots,,TRUE,Default Title,,,,0,8.00,,draft
`

func TestShopifyProducts(t *testing.T) {
	equal(t, read(t, uk, shopifyProducts, options{URLTemplate: "https://shop.example/products/{handle}"}).products(), `
tee Tee {Acme } [Shirts] 1500 https://shop.example/products/tee https://cdn.example/tee.jpg available=true hidden=false
mug Mug {Pots } - 800 https://shop.example/products/mug - available=true hidden=true
Tee>tee
Tee - S / Red>tee
TEE-S>tee
Tee - M / Red>tee
0099>tee
Mug>mug`)
}

func TestATitleIsLinkedAsAnOrderLineSpellsIt(t *testing.T) {
	line := read(t, uk, strings.ReplaceAll(shopifyOrders, "Mug", "'90s Mug"), options{}).events[2].Product
	contains(t, read(t, uk, strings.ReplaceAll(shopifyProducts, "Mug", "'90s Mug"), options{}).products(), "\n"+line+">mug")
}

const wooProducts = `ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Sale price,Regular price,Categories,Images,Parent
79,variation,hood-red,Hoodie - Red,1,visible,1,42,45,,,hood
45,variable,hood,Hoodie,1,visible,1,,,"Clothing > Hoodies, Hats\, caps &amp; more","https://cdn.example/w_1,h_1/a.jpg, https://cdn.example/b.jpg",
80,variation,,Hoodie - Blue,1,visible,0,,45,,,id:45
46,simple,79,Cap,'-1,visible,0,,18,Clothing,,
47,simple,cap-2,Cap,1,hidden,1,,18,Clothing,,
`

func TestWooCommerceProducts(t *testing.T) {
	contains(t, read(t, uk, wooProducts, options{}).String(), `the SKU "79" on line 5`, "--column product=SKU", "--column product=ID")
	contains(t, read(t, uk, wooProducts, options{Columns: []string{"product=SKU"}}).products(), "\nhood-red>hood\n", "\nid:80>hood\n", "\n79 Cap ")

	r := read(t, uk, wooProducts, options{Columns: []string{"product=ID"}})
	equal(t, r.products(), `
79>45
45 Hoodie - [Clothing > Hoodies Hats, caps & more] 4200 - https://cdn.example/w_1,h_1/a.jpg available=true hidden=false
80>45
46 Cap - [Clothing] 1800 - - available=false hidden=true
47 Cap - [Clothing] 1800 - - available=true hidden=true
Hoodie - Red>45
hood-red>45
Hoodie>45
hood>45
Hoodie - Blue>45
cap-2>47`)
	contains(t, r.notices(), `2 SKUs or titles, such as "Cap"`)
}

func TestPlainCatalog(t *testing.T) {
	equal(t, read(t, uk, `ID;Name;Brand;Category;Price;Parent;Link;Picture;Stock;Visibility
a b;Tea;Leaf;Food, Drink > Tea;2,50;;;/tea.png;12;visible
a b;;;Gifts;;;;;;
a-1;;;;;a b;;;;
c;Cup;;;;0;https://shop.example/c;;out of stock;no
`, options{URLTemplate: "/p/{id}"}).products(), `
a b Tea {Leaf } [Food, Drink > Tea Gifts] 250 /p/a%20b /tea.png available=true hidden=false
a-1>a b
c Cup - - - https://shop.example/c - available=false hidden=true`)
	contains(t, read(t, uk, "id,name,url,visible\nA,a,javascript:alert(1),1\nB,b,,perhaps\n", options{}).String(), "line 2, column url", "line 3, column visible")
}

func TestAnalyticsEventsGoByTheirCurrencyAndRefund(t *testing.T) {
	event := func(name, currency, figures string) string {
		return `{"event_name": "` + name + `", "event_timestamp": 1740996000000000, "ecommerce": {"transaction_id": "T1"}, "event_params": [` +
			`{"key": "page", "value": {"string_value": "/"}}, {"key": "currency", "value": {"string_value": "` + currency + `"}}], "items": [{"item_id": "A", ` + figures + "}]}\n"
	}
	sale := event("purchase", "GBP", `"quantity": 3, "item_revenue": 12, "item_refund": 0`)
	equal(t, read(t, uk, sale+event("refund", "GBP", `"item_revenue": 0, "item_refund": 4`)+event("view_item", "JPY", `"price": 900`), options{}).String(),
		"ORDER A 03-03T10:00 3 1200; CANCEL A 03-03T10:00 1 400; VIEW A 03-03T10:00 0 0")
	contains(t, read(t, uk, sale+event("purchase", "JPY", `"item_revenue": 1500`), options{}).String(), "line 2", `"JPY" is not in the shop's currency`)
}

func TestASignMayStandApartFromItsCountry(t *testing.T) {
	us := *uk
	us.Currency.Code = "USD"
	const header = "sku,date,qty,price\nA,2025-03-03,1,"
	equal(t, read(t, &us, header+`"US $1,004.00"`, options{}).String(), "ORDER A 03-03T00:00 1 100400")
	for _, foreign := range []string{"AU $4.00", "C $4.00", "4.00 NZ $"} {
		contains(t, read(t, &us, header+foreign, options{}).String(), "is not in the shop's currency")
	}
}

package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// banner stands in for a cookie banner that asks before anything is stored. It also keeps what the page reports.
const banner = `
	window.wp_consent_type = "optin";
	const send = navigator.sendBeacon.bind(navigator);
	navigator.sendBeacon = (address, body) => {
		if (body.includes?.("Track(")) {
			const { events, handle, productId } = JSON.parse(body).variables;
			const what = events ? events.map((e) => e.type + " " + e.productId) : productId ? "click " + productId : "impression " + handle;
			sessionStorage.reported = [sessionStorage.reported, what].filter(Boolean).join(",");
		}
		return send(address, body);
	};`

const reported = `sessionStorage.reported ?? ""`

// earnings has one shopper withhold consent, and two give it and buy in each checkout. Then one unit is refunded.
func (s *site) earnings(t *testing.T) {
	admin := s.admin.in(t)
	if admin.rest("GET", "/wp/v2/plugins", nil).Get(`#(plugin%"wp-consent-api/*").status`).Str != "active" {
		t.Skip("the site lacks the plugin WP Consent API")
	}
	if !admin.rest("GET", "/wc/v3/payment_gateways/cod", nil).Get("enabled").Bool() {
		t.Skip("the site does not take cash on delivery")
	}
	product := admin.rest("GET", "/wc/v3/products?type=simple&stock_status=instock&status=publish&orderby=popularity", nil).Get("0")
	id := product.Get("id").String()
	handle := s.run + "-earnings"
	s.saveShelf(t, object{"handle": handle, "title": "Earnings", "size": 4, "pins": []object{{"productId": id, "position": 1}}})
	s.ask(t, s.adminKey, `mutation { trackingSet(enabled: true) { userErrors { message } } }`, nil)
	s.saveAndRead(t, object{"tracking": "consenting", "related": false, "cart": false}, connected)
	defer s.save(t, object{"tracking": "off", "related": true, "cart": true})
	link := s.page(t, "Earnings", fmt.Sprintf(`<!-- wp:shelfrank/shelf {"handle":%q} /-->`, handle))
	classicCheckout := s.page(t, "Classic checkout", "[woocommerce_checkout]")
	blockCheckout := s.wooPage(t, "checkout")
	card := ".shelfrank-shelf .post-" + id

	arrive := func(consent string) *tab {
		b := s.newTab(t)
		b.onEveryPage(banner)
		b.visit(link)
		b.value(`document.querySelector(".shelfrank-shelf").scrollIntoView()`)
		b.value(call(`(consent) => wp_set_consent("statistics", consent)`, consent))
		return b
	}

	refuser := arrive("deny")
	refuser.value(`new Promise((done) => setTimeout(done, 1500))`)
	refuser.follow(card + " a")
	refuser.follow(".single_add_to_cart_button")
	s.checkOut(refuser, blockCheckout, "")
	refuser.expect(reported, "")
	refuser.expect(`/shelfrank/.test(document.cookie + Object.keys(localStorage))`, "false")

	first := arrive("allow")
	first.await(reported, "impression "+handle)
	first.click(card + " .add_to_cart_button")
	first.await(reported, fmt.Sprintf("impression %s,click %s,CART %[2]s", handle, id))
	s.checkOut(first, blockCheckout, handle)

	second := arrive("allow")
	second.await(reported, "impression "+handle)
	second.follow(card + " a")
	second.await(reported, fmt.Sprintf("impression %s,click %s,VIEW %[2]s", handle, id))
	second.fill(object{"quantity": 2})
	second.follow(".single_add_to_cart_button")
	second.await(call(`(event) => sessionStorage.reported.includes(event)`, "CART "+id), "true")
	order := s.checkOut(second, classicCheckout, handle)
	second.value(`wp_set_consent("statistics", "deny")`)
	second.expect(`/shelfrank/.test(document.cookie + Object.keys(localStorage))`, "false")

	price := order.Get("line_items.0.price").Float()
	s.awaitResults(t, handle, fmt.Sprintf("2 impressions, 2 clicks, 2 orders, 3 units, %.2f", 3*price))
	admin.rest("POST", "/wc/v3/orders/"+order.Get("id").String()+"/refunds", object{
		"api_refund": false, "amount": fmt.Sprint(price),
		"line_items": []object{{"id": order.Get("line_items.0.id").Int(), "quantity": 1, "refund_total": price}},
	})
	s.awaitResults(t, handle, fmt.Sprintf("2 impressions, 2 clicks, 2 orders, 2 units, %.2f", 2*price))

	console := s.newTab(t)
	console.visit(s.serverURL + "/#key=" + s.adminKey)
	console.click("a[href='#/shelves']")
	console.await(`document.querySelector("a[download]") !== null`, "true")
	console.photograph("console-shelves")
	console.value(call(`(handle) => location.hash = "/shelves/results?handle=" + handle`, handle))
	console.await(text(".facts dd")+`.split("|").slice(0, 5)`, "2,2,100.0%,2,2")
	console.photograph("console-results")
}

// checkOut places an order, which is deleted when the test ends, and checks the shelf on its line.
func (s *site) checkOut(b *tab, checkout, wantShelf string) gjson.Result {
	b.t.Helper()
	b.value(call(`async (api) => {
		const nonce = (await fetch(api)).headers.get("Nonce");
		const address = { first_name: "Test", last_name: "Order", address_1: "1 Test Street", city: "Springfield", state: "CA", postcode: "90001", country: "US", phone: "5550100" };
		await fetch(api + "/update-customer", {
			method: "POST", headers: { Nonce: nonce, "Content-Type": "application/json" },
			body: JSON.stringify({ shipping_address: address, billing_address: { ...address, email: "order@shop.example" } }),
		});
	}`, s.url+"/wp-json/wc/store/v1/cart"))
	b.visit(checkout)
	b.click("input[type=radio][value=cod]")
	b.await(`document.querySelector(".blockUI, .wc-block-components-skeleton__element") === null`, "true")
	b.follow(".wc-block-components-checkout-place-order-button, #place_order")
	_, rest, found := strings.Cut(b.value("location.pathname"), "/order-received/")
	if !found {
		b.t.Fatalf("the checkout led to %s", b.value("location.href"))
	}
	id := strings.Trim(rest, "/")
	s.deleteLater(b.t, "/wc/v3/orders", id)
	order := s.admin.in(b.t).rest("GET", "/wc/v3/orders/"+id, nil)
	if got := order.Get(`line_items.0.meta_data.#(key=="_shelfrank_shelf").value`).Str; got != wantShelf {
		b.t.Errorf("the line of order %s has the shelf %q, want %q", id, got, wantShelf)
	}
	return order
}

// awaitResults has the source read the store, and waits for the shelf's figures.
func (s *site) awaitResults(t *testing.T, handle, want string) {
	t.Helper()
	shop := s.ask(t, s.adminKey, `{ shop { today } sources { id platform } }`, nil)
	s.ask(t, s.adminKey, `mutation($id: ID!) { sourceSync(id: $id) { userErrors { message } } }`, object{"id": shop.Get(`sources.#(platform=="WOOCOMMERCE").id`).Str})
	const query = `query($handle: String!, $day: Date!) { shelfResults(handle: $handle, from: $day, to: $day) { impressions clicks orders units revenue } }`
	for start := time.Now(); ; time.Sleep(time.Second) {
		r := s.ask(t, s.adminKey, query, object{"handle": handle, "day": shop.Get("shop.today").Str}).Get("shelfResults")
		got := fmt.Sprintf("%s impressions, %s clicks, %s orders, %s units, %.2f", r.Get("impressions"), r.Get("clicks"), r.Get("orders"), r.Get("units"), r.Get("revenue").Float())
		if got == want {
			return
		}
		if time.Since(start) > patience {
			t.Fatalf("the shelf has %s, want %s", got, want)
		}
	}
}

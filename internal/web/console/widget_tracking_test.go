package console_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// shopper makes the browser pass for a person's, and lists its beacons. The second that makes an impression
// lasts until expireTimers, and a click leads nowhere.
const shopper = `<script>
	Object.defineProperty(navigator, "webdriver", { value: false, configurable: true });
	const [beacons, sendBeacon, wait] = [[], navigator.sendBeacon.bind(navigator), setTimeout];
	navigator.sendBeacon = (url, body) => {
		const { event, handle, productId } = JSON.parse(body).variables;
		beacons.push([event?.type, event?.productId, handle, productId].filter(Boolean).join(" "));
		return sendBeacon(url, body);
	};
	window.setTimeout = (action, ms) => wait(action, ms === 1000 ? 5000 : ms);
	addEventListener("click", (event) => event.preventDefault());
</script>`

// scrollToShow scrolls until so much of the shelf's height is in the window, and lets the page notice.
func (s *storefront) scrollToShow(share float64) {
	s.t.Helper()
	s.run(call(`(share) => new Promise((done) => {
		const shelf = `+shelfElement+`;
		scrollTo(0, shelf.offsetTop + share * shelf.offsetHeight - innerHeight);
		new IntersectionObserver((_, observer) => { observer.disconnect(); setTimeout(done) }).observe(shelf);
	})`, share))
}

// beaconsAfterASecond returns what the page has sent since the last call.
func (s *storefront) beaconsAfterASecond() string {
	s.t.Helper()
	return s.value("(expireTimers(), beacons.splice(0).join())")
}

func TestTheElementsTrackNothingUnasked(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, s *storefront) {
		const (
			consent = `document.body.append(document.createElement("shelfrank-track"))`
			form    = `<form><shelfrank-field product-id="lamp" name="properties[_shelfrank_shelf]"></shelfrank-field></form>`
			posted  = `decodeURIComponent(new URLSearchParams(new FormData(document.forms[0])))`
		)
		clickAll := inShelf("a", "e.click()")
		page := shopper + `<div style="height: 2000px"></div>` + s.html() + form + `<div style="height: 2000px"></div>`
		s.mutate("badgeMinBuyersSet(minBuyers: 1)")

		// The shopper has consented, but the shop has tracking off.
		s.show(page + "<shelfrank-track></shelfrank-track>")
		s.await(shelved, "Lamp|Mug|Kettle")
		s.scrollToShow(1)
		s.run(clickAll)
		Equal(t, s.beaconsAfterASecond()+s.value("localStorage.length"), "0")

		// The reverse.
		s.mutate("trackingSet(enabled: true)")
		s.show(page + `<shelfrank-badge product-id="kettle" text="Nr. {rank} in {category}"></shelfrank-badge>
			<shelfrank-badge product-id="lamp"></shelfrank-badge><shelfrank-badge product-id="unknown"></shelfrank-badge>`)
		s.await(`[...document.querySelectorAll("shelfrank-badge, shelfrank-shelf")].map((e) => e.dataset.state).join()`, "ready,ready,ready,empty")
		Equal(t, s.value(`[...document.querySelectorAll("shelfrank-badge")].map((e) => e.shadowRoot.textContent).join("|")`), "Nr. 2 in Kitchen|#3 best seller|")
		s.scrollToShow(1)
		s.run(clickAll)
		Equal(t, s.beaconsAfterASecond()+s.value("localStorage.length"), "0")
		// Each page's shelf took one request, and so did all the badges.
		Equal(t, s.sent(), "GET GET GET")

		// Neither scrolling past nor less than half makes an impression.
		s.run(consent)
		s.scrollToShow(0.45)
		Equal(t, s.beaconsAfterASecond(), "")
		s.scrollToShow(0.55)
		Equal(t, s.beaconsAfterASecond(), "home")
		s.scrollToShow(1)
		Equal(t, s.beaconsAfterASecond(), "")
		// A shelf that is much higher than the window need only fill half of that.
		s.scrollToShow(0)
		s.set("style", "display: block; height: 4000px")
		s.set("heading", "Tall")
		s.await(inShelf("[part=title]", "e.textContent"), "Tall")
		s.scrollToShow(0.1)
		Equal(t, s.beaconsAfterASecond(), "")
		s.scrollToShow(0.13)
		Equal(t, s.beaconsAfterASecond(), "home")

		// Only the lamp has a link. The right button opens none.
		Equal(t, s.value(posted), "")
		s.run(clickAll)
		s.run(inShelf("a", `[1, 2].map((button) => e.dispatchEvent(new MouseEvent("auxclick", { button })))`))
		Equal(t, s.beaconsAfterASecond(), "home lamp,home lamp")

		// A later page knows of the click, with consent and for 7 days.
		s.show(page)
		s.await(`window.shelfrank.shelfOf("lamp") + `+posted, "null")
		s.run(consent)
		Equal(t, s.value(`[shelfrank.shelfOf("lamp"), shelfrank.shelfOf("mug"), `+posted+`].join()`), "home,,properties[_shelfrank_shelf]=home")
		later := `(days) => {
			const now = Date.now;
			Date.now = () => now() + days * 86_400_000;
			const shelf = shelfrank.shelfOf("lamp");
			Date.now = now;
			return shelf + " " + localStorage.getItem("shelfrank.clicks").includes("lamp");
		}`
		Equal(t, s.value(call(later, 6.9)), "home true")
		Equal(t, s.value(call(later, 7.1)), "null false")

		// A page that is loaded ahead reports once it is shown, and an automated browser never.
		s.run(`Object.defineProperty(document, "prerendering", { value: true, configurable: true })`)
		s.run(`document.querySelector("shelfrank-track").setAttribute("product-id", "mug")`)
		Equal(t, s.beaconsAfterASecond(), "")
		s.run(`(delete document.prerendering, document.dispatchEvent(new Event("prerenderingchange")))`)
		s.run(`document.querySelector("shelfrank-track").setAttribute("product-id", "lamp")`)
		Equal(t, s.beaconsAfterASecond(), "VIEW mug,VIEW lamp")
		s.run(`(delete navigator.webdriver, shelfrank.track("VIEW", "kettle"), Object.defineProperty(navigator, "webdriver", { value: false }))`)
		Equal(t, s.beaconsAfterASecond(), "")

		s.run(`shelfrank.trackShelf("home", "lamp")`)
		Equal(t, s.value(posted), "properties[_shelfrank_shelf]=home")
		s.run("shelfrank.forget()")
		Equal(t, s.value(posted+" + localStorage.length"), "0")

		s.run(`addEventListener("pagehide", () => shelfrank.track("CART", "mug"))`)
		s.show("")
		Eventually(t, "all has counted", func() bool { return s.shop.Select("SELECT sum(events) FROM browser_tallies") == "8" })
		Equal(t, s.shop.Select("SELECT (sum(views), sum(carts)) FROM product_metrics"), "(2,1)")
		Equal(t, s.shop.Select("SELECT (sum(impressions), sum(clicks)) FROM shelf_figures"), "(1,1)")
	})
}

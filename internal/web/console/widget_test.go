package console_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/web/widget"
)

// storefront is a shop's site, and a proxy through which its pages reach the server from another origin.
type storefront struct {
	*fixture
	proxy *httptest.Server
	// api is held for writing while the API is to answer nothing.
	api sync.RWMutex

	mu       sync.Mutex
	requests []string
}

func newStorefront(t *testing.T) *storefront {
	s := &storefront{fixture: setUp(t)}
	target, err := url.Parse(s.env.URL)
	Must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	s.proxy = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/graphql" {
			s.mu.Lock()
			s.requests = append(s.requests, r.Method)
			s.mu.Unlock()
			s.api.RLock()
			defer s.api.RUnlock()
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(s.proxy.Close)
	s.stock()
	s.mutate(`shelfUpsert(input: {handle: "home", title: "Loved <b>now</b>", pins: [{productId: "lamp", position: 1}]})`)
	return s
}

// show opens a page with the snippet, and more HTML below it.
func (s *storefront) show(proxyURL, more string) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><html lang="de"><meta charset="utf-8"><title>Shop</title><link rel="icon" href="data:,">
			<style>body { font-family: cursive } ::part(price) { color: rgb(1, 2, 3) }</style>
			<main><h1>Shop</h1>%s<p id="below">Below</p>%s</main>`, widget.Snippet(proxyURL, "home", s.shop.Storefront.Key, false), more)
	}))
	s.t.Cleanup(site.Close)
	s.visit(site.URL)
	s.await("location.origin", site.URL)
}

func (s *storefront) sent() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.requests, " ")
}

const shelfElement = `document.querySelector("shelfrank-shelf")`

// inShelf is an expression for a property of each of the shelf's parts that match.
func inShelf(selector, property string) string {
	return fmt.Sprintf(`[...%s.shadowRoot.querySelectorAll(%q)].map((e) => %s).join("|")`, shelfElement, selector, property)
}

func TestTheElementShowsAShelfOnAnotherOrigin(t *testing.T) {
	const markup = `<img src=x onerror="alert(1)"></span><script>alert(2)</script>`
	s := newStorefront(t)
	s.addImage("lamp")
	s.shop.Upsert(Vars{"id": "mug", "name": markup, "price": "1234.5"})
	// The API refuses such addresses, but the element does not count on it.
	s.shop.Exec("UPDATE products SET url = 'javascript:alert(1)', image_url = 'data:image/png,' WHERE id = 'mug'")

	s.api.Lock()
	s.show(s.proxy.URL, "")
	s.await(shelfElement+".dataset.state", "loading")
	const below = `document.getElementById("below").offsetTop`
	before := s.value(below)
	s.api.Unlock()
	s.await(inShelf("[part=name]", "e.textContent"), "Lamp|"+markup+"|Kettle")
	s.await(inShelf("img", "e.naturalWidth > 0"), "true")
	Equal(t, s.value(below), before)
	Equal(t, s.sent(), "GET")
	Equal(t, s.value(inShelf("[part=title], [part=label]", "e.textContent")), "Loved <b>now</b>|Featured")
	Equal(t, s.value(inShelf("[part=price]", "e.textContent")), "90,00\u00a0$|1.234,50\u00a0$|")
	Equal(t, s.value(inShelf("a", "e.pathname")), "/products/lamp||")
	Equal(t, s.value(inShelf("li:first-child [part=price]", "getComputedStyle(e).fontFamily + getComputedStyle(e).color")), "cursivergb(1, 2, 3)")

	source, err := axe(t)
	Must(t, err)
	s.do(chromedp.Evaluate[chromedp.Void](string(source)))
	Equal(t, s.value(flaws), "")

	s.run(shelfElement + `.setAttribute("exclude-ids", "lamp, mug")`)
	s.await(inShelf("[part=name]", "e.textContent"), "Kettle")
	s.run(shelfElement + `.setAttribute("heading", "For you")`)
	s.await(inShelf("[part=title]", "e.textContent"), "For you")
	s.sellTogether("mug", "kettle")
	s.mutate(`shelfUpsert(input: {handle: "also", title: "Also", list: TOGETHER})`)
	s.run(`Object.entries({ handle: "also", "exclude-ids": "", "product-ids": "mug" }).forEach((pair) => ` + shelfElement + `.setAttribute(...pair))`)
	s.await(inShelf("[part=name], [part=label]", "e.textContent"), "Kettle|Lamp|Popular")
	s.run(shelfElement + `.setAttribute("size", "1")`)
	s.await(inShelf("[part=name]", "e.textContent"), "Kettle")
	s.run(shelfElement + `.setAttribute("brand-id", "nobody")`)
	s.await(shelfElement+".dataset.state + "+shelfElement+".offsetHeight", "empty0")
}

func TestTheElementVanishesWhenTheServerIsDown(t *testing.T) {
	s := newStorefront(t)
	s.expected = []string{"Failed to load resource"}
	s.show(s.proxy.URL, "")
	s.await(shelfElement+".dataset.state", "ready")
	s.proxy.CloseClientConnections()
	s.proxy.Close()
	s.run(shelfElement + `.setAttribute("market", "de")`)
	s.await(shelfElement+".dataset.state + "+shelfElement+".offsetHeight", "error0")

	// Nor does it leave a hole if even the script cannot be had.
	s.show(s.proxy.URL+"/never-cached", "")
	s.await(`document.getElementById("below").textContent + `+shelfElement, "Belownull")
}

func TestBadgesShareARequestAndNothingIsTrackedUnasked(t *testing.T) {
	s := newStorefront(t)
	s.mutate("trackingSet(enabled: true)")
	s.mutate("badgeMinBuyersSet(minBuyers: 1)")
	s.show(s.proxy.URL, `<shelfrank-badge product-id="kettle" text="Nr. {rank} in {category}"></shelfrank-badge>
		<shelfrank-badge product-id="lamp"></shelfrank-badge><shelfrank-badge product-id="unknown"></shelfrank-badge>`)
	s.await(`[...document.querySelectorAll("shelfrank-badge, shelfrank-shelf")].map((e) => e.dataset.state).join()`, "ready,ready,ready,empty")
	Equal(t, s.value(`[...document.querySelectorAll("shelfrank-badge")].map((e) => e.shadowRoot.textContent).join("|")`), "Nr. 2 in Kitchen|#3 best seller|")
	Equal(t, s.sent()+" "+s.value("localStorage.length"), "GET GET 0")

	s.run(`document.body.append(Object.assign(document.createElement("div"), { innerHTML: '<shelfrank-track product-id="mug"></shelfrank-track>' }))`)
	s.run(`document.querySelector("shelfrank-track").setAttribute("product-id", "lamp")`)
	s.run(`addEventListener("pagehide", () => shelfrank.track("CART", "mug"))`)
	s.visit("about:blank")
	Eventually(t, "the views and the cart have counted", func() bool { return s.shop.Select("SELECT (sum(views), sum(carts)) FROM product_metrics") == "(2,1)" })
}

func TestTheScriptIsAtMostSixKilobytesGzipped(t *testing.T) {
	request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, widget.Route, nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", "gzip")
	widget.Handler().ServeHTTP(response, request)
	size, err := io.Copy(io.Discard, response.Body)
	Must(t, err)
	t.Log(size, "bytes")
	if response.Header().Get("Content-Encoding") != "gzip" || size > 6000 {
		t.Errorf("it is %d bytes, with the encoding %q", size, response.Header().Get("Content-Encoding"))
	}
}

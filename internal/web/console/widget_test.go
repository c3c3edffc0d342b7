package console_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/web/widget"
)

func TestTheElementShowsAShelfOnAnotherOrigin(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, s *storefront) {
		const markup = `<img src=x onerror="alert(1)"></span><script>alert(2)</script>`
		picture, err := mugPicture()
		Must(t, err)
		small := s.serve(string(picture))
		s.shop.Upsert(
			Vars{"id": "lamp", "regularPrice": "120", "thumbnailUrl": small, "imageUrl": "/original.png"},
			Vars{"id": "mug", "name": markup, "price": "1234.5"},
			Vars{"id": "kettle-s", "parentId": "kettle", "price": "30"}, Vars{"id": "kettle-l", "parentId": "kettle", "price": "45"},
		)
		// The API refuses such addresses, but the element does not count on it.
		s.shop.Exec("UPDATE products SET url = 'javascript:alert(1)', image_url = 'data:image/png,' WHERE id = 'mug'")

		s.api.Lock()
		s.show(s.html())
		s.await(shelfElement+".dataset.state", "loading")
		const below = `document.getElementById("below").offsetTop`
		before := s.value(below)
		s.api.Unlock()
		s.await(shelved, "Lamp|"+markup+"|Kettle")
		s.await(inShelf("img", "new URL(e.src).pathname + (e.naturalWidth > 0)"), small+"true")
		Equal(t, s.value(below), before)
		Equal(t, s.sent(), "GET")
		Equal(t, s.value(inShelf("[part=title], [part=label]", "e.textContent")), "Loved <b>now</b>|Featured")
		prices := inShelf("[part=price]", "e.firstChild.data")
		Equal(t, s.value(prices), "90,00\u00a0$|1.234,50\u00a0$|from 30,00\u00a0$")
		Equal(t, s.value(inShelf("del", "e.textContent + getComputedStyle(e).textDecorationLine")), "120,00\u00a0$line-through")
		Equal(t, s.value(inShelf("a", "e.pathname")), "/products/lamp||")
		Equal(t, s.value(inShelf("li:first-child [part=price]", "getComputedStyle(e).fontFamily + getComputedStyle(e).color")), "cursivergb(1, 2, 3)")
		s.checkLayouts()

		s.set("exclude-ids", "lamp, mug")
		s.set("from-text", "ab {price}")
		s.await(prices, "ab 30,00\u00a0$")
		s.set("prices", "off")
		s.set("heading", "For you")
		s.await(inShelf("[part=title], [part=name], [part=price]", "e.textContent"), "For you|Kettle")
		s.set("brand-id", "nobody")
		s.await(shelfElement+".dataset.state + "+shelfElement+".offsetHeight", "empty0")

		// The next page asks just what the first did, while the browser's copy of that answer may still be served.
		s.shop.Upsert(Vars{"id": "mug", "hidden": true})
		s.show(s.html())
		s.await(shelved, "Lamp|Kettle")

		s.shop.Upsert(Vars{"id": "mug", "hidden": false})
		s.sellTogether("mug", "kettle")
		s.mutate(`shelfUpsert(input: {handle: "also", title: "Also", list: TOGETHER})`)
		s.set("handle", "also")
		s.set("product-ids", `["mug"]`)
		s.await(inShelf("[part=name], [part=label]", "e.textContent"), "Kettle|Lamp|Popular")
		s.set("size", "1")
		s.await(shelved, "Kettle")
	})
}

// checkLayouts puts a shelf of three products, which is 608 pixels wide, into columns of a phone's width.
func (s *storefront) checkLayouts() {
	arrows := inShelf("button", `e.checkVisibility({ visibilityProperty: true }) ? e.ariaLabel + " " + e.getAttribute("aria-disabled") : "none"`)
	s.await(arrows, "none|none")

	s.run(`(document.querySelector("main").prepend(window.column = document.createElement("div")),
		column.append(window.wrapper = document.createElement("div")), wrapper.append(` + shelfElement + `))`)
	for _, layout := range []string{"", "grid"} {
		s.set("layout", layout)
		for _, parent := range []string{"display: flex", "display: grid", "display: grid; grid-template-columns: 1fr", "display: table",
			"display: flex; flex-direction: column; align-items: center"} {
			// With display: contents, the shelf itself is the column's item.
			for _, wrapper := range []string{"block", "contents"} {
				s.run(call(`(parent, display) => { column.style = "width: 360px;" + parent; wrapper.style.display = display }`, parent, wrapper))
				s.await(fmt.Sprintf(`[%q, column.scrollWidth, %s.offsetWidth].join()`, parent, shelfElement), parent+",360,360")
			}
		}
	}
	// The grid has two columns, and is as high as its two rows.
	s.await(inShelf("li", "e.offsetLeft - e.parentNode.offsetLeft"), "0|188|0")
	Equal(s.t, s.value(inShelf("li:last-child", "e.getBoundingClientRect().bottom - "+shelfElement+".getBoundingClientRect().bottom < 1")), "true")
	s.await(arrows, "none|none")

	s.set("layout", "")
	second := inShelf("li:nth-child(2)", "Math.abs(Math.round(e.getBoundingClientRect()[column.dir === 'rtl' ? 'right' : 'left'] - "+
		"column.getBoundingClientRect()[column.dir === 'rtl' ? 'right' : 'left']))")
	for _, direction := range []string{"rtl", "ltr"} {
		s.run(call(`(direction) => { column.dir = direction }`, direction))
		// A new heading loads a new list. Firefox may snap one whose direction has changed to its other end.
		s.set("heading", direction)
		s.await(inShelf("[part=title]", "e.textContent"), direction)
		s.await(arrows, "Previous true|Next false")
		s.run(inShelf("[part~=next]", "e.click()"))
		s.await(second+" + "+arrows, "0Previous false|Next false")
		s.run(inShelf("[part~=next]", "e.click()"))
		s.await(arrows, "Previous false|Next true")
		s.run(inShelf("[part~=previous]", "e.click()"))
		s.await(inShelf("[part~=next]", "e.ariaDisabled"), "false")
	}
	if s.ctx != nil {
		source, err := axe(s.t)
		Must(s.t, err)
		s.run(call("(source) => void window.eval(source)", string(source)))
		Equal(s.t, s.value(flaws), "")
	}
}

func TestTheElementSurvivesItsPageOrLeavesNoGap(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, s *storefront) {
		s.expected = []string{"SyntaxError", "Failed to load resource", "such.js", "CORS request did not succeed"}
		s.mutate("badgeMinBuyersSet(minBuyers: 1)")
		element, tag, _ := strings.Cut(s.html(), "<script")
		tag = "<script" + tag
		script := httptest.NewRecorder()
		widget.Handler().ServeHTTP(script, httptest.NewRequestWithContext(t.Context(), http.MethodGet, widget.Route, nil))

		// A plugin has put the script after one with no last semicolon, twice, in a file on the shop's own site. The browser
		// lacks what Safari did before version 16.
		const oldSafari = `delete Document.prototype.adoptedStyleSheets; delete ShadowRoot.prototype.adoptedStyleSheets;
			delete AbortSignal.timeout; window.CSSStyleSheet = null`
		combined := s.serve(oldSafari + script.Body.String() + script.Body.String())
		s.show(element + `<shelfrank-badge product-id="lamp"></shelfrank-badge><script src="` + combined + `"></script>`)
		s.await(shelved, "Lamp|Mug|Kettle")
		Equal(t, s.value(inShelf("ol", "getComputedStyle(e).display")), "flex")
		s.await(`document.querySelector("shelfrank-badge").dataset.state`, "ready")

		// The script is too new for the browser, or cannot be had. Something else stands before its tag.
		const left = `[...document.querySelectorAll("shelfrank-shelf, footer")].map((e) => e.offsetHeight > 0).join()`
		for _, address := range []string{s.serve("class {"), s.proxy.URL + "/no/such.js"} {
			s.show(element + "<br>" + element + "<footer>Ours</footer>" + strings.Replace(tag, s.proxy.URL+widget.Route, address, 1))
			s.await(left, "false,false,true")
		}

		s.show(s.html())
		s.await(shelfElement+".dataset.state", "ready")
		s.proxy.CloseClientConnections()
		s.proxy.Close()
		s.set("market", "de")
		s.await(shelfElement+".dataset.state + "+shelfElement+".offsetHeight", "error0")
	})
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

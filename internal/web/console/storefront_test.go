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

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/web/widget"
)

// storefront is a shop's site, and a proxy through which its pages reach the server from another origin.
type storefront struct {
	*fixture
	site, proxy *httptest.Server
	// api is held for writing while the API is to answer nothing.
	api sync.RWMutex

	mu       sync.Mutex
	requests []string
	// files holds what the site serves, by path.
	files map[string]string
}

// inEachBrowser runs a test of the elements in Chromium and in Firefox.
func inEachBrowser(t *testing.T, test func(*testing.T, *storefront)) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T) *browser{"Chromium": newBrowser, "Firefox": newFirefoxTab} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newStorefront(t, open))
		})
	}
}

func newStorefront(t *testing.T, open func(*testing.T) *browser) *storefront {
	env := NewPart(t, app.API)
	env.Clock.Set(today + "T13:00:00Z")
	s := &storefront{fixture: &fixture{env: env, shop: env.Shop("uk")}, files: map[string]string{}}
	target, err := url.Parse(env.URL)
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
		// The server would count nothing from a headless browser.
		r.Header.Set("User-Agent", "Mozilla/5.0")
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(s.proxy.Close)
	s.site = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		_, _ = io.WriteString(w, s.files[r.URL.Path])
	}))
	t.Cleanup(s.site.Close)
	s.browser = open(t)
	s.stock()
	s.mutate(`shelfUpsert(input: {handle: "home", title: "Loved <b>now</b>", pins: [{productId: "lamp", position: 1}]})`)
	return s
}

// html returns the shelf's snippet.
func (s *storefront) html() string {
	return widget.Snippet(s.proxy.URL, "home", s.shop.Storefront.Key, false)
}

// serve gives the site a file, and returns its path.
func (s *storefront) serve(content string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := fmt.Sprint("/", len(s.files))
	s.files[path] = content
	return path
}

// show opens a new page with the HTML.
func (s *storefront) show(body string) {
	s.t.Helper()
	path := s.serve(`<!doctype html><html lang="de"><meta charset="utf-8"><title>Shop</title><link rel="icon" href="data:,">
		<style>body { font-family: cursive } ::part(price) { color: rgb(1, 2, 3) } ::part(list) { scroll-behavior: auto }</style>
		<main><h1>Shop</h1>` + body + `<p id="below">Below</p></main>`)
	s.visit(s.site.URL + path)
	s.await(`location.pathname + document.getElementById("below").id`, path+"below")
}

func (s *storefront) sent() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.requests, " ")
}

// set gives the shelf an attribute.
func (s *storefront) set(name, value string) {
	s.t.Helper()
	s.run(call(`(name, value) => `+shelfElement+`.setAttribute(name, value)`, name, value))
}

const shelfElement = `document.querySelector("shelfrank-shelf")`

// inShelf is an expression for a property of each of the shelf's parts that match.
func inShelf(selector, property string) string {
	return fmt.Sprintf(`[...%s.shadowRoot.querySelectorAll(%q)].map((e) => %s).join("|")`, shelfElement, selector, property)
}

// shelved is an expression for the names of the shelf's products.
var shelved = inShelf("[part=name]", "e.textContent")

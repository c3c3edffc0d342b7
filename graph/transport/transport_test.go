package transport_test

import (
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

type reply struct {
	status int
	http.Header
	body string
}

// plainClient leaves compression to the test.
var plainClient = &http.Client{Transport: &http.Transport{DisableCompression: true, DisableKeepAlives: true}}

// send takes headers as names and values in turn.
func send(t *testing.T, c *Client, method string, query url.Values, body string, headers ...string) reply {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, c.URL+"?"+query.Encode(), strings.NewReader(body))
	Must(t, err)
	if c.Key != "" {
		req.Header.Set("Authorization", "Bearer "+c.Key)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := plainClient.Do(req)
	Must(t, err)
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	Must(t, err)
	return reply{resp.StatusCode, resp.Header, string(content)}
}

func get(t *testing.T, c *Client, query string, headers ...string) reply {
	t.Helper()
	return send(t, c, http.MethodGet, url.Values{"query": {query}}, "", headers...)
}

const public = "public, max-age=5, stale-while-revalidate=30, stale-if-error=3600"

const everyVary = "Origin, Authorization, Accept, Accept-Encoding"

func (r reply) vary() string { return strings.Join(r.Values("Vary"), ", ") }

func TestCaching(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	s.Upsert(Vars{"id": "A", "name": strings.Repeat("a", 1000)})
	const query = `{ product(id: "A") { name } }`

	page := get(t, s.Storefront, query)
	for name, c := range map[string]struct {
		reply
		want string
	}{
		"storefront": {page, public},
		"backend":    {get(t, s.Backend, query), "private, no-cache"},
		"admin":      {get(t, s.Admin, query), "private, no-cache"},
		"error":      {get(t, s.Storefront, `{ formulas { name } }`), "no-store"},
		"no key":     {get(t, &Client{URL: s.Admin.URL}, query), "no-store"},
		"POST":       {send(t, s.Storefront, http.MethodPost, nil, `{"query": "{ role }"}`, "Content-Type", "application/json"), "no-store"},
	} {
		Equal(t, name+": "+c.Get("Cache-Control")+"; "+c.vary(), name+": "+c.want+"; "+everyVary)
		Equal(t, c.Get("ETag") == "", c.want == "no-store")
	}

	held := get(t, s.Storefront, query, "If-None-Match", `"other", `+page.Get("ETag"))
	Equal(t, []any{held.status, held.body, held.Get("ETag"), held.Get("Cache-Control"), held.vary()},
		[]any{304, "", page.Get("ETag"), public, everyVary})

	packed := get(t, s.Storefront, query, "Accept-Encoding", "br, gzip;q=0.5")
	Equal(t, packed.Get("Content-Encoding"), "gzip")
	unpacker, err := gzip.NewReader(strings.NewReader(packed.body))
	Must(t, err)
	unpacked, err := io.ReadAll(unpacker)
	Must(t, err)
	Equal(t, string(unpacked), page.body)
	Equal(t, get(t, s.Storefront, query, "Accept-Encoding", "gzip;q=0").body, page.body)

	s.Upsert(Vars{"id": "A", "name": "B"})
	changed := get(t, s.Storefront, query, "If-None-Match", page.Get("ETag"))
	Equal(t, []any{changed.status, changed.body}, []any{200, `{"data":{"product":{"name":"B"}}}`})
}

func TestOnlyAStorefrontKeyMayBeInTheURL(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s, other := env.Shop("a"), env.Shop("b")
	ask := func(header *Client, key string) reply {
		return send(t, header, http.MethodGet, url.Values{"query": {`{ shop { slug } }`}, "key": {key}}, "")
	}
	nobody := &Client{URL: s.Admin.URL}
	// A cache that goes by the URL alone is never handed the answer to a header's key.
	for _, header := range []*Client{nobody, other.Admin} {
		page := ask(header, s.Storefront.Key)
		Equal(t, []string{page.body, page.Get("Cache-Control"), page.vary(), page.Get("Access-Control-Allow-Origin")},
			[]string{`{"data":{"shop":{"slug":"a"}}}`, public, "Origin, Accept, Accept-Encoding", "*"})
	}
	for _, key := range []string{s.Backend.Key, s.Admin.Key, "wrong", ""} {
		refused := ask(nobody, key)
		Equal(t, []any{refused.status, refused.Get("Cache-Control")}, []any{401, "no-store"})
	}
}

func TestNoCacheKeepsAShelfPastTheStartOrEndOfAPin(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("a")
	s.Upsert(Vars{"id": "A"})
	s.Admin.Query(`mutation { shelfUpsert(input: {handle: "home", title: "Home",
		pins: [{productId: "A", position: 1, from: "2026-04-16T12:00:00Z", until: "2026-04-16T12:10:00Z"}]}) { userErrors { code } } }`, nil)
	for _, step := range []struct {
		at     string
		pinned bool
		left   int
	}{{"11:59:57", false, 2}, {"12:00:00", true, 599}, {"12:10:00", false, 3605}} {
		env.Clock.Set("2026-04-16T" + step.at + "Z")
		page := get(t, s.Storefront, `{ shelf(handle: "home") { items { reason } } }`)
		var fresh, revalidating, ifError int
		_, err := fmt.Sscanf(page.Get("Cache-Control"), "public, max-age=%d, stale-while-revalidate=%d, stale-if-error=%d", &fresh, &revalidating, &ifError)
		Must(t, err)
		Equal(t, strings.Contains(page.body, "PINNED"), step.pinned)
		if kept := fresh + max(revalidating, ifError); kept > step.left || kept < step.left-60 {
			t.Errorf("at %s it may be kept for %d seconds, want %d", step.at, kept, step.left)
		}
	}
}

func TestPersistedQueriesByGet(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	ask := func(c *Client, hashed, sent string) reply {
		extensions := fmt.Sprintf(`{"persistedQuery": {"version": 1, "sha256Hash": "%x"}}`, sha256.Sum256([]byte(hashed)))
		return send(t, c, http.MethodGet, url.Values{"query": {sent}, "extensions": {extensions}}, "")
	}
	const query = `{ role }`
	unknown := ask(s.Storefront, query, "")
	Equal(t, unknown.body, `{"errors":[{"message":"PersistedQueryNotFound","extensions":{"code":"PERSISTED_QUERY_NOT_FOUND"}}]}`)
	Equal(t, unknown.Get("Cache-Control"), "no-store")
	Equal(t, strings.Contains(ask(s.Storefront, query, `{ __typename }`).body, "hash does not match"), true)

	Equal(t, ask(s.Storefront, query, query).body, `{"data":{"role":"STOREFRONT"}}`)
	known := ask(s.Storefront, query, "")
	Equal(t, known.body+" "+known.Get("Cache-Control"), `{"data":{"role":"STOREFRONT"}} `+public)
	Equal(t, ask(s.Admin, query, "").body, `{"data":{"role":"ADMIN"}}`)

	const mutation = `mutation { productsUpsert(products: {id: "A"}) { upserted } }`
	Equal(t, []int{ask(s.Admin, mutation, mutation).status, ask(s.Admin, mutation, "").status}, []int{405, 405})
	Equal(t, s.Select("SELECT count(*) FROM products"), "0")
}

func TestCORS(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("a")
	const allowed = "Access-Control-Allow-Origin"

	preflight := send(t, &Client{URL: s.Admin.URL}, http.MethodOptions, nil, "", "Origin", "https://shop.example",
		"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type")
	Equal(t, []any{preflight.status, preflight.Get(allowed), preflight.Get("Access-Control-Allow-Headers"), preflight.Get("Access-Control-Allow-Credentials")},
		[]any{204, "*", "authorization,content-type", ""})
	refused := get(t, &Client{URL: s.Admin.URL}, `{ role }`, "Origin", "https://shop.example")
	Equal(t, []any{refused.status, refused.Get(allowed), refused.Get("Access-Control-Expose-Headers")}, []any{401, "*", "Etag, Retry-After, X-Request-Id"})

	// One cached page goes to each origin with that origin's own permission, on a 304 too.
	listed := s.Storefront.On(env.Another(app.API, "SHELFRANK_CORS_ORIGINS=https://shop.example, https://*.shop.example"))
	for origin, want := range map[string]string{
		"https://shop.example": "https://shop.example", "https://de.shop.example": "https://de.shop.example",
		"https://notshop.example": "", "http://shop.example": "", "": "",
	} {
		page := get(t, listed, `{ role }`, "Origin", origin)
		held := get(t, listed, `{ role }`, "Origin", origin, "If-None-Match", page.Get("ETag"))
		Equal(t, []any{page.Get(allowed), page.vary(), held.status, held.Get(allowed), held.vary()}, []any{want, everyVary, 304, want, everyVary})
	}
	closed := s.Storefront.On(env.Another(app.API, "SHELFRANK_CORS_ORIGINS=none"))
	Equal(t, get(t, closed, `{ role }`, "Origin", "https://shop.example").Get(allowed), "")
}

func TestRateLimitAcrossInstances(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API, "SHELFRANK_RATE_LIMIT=1", "SHELFRANK_TRUSTED_PROXIES=127.0.0.1")
	s := env.Shop("a")
	other, untrusting := env.Another(app.API), env.Another(app.API, "SHELFRANK_TRUSTED_PROXIES=none")
	ask := func(c *Client, from string) reply { return get(t, c, `{ role }`, "X-Forwarded-For", from) }

	var replies []reply
	Eventually(t, "the requests fit in one second", func() bool {
		env.Clock.Set(env.Clock.Now().Add(2 * time.Second).Format(time.RFC3339))
		second := env.Clock.Now().Unix()
		replies = []reply{
			ask(s.Storefront, "192.0.2.1"), ask(s.Storefront.On(other), "192.0.2.1"),
			ask(s.Storefront, "192.0.2.2"), ask(s.Backend, "192.0.2.1"),
			ask(s.Storefront.On(untrusting), "192.0.2.3"), ask(s.Storefront.On(untrusting), "192.0.2.4"),
		}
		return env.Clock.Now().Unix() == second
	})
	for i, want := range []int{200, 429, 200, 200, 200, 429} {
		Equal(t, fmt.Sprint(i, ": ", replies[i].status), fmt.Sprint(i, ": ", want))
	}
	limited := replies[1]
	Equal(t, []string{limited.Get("Retry-After"), limited.Get("Cache-Control"), limited.body}, []string{"1", "no-store",
		`{"errors":[{"message":"this key and client are over the rate limit of 1 requests a second","extensions":{"code":"RATE_LIMITED"}}]}`})
	env.Clock.Advance(time.Second)
	Equal(t, ask(s.Storefront, "192.0.2.1").status, 200)
}

func TestWrongKeysAreLimited(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	s.Storefront.Query(`{ role }`, nil)
	var last reply
	Eventually(t, "wrong keys are turned away", func() bool {
		for range 30 {
			last = get(t, &Client{URL: s.Admin.URL, Key: "shelfrank_a_" + rand.Text()}, `{ role }`)
			if last.status != 401 {
				return true
			}
		}
		return false
	})
	Equal(t, []any{last.status, last.Get("Retry-After")}, []any{429, "1"})
	s.Storefront.Query(`{ role }`, nil)
}

package tracking_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/tracking"
	"github.com/shelfrank/shelfrank/internal/platform/budget"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	track   = `mutation($v: ID!, $e: [TrackInput!]!) { r: eventsTrack(visitorId: $v, events: $e) { userErrors { code field index } } }`
	firefox = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
	taken   = `200 {"data":{"r":{"userErrors":[]}}}`
)

type fixture struct {
	*Shop
	t   *testing.T
	env *Env
	// header is added to each post.
	header http.Header
}

func setUp(t *testing.T) *fixture {
	t.Parallel()
	env := NewPart(t, app.API, "SHELFRANK_TRUSTED_PROXIES=127.0.0.1")
	env.Clock.Set("2026-04-16T13:00:00Z")
	f := &fixture{Shop: env.Shop("shop"), t: t, env: env}
	f.Upsert(Vars{"id": "mug"}, Vars{"id": "mug-blue", "parentId": "mug"}, Vars{"id": "secret", "hidden": true})
	f.turn(true)
	return f
}

func (f *fixture) turn(on bool) {
	Equal(f.t, f.Admin.Query(`mutation($on: Boolean!) { trackingSet(enabled: $on) { shop { tracking } } }`, Vars{"on": on}).Get("trackingSet.shop.tracking"), any(on))
}

// post sends a body as sendBeacon does, and returns the status and the answer.
func (f *fixture) post(key, address, userAgent string, body any) string {
	text, _ := json.Marshal(body)
	req, _ := http.NewRequestWithContext(f.t.Context(), http.MethodPost, f.env.URL+"/graphql?key="+key, strings.NewReader(string(text)))
	req.Header = http.Header{"Content-Type": {"text/plain;charset=UTF-8"}, "User-Agent": {userAgent}, "X-Forwarded-For": {address}}
	maps.Copy(req.Header, f.header)
	req.Close = true
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	answer, _ := io.ReadAll(resp.Body)
	return fmt.Sprint(resp.StatusCode, " ", string(answer))
}

// call spells each event as "TYPE product".
func call(visitor string, events ...string) Vars {
	inputs := []Vars{}
	for _, e := range events {
		kind, product, _ := strings.Cut(e, " ")
		inputs = append(inputs, Vars{"type": kind, "productId": product})
	}
	return Vars{"query": track, "variables": Vars{"v": visitor, "e": inputs}}
}

func (f *fixture) send(address, visitor string, events ...string) string {
	return f.post(f.Storefront.Key, address, firefox, call(visitor, events...))
}

func (f *fixture) counted() string {
	return f.Select(`SELECT (coalesce(sum(views), 0), coalesce(sum(carts), 0)) FROM product_metrics`)
}

func TestAVisitorCountsOnceForAProductTypeAndDay(t *testing.T) {
	f := setUp(t)
	Equal(t, f.send("192.0.2.1", "ann", "VIEW mug", "VIEW mug", "VIEW mug-blue"), taken)
	Equal(t, f.send("192.0.2.2", "ann", "VIEW mug", "CART mug-blue"), taken)
	Equal(t, f.send("192.0.2.1", "bo", "VIEW mug"), taken)
	Equal(t, f.counted(), "(2,1)")

	// The same request a moment later is not answered from the page cache.
	again := func() { f.Storefront.Query(track, call("cy", "VIEW mug")["variables"].(Vars)) }
	again()
	f.env.Clock.Advance(11 * time.Hour)
	again()
	Equal(t, f.counted(), "(4,1)")

	Must(t, f.env.Tracking.Expire(t.Context(), f.Shop.Shop))
	Equal(t, f.Select(`SELECT array_agg(day) FROM tracked_events`), "{2026-04-17}")
}

func TestAnAddressCountsForTwentyVisitorsEvenWhenTheyRace(t *testing.T) {
	f := setUp(t)
	Equal(t, f.send("2001:db8::1", "first", "VIEW mug"), taken)
	var visitors sync.WaitGroup
	for i := range 40 {
		visitors.Go(func() {
			if answer := f.send(fmt.Sprint("2001:db8::", i), fmt.Sprint(i), []string{"VIEW mug", "VIEW mug-blue"}[i%2]); answer != taken {
				t.Error(answer)
			}
		})
	}
	visitors.Wait()
	Equal(t, f.counted(), "(20,0)")
	f.send("2001:db8::1", "first", "CART mug")
	f.send("2001:db8::1", "late", "CART mug", "VIEW secret")
	f.send("192.0.2.1", "elsewhere", "VIEW mug")
	Equal(t, f.counted(), "(22,1)")
}

func TestTheAnswerSaysNothingOfTheCatalog(t *testing.T) {
	f := setUp(t)
	for _, product := range []string{"mug", "secret", "unknown"} {
		Equal(t, f.send("192.0.2.1", "ann", "VIEW "+product), taken)
	}
	Equal(t, f.Select(`SELECT count(*) FROM products`)+f.counted(), "3(2,0)")
}

func TestCrawlersDoNotCount(t *testing.T) {
	f := setUp(t)
	for i, userAgent := range []string{
		"Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)", "Mozilla/5.0 (compatible; Google-InspectionTool/1.0)",
		"facebookexternalhit/1.1", "Mozilla/5.0 (compatible; Bytespider)", firefox + " Chrome-Lighthouse",
	} {
		Equal(t, f.post(f.Storefront.Key, "192.0.2.1", userAgent, call(fmt.Sprint(i), "VIEW mug")), taken)
	}
	f.post(f.Storefront.Key, "192.0.2.1", "Mozilla/5.0 (Linux; Android 13; CUBOT KingKong 9) Chrome/140.0 Mobile", call("ann", "VIEW mug"))
	Equal(t, f.counted(), "(1,0)")
}

func TestWhatIsRefused(t *testing.T) {
	f := setUp(t)
	expect := func(answer, part string) {
		t.Helper()
		if !strings.Contains(answer, part) {
			t.Errorf("%s lacks %s", answer, part)
		}
	}
	expect(f.send("192.0.2.1", " ", "VIEW mug"), `"field":"visitorId"`)
	expect(f.send("192.0.2.1", "ann", strings.Split(strings.Repeat(",VIEW mug", 51)[1:], ",")...), `"code":"LIMIT_EXCEEDED","field":"events"`)
	expect(f.send("192.0.2.1", "ann", "ORDER mug"), "BAD_USER_INPUT")
	expect(f.post(f.Backend.Key, "192.0.2.1", firefox, call("ann", "VIEW mug")), "401 ")
	expect(f.post(f.Storefront.Key, "192.0.2.1", firefox, Vars{"query": "{ role }"}), "415 ")
	expect(f.post(f.Storefront.Key, "192.0.2.1", firefox, call(strings.Repeat("x", 70_000))), "413 ")
	expect(f.post(f.Storefront.Key, "192.0.2.1", firefox, Vars{"query": "mutation { trackingSet(enabled: false) { __typename } }"}), "FORBIDDEN")
	Equal(t, f.counted(), "(0,0)")

	expect(f.send("192.0.2.1", "ann", "VIEW  ", "CART mug"), `"field":"productId","index":0`)
	f.turn(false)
	expect(f.send("192.0.2.1", "ann", "VIEW mug"), "WRONG_STATE")
	Equal(t, f.counted(), "(0,1)")
	Equal(t, f.Select(`SELECT count(*) FROM audit_log WHERE action = 'trackingSet'`), "2")
}

func TestAFloodLeavesTheShopItsConnections(t *testing.T) {
	f := setUp(t)
	sh, err := f.env.Shops.ByID(t.Context(), f.ID)
	Must(t, err)
	const calls = 300
	results := make(chan error, calls)
	// While the table is locked, every call that gets a connection keeps it.
	Must(t, f.env.DB.AsOwner(t.Context(), f.ID, func(tx postgres.Tx) error {
		if _, err := tx.Exec(t.Context(), "LOCK tracked_events"); err != nil {
			return err
		}
		for i := range calls {
			go func() {
				client := tracking.Client{Address: netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)})}
				_, err := f.env.Tracking.Track(budget.ForRequest(t.Context()), sh, client, fmt.Sprint(i), []*tracking.Event{{Type: ledger.View, ProductID: "mug"}})
				results <- err
			}()
		}
		Equal(t, fault.Is(<-results, fault.Busy), true)
		f.Record(Order("mug", "2026-04-16", 1, "9"))
		return nil
	}))
	counted := 0
	for range calls - 1 {
		if err := <-results; err == nil {
			counted++
		} else if !fault.Is(err, fault.Busy) {
			t.Error(err)
		}
	}
	Equal(t, f.counted(), fmt.Sprintf("(%d,0)", counted))
}

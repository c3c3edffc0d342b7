package tracking_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const trackShelf = `mutation($v: ID!, $h: String!, $p: ID) { r: shelfTrack(visitorId: $v, handle: $h, productId: $p) { userErrors { code field } } }`

// visit reports an impression, or with a product a click.
func (f *fixture) visit(address, visitor, handle string, product any) string {
	return f.post(f.Storefront.Key, address, firefox, Vars{"query": trackShelf, "variables": Vars{"v": visitor, "h": handle, "p": product}})
}

func (f *fixture) addShelf(handle string) {
	f.Admin.Query(`mutation($h: String!) { shelfUpsert(input: {handle: $h, title: "Shelf"}) { shelf { version } } }`, Vars{"h": handle})
}

func (f *fixture) visits() string {
	r := f.Backend.Query(`{ shelfTotals(from: "2026-04-01", to: "2026-04-30") { impressions clicks } }`, nil)
	return r.Text("shelfTotals.*.impressions") + r.Text("shelfTotals.*.clicks")
}

func (f *fixture) tallies() string {
	var tallies []struct {
		Type, Result string
		Events       int
	}
	f.Admin.Query(`{ browserEvents { type result events } }`, nil).Into("browserEvents", &tallies)
	return fmt.Sprint(tallies)
}

func TestImpressionsAndClicksCountAsViewsDo(t *testing.T) {
	f := setUp(t)
	f.addShelf("gifts")
	f.addShelf("home")
	for _, handle := range []string{"home", "home", "gifts", "nowhere"} {
		for _, product := range []any{nil, "mug", "mug-blue", "secret", "unknown"} {
			Equal(t, f.visit("192.0.2.1", "visitor-ann", handle, product), taken)
		}
	}
	Equal(t, f.visits()+f.counted(), "[1 1][2 2](0,0)")
	Equal(t, f.tallies(), "[{CLICK COUNTED 4} {CLICK REPEATED 5} {CLICK UNKNOWN_PRODUCT 3} {CLICK UNKNOWN_SHELF 4} "+
		"{IMPRESSION COUNTED 2} {IMPRESSION REPEATED 1} {IMPRESSION UNKNOWN_SHELF 1}]")

	// Nothing that is stored names the visitor, or is the same for two things that they did.
	f.send("192.0.2.1", "visitor-ann", "VIEW mug")
	f.Sync(State("1", "2026-04-16", "2026-04-16", With(Line("mug", 1, "9"), Vars{"shelf": "home"})))
	Equal(t, f.TablesHolding("visitor-ann", "192.0.2.1", "nowhere"), nil)
	Equal(t, f.Select("SELECT (count(*), count(DISTINCT visitor), count(DISTINCT address)) FROM tracked_events"), "(7,7,7)")

	f.env.Clock.Advance(11 * time.Hour)
	Equal(t, f.tallies(), "[]")
	for i := range 22 {
		f.visit("192.0.2.1", fmt.Sprint(i), "home", nil)
		f.visit("192.0.2.1", fmt.Sprint(i), "home", "mug")
	}
	Equal(t, f.visits(), "[1 21][2 22]")
	Equal(t, f.tallies(), "[{CLICK ADDRESS_LIMIT 2} {CLICK COUNTED 20} {IMPRESSION ADDRESS_LIMIT 2} {IMPRESSION COUNTED 20}]")
}

func TestEachReasonToIgnoreAnEventIsTallied(t *testing.T) {
	f := setUp(t)
	f.addShelf("home")
	impression := Vars{"query": trackShelf, "variables": Vars{"v": "ann", "h": "home"}}
	Equal(t, f.post(f.Storefront.Key, "192.0.2.1", "Mozilla/5.0 (X11; Linux x86_64) HeadlessChrome/140.0 Safari/537.36", impression), taken)
	f.header = http.Header{"Sec-Purpose": {"prefetch;prerender"}}
	Equal(t, f.send("192.0.2.1", "ann", "VIEW mug"), taken)
	f.header = nil
	Equal(t, strings.Contains(f.visit("192.0.2.1", "ann", "home", " "), `"field":"productId"`), true)
	Equal(t, strings.Contains(f.visit("192.0.2.1", "ann", "", nil), `"field":"handle"`), true)
	f.send("192.0.2.1", "ann", "CART  ", "CART mug", "CART mug", "CART unknown")
	f.turn(false)
	Equal(t, strings.Contains(f.visit("192.0.2.1", "ann", "home", nil), "WRONG_STATE"), true)

	Equal(t, f.visits()+f.counted(), "[0][0](0,1)")
	Equal(t, f.tallies(), "[{CART COUNTED 1} {CART MALFORMED 1} {CART REPEATED 1} {CART UNKNOWN_PRODUCT 1} {CLICK MALFORMED 1} "+
		"{IMPRESSION CRAWLER 1} {IMPRESSION MALFORMED 1} {IMPRESSION TRACKING_OFF 1} {VIEW PRERENDERED 1}]")
}

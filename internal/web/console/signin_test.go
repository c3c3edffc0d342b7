package console_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const sections = "aside nav a"

func TestSignInAndOut(t *testing.T) {
	f := setUp(t)
	f.expected = []string{"status of 401"}
	f.open("/formulas")
	f.enter("Key", "not-a-key")
	f.press("Sign in")
	f.see("[role=alert]", f.refusalOf("not-a-key"))

	f.enter("Key", " "+f.shop.Admin.Key+" ")
	f.press("Stay signed in on this device")
	f.keys(kb.Enter)
	f.see("h1", "Formulas")
	f.see(sections, "Rankings", "Shelves", "Formulas", "Imports", "Sources", "Operations", "Keys", "API")
	f.await("localStorage.length", "1")

	// One tab is open, and another has gone to a different site, where it hears of nothing.
	open, away := f.anotherTab(), f.anotherTab()
	away.visit("about:blank")
	f.press("Sign out")
	away.open("/formulas")
	for _, tab := range []*fixture{f, open, away} {
		tab.see("h1", "Sign in")
		tab.await("Object.keys(localStorage).concat(Object.keys(sessionStorage))", "shelfrank.signedOut")
	}

	open.signIn(f.shop.Admin)
	open.do(chromedp.Reload())
	open.see("h1", "Rankings")
}

// refusalOf returns what the API says to a key.
func (f *fixture) refusalOf(key string) string {
	client := *f.shop.Admin
	client.Key = key
	return client.Do("{ role }", nil).Errors[0].Message
}

func TestALinkSignsInAndLeavesNoKeyInHistory(t *testing.T) {
	t.Parallel()
	// With no worker, the first order's weekly list stays unpublished.
	f := newFixture(t, app.API)
	f.signIn(f.shop.Admin)
	history, err := chromedp.Run(f.ctx, chromedp.NavigationEntries())
	Must(t, err)
	for _, entry := range history.Entries {
		if strings.Contains(entry.URL, f.shop.Admin.Key) {
			t.Errorf("the key is in the history: %s", entry.URL)
		}
	}
	f.await("location.href", f.env.URL+"/")
	f.await("localStorage.length", "0")

	// The shop is empty, until its first order comes.
	f.read("shelfrank import --shop uk")
	f.shop.Record(Order("mug", today, 1, "18"))
	f.press("today's list")
	f.see(names, "mug")
}

func TestWhatARoleCannotUseIsNotShown(t *testing.T) {
	f := setUp(t)
	f.stock()
	f.signIn(f.shop.Storefront)
	f.see(sections, "Rankings", "API")
	f.see("th", "#", "Move", "Product", "Trend")
	f.press("Lamp")
	f.see(".standing strong", "#3")
	f.see(".heading button, .card button, .parts, [aria-label=Formula]")
	f.open("/operations")
	f.see(".heading p", "It needs an admin key.")

	f.signIn(f.shop.Backend)
	f.see(sections, "Rankings", "Shelves", "API")
	f.see("th", "#", "Move", "Product", "Trend", "Order lines", "Units", "Revenue", "Buyers", "Score")
	f.choose("Formula", "units")
	f.see(names, "Mug", "Kettle", "Lamp")
	f.press("Lamp")
	f.see(".heading button, .card button", "Hide from lists", "Edit details", "Upload")
	Equal(t, f.shop.Storefront.Do("{ formulaNames }", nil).Code(), "FORBIDDEN")
}

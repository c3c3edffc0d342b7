package console_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

var screenshots = flag.String("screenshots", "", "a folder to save a picture of each page in")

// pages has each page and dialog of a shop that has activity: its name, its address, and what to press there.
var pages = [][]string{
	{"rankings", "/rankings"},
	{"rankings-category", "/rankings?period=weekly&category=long&brand=long&formula=" + longID},
	{"checks-details", "/rankings", "Add details"},
	{"trending", "/rankings/trending?last=1d"},
	{"groups", "/rankings/groups"},
	{"find", "/rankings", "Find a product"},
	{"product", "/product?id=" + longID + "&category=long&formula=" + longID},
	{"product-details", "/product?id=" + longID, "Edit details"},
	{"product-category", "/product?id=mug", "Move or rename Kitchen"},
	{"product-hidden", "/product?id=secret"},
	{"shelves", "/shelves"},
	{"shelf-editor", "/shelves/edit?handle=home"},
	{"shelf-together", "/shelves/edit?handle=also"},
	{"shelf-results", "/shelves/results?handle=home"},
	{"shelf-delete", "/shelves", "Delete home"},
	{"formulas", "/formulas"},
	{"formula-delete", "/formulas", "Delete popularity"},
	{"experiment", "/formulas", "Change the split"},
	{"editor", "/formulas/edit?name=" + longID},
	{"sources", "/sources"},
	{"runs", "/operations"},
	{"rebuild", "/operations", "Rebuild lists"},
	{"statistics", "/operations/statistics"},
	{"images", "/operations/images"},
	{"watermark", "/operations/images", "Change"},
	{"outbox", "/operations/outbox"},
	{"event", "/operations/event?id=1"},
	{"webhooks", "/operations/webhooks"},
	{"webhook-edit", "/operations/webhooks", "Edit"},
	{"webhook-delete", "/operations/webhooks", "Delete"},
	{"browsers", "/operations/browsers"},
	{"tracking", "/operations/browsers", "Turn on"},
	{"kafka", "/operations/kafka"},
	{"audit", "/operations/audit"},
	{"keys", "/keys"},
	{"key-new", "/keys", "New key"},
	{"key-revoke", "/keys", "Revoke " + longID[:100]},
	{"api", "/api", "Run"},
	{"no-such-page", "/nowhere"},
}

var (
	longID   = strings.Repeat("Unbroken0123456789", 11)
	longName = strings.Repeat("Hand-thrown stoneware mug with a speckled glaze ", 6) + longID
)

func TestEveryPageIsAccessibleAndFitsItsScreen(t *testing.T) {
	f := setUpWithWorkers(t)
	f.open("/")
	f.see("h1", "Sign in")
	f.inspect("sign-in")
	f.signIn(f.shop.Admin)
	f.inspect("welcome")

	f.fillWithLongNames()
	for _, page := range pages {
		f.open(page[1])
		f.press(page[2:]...)
		f.inspect(page[0])
		f.run(`document.querySelector("dialog")?.close()`)
	}

	f.open("/formulas/edit")
	f.enter("Name", strings.ToUpper(longID))
	f.press("Save formula")
	f.read("differs by more than its case")
	f.inspect("editor-refused")

	f.open("/formulas/edit?name=" + longID)
	f.enter("Depth", "1")
	f.mutate(fmt.Sprintf(`formulaUpsert(input: {name: %q, terms: [{signal: VIEWS, weight: 2}]})`, longID))
	f.press("Save formula")
	f.read("This has changed since you looked.")
	f.inspect("editor-conflict")

	f.open("/operations/event?id=1")
	f.press("Retry event 1")
	f.enter("Reason", "One more try, then.")
	f.act("outboxEventDiscard", "outbox_events", "1", longName[:300])
	f.press("Retry")
	f.read("There is nothing to retry.")
	f.inspect("retry-conflict")
	f.press("Cancel")
	f.run(call(`async (text) => {
		const { toast } = await import("/js/ui/feedback.js");
		for (const tone of ["good", "info", "bad"]) toast(tone === "bad" ? text : "Short news.", tone);
	}`, longName))
	f.inspect("event-discarded")

	f.run(`document.getElementById("toasts").replaceChildren()`)
	f.signIn(f.env.Client(f.shop.Shop, shop.Viewer))
	for _, page := range [][]string{{"viewer-shelves", "/shelves"}, {"viewer-refused", "/keys"}} {
		f.open(page[1])
		f.inspect(page[0])
	}
}

// fillWithLongNames gives every page something to show, at about the greatest length that the API takes.
func (f *fixture) fillWithLongNames() {
	long := Vars{"id": "long", "name": longName}
	f.webhook(strings.Replace(failingReceiver(f.t), "//", "//shop:secret@", 1) + "/" + strings.Repeat(longID, 3))
	f.shop.Upsert(
		Vars{"id": longID, "name": longName, "brand": long, "categories": []Vars{long}, "tags": []string{longID, "gift"}, "price": "1234567.89", "url": "https://shop.invalid/" + longID},
		Vars{"id": "secret", "name": "Gift wrap", "hidden": true},
	)
	f.shop.Record(With(Order(longID, yesterday, 12345, "123456789.01"), Vars{"memberId": "m1"}),
		Event("VIEW", longID, yesterday), Event("CART", longID, yesterday), Event("LIKE", longID, yesterday))
	f.stock()
	f.shop.Record(append(crowd("lamp", "2026-04-01", 40, longID[:60]), crowd(longID, today, 90, "")...)...)
	f.sellTogether(longID, "mug")
	f.mutate(`shelfUpsert(input: {handle: "also", title: "Bought together", list: TOGETHER})`)
	f.mutate(`formulaDelete(name: "bestsellers")`)
	f.mutate(fmt.Sprintf(`shelfUpsert(input: {handle: "home", title: %q, days: 1, filter: {excludeCategoryIds: ["long"], excludeTags: [%[1]q]},
		pins: [{productId: %[1]q, position: 2, until: "2099-01-01T00:00:00Z"}]})`, longID))
	f.mutate("trackingSet(enabled: true)")
	f.mutate(`shelfTrack(visitorId: "v", handle: "home")`)
	f.mutate(`shelfTrack(visitorId: "v", handle: "home", productId: "unknown")`)
	f.mutate("trackingSet(enabled: false)")
	f.shop.Record(With(Order(longID, yesterday, 12345, "123456789.01"), Vars{"shelf": "home"}))
	key, err := f.env.Shops.CreateKey(f.t.Context(), f.shop.Shop, "test", shop.Admin, longID[:100])
	Must(f.t, err)
	f.shop.Admin.Key = key
	f.saveFormula(longID, `boosts: [{categoryId: "long", boost: 2}]`)
	f.mutate(fmt.Sprintf(`experimentSet(arms: [{formula: %q, percent: 25}])`, longID))
	f.ordersOfMembers(1, 200, "25")
	f.mutate("statisticsRunStart")
	f.shop.Refresh()
	f.addImage(longID)
	f.addImage(longID)
	f.awaitState("outbox_events", "REVIEW_REQUIRED")
	f.shop.Exec("UPDATE product_images SET work = 'failed', error = $1 WHERE id = (SELECT max(id) FROM product_images)", longName)
	f.shop.Exec("UPDATE ranking_runs SET state = 'FAILED', error = $1 WHERE id = (SELECT min(id) FROM ranking_runs)", longName)
	f.shop.Exec(`INSERT INTO rejected_messages (topic, partition, "offset", timestamp_ms, reason, payload, size, rejected_at)
		VALUES ($1, 11, 123456789012, 0, $2, convert_to($2, 'UTF8'), 70000, now())`, longID, longName)
}

// axe returns the source of axe-core.
func axe(t *testing.T) ([]byte, error) {
	return os.ReadFile(filepath.Join(NodeModules(t, "."), "axe-core", "axe.min.js"))
}

// flaws lists axe-core's serious and critical violations, whatever makes the reader scroll sideways, and a dialog whose end is out of reach.
const flaws = `axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) => [
	...violations.filter((v) => v.impact === "serious" || v.impact === "critical").flatMap((v) => v.nodes.map((n) => v.id + " at " + n.target + ": " + n.failureSummary)),
	...[...document.querySelectorAll("html, dialog, .scroller, .card, .toast")].filter((e) => e.scrollWidth > e.clientWidth + 1)
		.map((e) => e.tagName + "." + e.className + " is " + (e.scrollWidth - e.clientWidth) + " pixels too wide"),
	...[...document.querySelectorAll("dialog[open]")].filter((e) => e.getBoundingClientRect().bottom > innerHeight).map(() => "the dialog ends below the window"),
].join("\n"))`

// inspect checks the page on a light desktop and a dark phone.
func (f *fixture) inspect(name string) {
	f.t.Helper()
	f.see("[aria-busy]")
	if f.value("typeof axe") == "undefined" {
		source, err := axe(f.t)
		Must(f.t, err)
		f.do(chromedp.Evaluate[chromedp.Void](string(source)))
	}
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{390, "dark"}, {1280, "light"}} {
		f.do(chromedp.EmulateViewport(screen.width, 900))
		_, err := chromedp.Call(f.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}},
		})
		Must(f.t, err)
		if found := f.value(flaws); found != "" {
			f.t.Errorf("%s, %s at %d pixels:\n%s", name, screen.scheme, screen.width, found)
		}
		if *screenshots != "" {
			picture, err := chromedp.Run(f.ctx, chromedp.FullScreenshot(100))
			Must(f.t, err)
			Must(f.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, screen.width)), picture, 0o600))
		}
	}
}

package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestChoosingAList(t *testing.T) {
	f := setUp(t)
	f.stock()
	f.signIn(f.shop.Admin)
	f.await(`document.querySelector("[type=date]").value`, yesterday)
	f.see("[aria-label=Period] [aria-pressed=true], "+names, "Weekly", "Mug", "Kettle", "Lamp")
	f.press("Daily")
	f.see(names, "Lamp", "Kettle", "Mug")
	f.see(".ranking tbody tr:first-child :is(.up, .number:not(.muted))", "1", "1", "1", "$90.00", "1")
	f.see(".rising .name", "Lamp")
	f.see(".falling li > :not(.product), .falling .name", "Kettle", "#2", "1")
	f.see(".legend .name", "Lamp", "Kettle", "Mug")
	f.await(`document.querySelector(".ranking .sparkline").ariaLabel`, "Ranked between 1 and 2")

	f.press("Weekly")
	f.see(names, "Mug", "Kettle", "Lamp")
	f.await("document.activeElement.textContent", "Weekly")
	f.choose("Window", "calendar")
	f.read("Apr 13 – 19, 2026")
	f.press("All categories")
	f.enter("Search", "kit")
	f.see(".matches:not([aria-busy]) span", "Kitchen")
	f.keys(kb.ArrowDown + kb.Enter)
	f.see(names, "Mug", "Kettle")
	f.await("location.hash", "#/rankings?period=weekly&window=calendar&category=kitchen")
	f.do(chromedp.Reload())
	f.see(".chosen .clip", "Kitchen")
	// A later day of the present week is of the same list.
	f.choose("Date", "2026-04-18")
	f.await(`document.querySelector("[type=date]").value`, today)
	f.see(names, "Mug", "Kettle")

	// Links keep the period and the category, through pages that have no use for them too.
	f.press("Trending", "Categories and brands", "Best sellers", "Mug", "Kitchen")
	f.await("location.hash", "#/rankings?period=weekly&window=calendar&date=2026-04-18&category=kitchen")
	f.press("Earlier")
	f.see(".chosen .clip", "Kitchen")
	f.read("Nothing is ranked for Apr 6")

	f.open("/rankings?brand=halfmoon&date=2026-02-30&period=hourly")
	f.see(names, "Lamp")
	f.open("/rankings?formula=gone")
	f.see("[role=alert]", f.shop.Admin.Do(`{ rankings(formula: "gone") { formula } }`, nil).Errors[0].Message)
	f.choose("Formula", "")
	f.see(names, "Mug", "Kettle", "Lamp")
}

// download presses a list's CSV button, and returns the name and the lines of the file that the browser is given.
func (f *fixture) download(what string) (name string, lines []string) {
	f.t.Helper()
	f.run(`window.saved = new Promise((resolve) => {
		let file;
		URL.createObjectURL = (blob) => (file = blob) && "";
		HTMLAnchorElement.prototype.click = async function () {
			delete HTMLAnchorElement.prototype.click;
			resolve(this.download + new TextDecoder("utf-8", { ignoreBOM: true }).decode(await file.arrayBuffer()));
		};
	}), null`)
	f.press("Download " + what + " as CSV")
	name, text, marked := strings.Cut(f.value("saved"), "\uFEFF")
	Equal(f.t, marked, true)
	return name, strings.Split(strings.TrimSuffix(text, "\r\n"), "\r\n")
}

func TestAListShowsWhatFellWhatIsSoldOutAndItsFigureOnAPhone(t *testing.T) {
	f := setUp(t)
	f.stock()
	f.shop.Upsert(Vars{"id": "mug", "available": false})
	f.shop.Record(Order("gone", "2026-04-02", 500, "9000"))
	f.shop.Refresh()
	f.signIn(f.shop.Admin)
	f.see(".falling li > :not(.product), .falling .name", "gone", "was #1", "Out")
	_, lines := f.download("what is falling")
	Equal(t, lines[1:], []string{",gone,gone,,,,,,,1"})

	const visible = `[...document.querySelectorAll(".ranking :is(th.number, .badge)")].filter((e) => e.checkVisibility()).map((e) => e.textContent)`
	f.do(chromedp.EmulateViewport(390, 900))
	f.await(visible, "Revenue,Sold out")
	f.choose("Formula", "units")
	f.await(visible, "Units,Sold out")
	f.choose("Formula", "bestsellers")
	f.await(visible, "Buyers,Sold out")
}

func TestANewShopSeesItsNextStep(t *testing.T) {
	const next = ".steps [aria-current] strong"
	f := setUpWithWorkers(t)
	f.signIn(f.shop.Admin)
	f.see(next, "Connect")
	f.shop.Record(crowd("mug", yesterday, 3, "")...)
	f.shop.Refresh()
	f.run(`dispatchEvent(new Event("hashchange"))`)
	f.see(next, "Look at the checks")
	f.inspect("steps")
	f.press("Dismiss")
	f.see(next, "Show a shelf")
	f.press("Make a shelf")
	f.see("h1", "New shelf")
	f.mutate(`shelfUpsert(input: {handle: "home", title: "Home"})`)
	f.press("Rankings")
	f.read("1 dismissed check")
	f.see("[aria-busy], .steps")

	f.mutate(`shelfDelete(handle: "home")`)
	f.press("Daily", "Hide these steps")
	f.see("[aria-busy], .steps")
}

func TestPaging(t *testing.T) {
	f := setUp(t)
	var orders []Vars
	for n := 1; n <= 22; n++ {
		orders = append(orders, Order(fmt.Sprint("p", n), yesterday, 1, fmt.Sprint(100-n)))
	}
	// The week before had the same products in the opposite order.
	for n := 1; n <= 22; n++ {
		orders = append(orders, Order(fmt.Sprint("p", n), "2026-04-08", 1, fmt.Sprint(n)))
	}
	f.shop.Record(orders...)
	f.shop.Upsert(Vars{"id": "p2", "available": false}, Vars{"id": "p21", "available": false})
	f.shop.Refresh()
	f.signIn(f.shop.Admin)
	f.see(".falling .name", "p22", "p21", "p20")
	f.inspect("movers")
	f.press("More")
	f.await(`document.querySelectorAll(".falling li").length`, "11")
	f.press("Fewer")
	f.see("footer > span", "1–20 of 22")
	name, lines := f.download("the best sellers")
	Equal(t, fmt.Sprint(name, " ", len(lines), " ", lines[22]), "uk-best-sellers-weekly-2026-04-15.csv 23 22,p22,p22,"+f.shop.Admin.Query(
		`{ rankings(period: WEEKLY, date: "`+yesterday+`", size: 22) { entries { score } } }`, nil).Text("rankings.entries.21.score")+",1,78.00,,,1,1")
	f.press("Next")
	f.see(names, "p21", "p22")
	f.await("location.hash", "#/rankings?page=2")
	f.press("Monthly")
	f.see("footer > span", "1–20 of 22")
	f.await("history.back()", "undefined")
	f.see(names, "p21", "p22")
}

func TestTodayUpdatesItselfAndSaysWhenItCannot(t *testing.T) {
	f := setUpWithWorkers(t)
	f.stock()
	f.signIn(f.shop.Admin)

	// No refresh is scheduled, so tomorrow's weekly list stays unpublished.
	f.env.Clock.Set("2026-04-17T13:00:00Z")
	f.open("/rankings?period=weekly&date=2026-04-17")
	f.read("This list is not published yet, so you see the one before it")

	f.shop.Record(Order("kettle", "2026-04-17", 1, "50"))
	f.open("/rankings?period=daily")
	f.see(".card header .badge", "Live")
	f.see(names, "Kettle")
	f.use(names, "Kettle", "() => {}")
	f.shop.Record(Order("mug", "2026-04-17", 1, "500"))
	f.see(names, "Mug", "Kettle")
	f.await("document.activeElement.textContent", "Kettle")

	f.expected = []string{"net::ERR_"}
	f.env.Stop()
	f.see("[role=alert]", "The server could not be reached.")
	f.see(names, "Mug", "Kettle")
}

package console_test

import (
	"fmt"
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
	f.see(names, "Lamp", "Kettle", "Mug")
	f.see(".ranking tbody tr:first-child :is(.up, .number:not(.muted))", "1", "1", "1", "$90.00", "1")
	f.see(".movers .name", "Lamp")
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
	f.press("Earlier")
	f.read("Nothing is ranked for Apr 6")

	f.open("/rankings?brand=halfmoon&date=2026-02-30&period=hourly")
	f.see(names, "Lamp")
	f.open("/rankings?formula=gone")
	f.see("[role=alert]", f.shop.Admin.Do(`{ rankings(formula: "gone") { formula } }`, nil).Errors[0].Message)
	f.choose("Formula", "")
	f.see(names, "Lamp", "Kettle", "Mug")
}

func TestPaging(t *testing.T) {
	f := setUp(t)
	var orders []Vars
	for n := 1; n <= 22; n++ {
		orders = append(orders, Order(fmt.Sprint("p", n), yesterday, 1, fmt.Sprint(100-n)))
	}
	f.shop.Record(orders...)
	f.shop.Refresh()
	f.signIn(f.shop.Admin)
	f.see("footer > span", "1–20 of 22")
	f.press("Next")
	f.see(names, "p21", "p22")
	f.await("location.hash", "#/rankings?page=2")
	f.press("Monthly")
	f.see("footer > span", "1–20 of 22")
	f.await("history.back()", "undefined")
	f.see(names, "p21", "p22")
}

func TestTodayUpdatesItselfAndSaysWhenItCannot(t *testing.T) {
	f := setUp(t)
	f.stock()
	f.signIn(f.shop.Admin)

	// No refresh is scheduled, so tomorrow's weekly list stays unpublished.
	f.env.Clock.Set("2026-04-17T13:00:00Z")
	f.open("/rankings?period=weekly&date=2026-04-17")
	f.read("This list is not published yet, so you see the one before it")

	f.shop.Record(Order("kettle", "2026-04-17", 1, "50"))
	f.open("/rankings")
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

package console_test

import (
	"fmt"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestEachCheckHasItsRemedy(t *testing.T) {
	const rows = ".checks > li > p, .checks summary"
	f := setUpWithWorkers(t)
	f.shop.Upsert(Vars{"id": "mug", "name": "Mug", "url": "/mug"}, Vars{"id": "tips", "name": "Tips", "url": "/tips"})
	f.shop.Record(append(crowd("shipping", yesterday, 2, ""), crowd("tips", yesterday, 2, "")...)...)
	f.shop.Record(append(crowd("cap", yesterday, 2, ""), Order("mug", yesterday, 50, "500"))...)
	f.mutate(`formulaDelete(name: "bestsellers")`)
	f.shop.Refresh()
	f.signIn(f.shop.Admin)
	f.see(".checks summary", "2 products look like postage, fees or adjustments", "2 of the latest week's top 20 lack a name or a link")

	// One bad link keeps all from being saved, so the second try is no conflict with the first.
	f.press("Add details")
	f.await(`document.getElementsByName("url.1").length`, "1")
	f.run(`document.querySelector("[name='url.0']").value = "/a", document.querySelector("[name='url.1']").value = "javascript:alert(1)"`)
	f.press("Save")
	f.await("document.activeElement.name", "url.1")
	Equal(t, f.shop.Select("SELECT count(url) FROM products"), "2")
	f.press("Cancel")

	f.press("Dismiss all")
	f.see(".dismissed summary", "2 dismissed checks")
	f.inspect("checks-dismissed")
	f.press("Bring all back")
	f.told("good", "Brought back 2 checks.")
	Equal(t, f.shop.Select("SELECT count(*) FROM check_dismissals"), "0")

	f.press("Hide them", "Tips (tips)", "Hide")
	f.told("good", "Hid 1 product from every list.")
	f.see(names, "Mug", "cap", "Tips")
	f.press("Dismiss")
	f.told("good", "Dismissed 1 check. The way back is at the end of this page.")
	Equal(t, f.shop.Select("SELECT check_id FROM check_dismissals"), "NOT_A_PRODUCT:tips")

	f.press("Add details to cap")
	f.enter("Name", "Cap")
	f.enter("Link", "javascript:alert(1)")
	f.press("Save")
	f.await("document.activeElement.name", "url.0")
	f.enter("Link", "/cap")
	f.press("Save")
	f.told("good", "Saved the details of 1 product.")

	f.read("one buyer has 50 of its 50 units")
	f.press("Use bestsellers", "Make default")
	f.told("good", "bestsellers is the default.")
	f.see(names, "Cap", "Tips", "Mug")
	f.see(rows, "1 dismissed check")
}

func TestAPresetIsBacktestedAndAdded(t *testing.T) {
	const held = ".backtest:not([aria-busy]) [data-title='Buyers held']"
	f := setUp(t)
	// Twenty bulk orders fill the list by revenue, and leave out the mug that most people buy.
	orders := append(crowd("mug", "2026-04-08", 2, ""), crowd("mug", yesterday, 3, "")...)
	for n := range 20 {
		orders = append(orders, Order(fmt.Sprint("bulk", 10+n), "2026-04-08", 10, fmt.Sprint(100-n)))
	}
	f.shop.Record(append(orders, Order("bulk10", yesterday, 1, "5"))...)
	f.mutate(`formulaDelete(name: "bestsellers")`)
	f.shop.Refresh()
	f.signIn(f.shop.Admin)
	f.press("See the backtest")
	f.see(held, "25%", "100%")
	f.see(".shares circle title", "Now, by revenue: 25% after Apr 8, 2026", "With the draft: 100% after Apr 8, 2026")
	f.choose("Signal 1", "UNITS")
	f.see(held, "25%", "25%")
	f.press("Earlier")
	f.read("A backtest needs more than a week of history")

	f.press("Formulas", "Add bestsellers")
	f.see("td .name", "revenue", "popularity", "units", "bestsellers")
	f.see("h2", "4 formulas", "Experiment")
}

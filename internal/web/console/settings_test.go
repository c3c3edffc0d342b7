package console_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestARetentionThatPurgesAsksFirst(t *testing.T) {
	f := setUpWithWorkers(t)
	f.shop.Record(Order("mug", "2025-12-01", 1, "9"))
	f.shop.Refresh()
	retention := func() string { return f.shop.Select("SELECT retention_days FROM shops WHERE id = current_shop()") }
	lists := f.shop.Select("SELECT count(*) FROM mv_product_rank")
	f.signIn(f.shop.Admin)
	f.press("Operations", "Retention", "Change")
	f.enter("Days", "36")
	f.press("Save")
	f.read("This purges " + lists + " published lists. It also purges the metrics of Dec 1, 2025.")
	f.press("Cancel")
	Equal(t, retention(), "null")

	f.enter("Days", "365")
	f.press("Save")
	f.see(".facts dd", "for 365 days")

	f.press("Change")
	f.enter("Days", "36")
	f.press("Save", "Purge")
	f.see(".facts dd", "for 36 days")
	Equal(t, retention(), "36")
}

func TestTheFewestBuyersOfABadgeAreChanged(t *testing.T) {
	f := setUp(t)
	f.signIn(f.shop.Admin)
	f.press("Shelves")
	f.see(".facts dd", "3")
	f.press("Change the fewest buyers")
	f.enter("Fewest buyers", "10")
	f.press("Save")
	f.see(".facts dd", "10")
	Equal(t, f.shop.Select("SELECT badge_min_buyers FROM shops WHERE id = current_shop()"), "10")
}

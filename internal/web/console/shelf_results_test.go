package console_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAShelfsResultsSayWhatIsOffAndThenWhatItEarned(t *testing.T) {
	f := setUp(t)
	f.stock()
	f.mutate(`shelfUpsert(input: {handle: "home", title: "Home"})`)
	f.signIn(f.shop.Admin)
	f.press("Shelves")
	f.read("Tracking is off, so impressions and clicks do not count.")
	f.mutate("trackingSet(enabled: true)")
	f.press("Results of home")
	f.read("No page has reported an impression")

	for _, call := range []string{`visitorId: "a"`, `visitorId: "b"`, `visitorId: "b"`, `visitorId: "a", productId: "lamp"`} {
		f.mutate(`shelfTrack(handle: "home", ` + call + `)`)
	}
	f.press("7 days")
	f.read("No order has followed a click")

	f.shop.Sync(With(State("1", "2026-04-02", yesterday, With(Line("lamp", 2, "180"), Vars{"shelf": "home"})),
		Vars{"refunds": []Vars{Refund(yesterday, Line("lamp", 1, "90"))}}))
	f.press("30 days")
	f.see(".facts dd", "2", "1", "50.0%", "1", "1", "$90.00", "6.6%")
	f.see(".columns title", "Apr 2, 2026: $90.00")
	f.see("tbody .name, tbody .number", "Lamp", "1", "50.0%", "1", "1", "$90.00")
	f.read("not what the shelf caused")
	f.press("Clicks")
	f.see(".columns title", "Apr 16, 2026: 1")
	f.choose("To", yesterday)
	f.see(".facts dd", "0", "0", "–", "1", "1", "$90.00", "6.6%")

	f.press("Shelves")
	f.see(".earnings .number:not(th)", "2", "1", "50.0%", "1", "1", "$90.00")
	f.open("/operations/browsers")
	f.see("tbody td", "Counted", "0", "0", "2", "1", "Ignored: the visitor had counted already", "0", "0", "1", "0")
}

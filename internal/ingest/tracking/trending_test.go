package tracking_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestEventsFromBrowsersCountInWindowsOfHours(t *testing.T) {
	f := setUp(t)
	// In the baseline, and in this hour, another product has most of the interest.
	var others []Vars
	for _, at := range []string{"2026-04-10T12:00:00Z", "2026-04-16T12:50:00Z"} {
		for range 20 {
			others = append(others, Event("VIEW", "cup", at), Event("CART", "cup", at))
		}
	}
	f.Record(others...)
	for _, visitor := range []string{"a", "b", "c", "d", "e", "f", "g", "h"} {
		Equal(t, f.post(f.Storefront.Key, "192.0.2.1", firefox, call(visitor, "VIEW mug", "CART mug-blue")), taken)
	}
	for _, signal := range []string{"VIEWS", "CARTS"} {
		trend := f.Backend.Query(`{ trending(hours: 1, signal: `+signal+`) { entries { product { id } seen } } }`, nil)
		Equal(t, trend.Text("trending.entries.*.product.id")+trend.Text("trending.entries.*.seen"), "[mug][8]")
	}
}

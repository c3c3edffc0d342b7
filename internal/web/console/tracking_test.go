package console_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestTrackingIsSwitchedOnAndOff(t *testing.T) {
	f := setUp(t)
	f.signIn(f.shop.Admin)
	f.press("Operations", "Browsers", "Turn on", "Turn on")
	f.see("h2 .badge", "On")
	Equal(t, f.shop.Select("SELECT tracking FROM shops"), "true")

	f.mutate("trackingSet(enabled: false)")
	f.press("Turn off")
	f.read("Tracking is off already.")
}

package main

import (
	"strings"
	"testing"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestARetentionPurgesOnlyOnceTheUserHasAgreed(t *testing.T) {
	s := sharing(t).Shop("uk")
	older := time.Now().AddDate(0, 0, -300).Format(time.DateOnly)
	old := time.Now().AddDate(0, 0, -200).Format(time.DateOnly)
	s.Record(Order("mug", older, 1, "9"), Order("mug", old, 1, "9"))
	s.Refresh()
	state := func() string {
		return s.Select("SELECT (retention_days, tracking, (SELECT count(*) FROM product_metrics)) FROM shops WHERE slug = 'uk'")
	}
	update := func(answer, flags string) string {
		_, notices := runWithInput(t, answer, strings.Fields("shop update uk "+flags)...)
		return notices
	}
	for answer, refusal := range map[string]string{"": "failed: --yes is missing", "no\n": "failed: nothing was changed"} {
		notices := update(answer, "--retention-days 36 --tracking on")
		lists := s.Select("SELECT count(*) FROM mv_product_rank") + " published lists"
		for _, want := range []string{lists, older + " to " + old, refusal} {
			if !strings.Contains(notices, want) {
				t.Errorf("%q lacks %q", notices, want)
			}
		}
		Equal(t, state(), "(,f,2)")
	}

	// Nothing is that old, so there is nothing to ask.
	Equal(t, update("", "--retention-days 365"), "")
	Equal(t, state(), "(365,f,2)")
	update("yes\n", "--retention-days 180")
	Equal(t, state(), "(180,f,1)")
	update("", "--retention-days 36 --yes")
	Equal(t, state(), "(36,f,0)")
}

func TestTheFewestBuyersOfABadgeAreSet(t *testing.T) {
	s := sharing(t).Shop("uk")
	says(t, "shop update uk --badge-min-buyers 10", "", "A badge takes 10 buyers")
	says(t, "shop update uk --badge-min-buyers=-1", "", "failed: minBuyers must be 0 or more")
	says(t, "shop update uk --badge-min-buyers 4294967297", "", "failed: minBuyers must be at most")
	Equal(t, s.Select("SELECT badge_min_buyers FROM shops WHERE slug = 'uk'"), "10")
}

package graph_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestARetentionsPreviewIsWhatItThenPurges(t *testing.T) {
	env := dayAfterSales(t)
	s := env.Shop("shop")
	s.Record(Order("mug", "2025-11-03", 1, "9"), Order("mug", "2025-12-01", 1, "9"), Order("mug", "2026-02-01", 1, "9"), Order("mug", salesDay, 1, "9"))
	s.Refresh()
	preview := func(days string) *Response {
		return s.Admin.Query(`{ p: retentionPreview(days: `+days+`) { lists firstDay lastDay } }`, nil)
	}
	const nothing = "map[firstDay:<nil> lastDay:<nil> lists:0]"
	Equal(t, []string{preview("365").Text("p"), preview("null").Text("p")}, []string{nothing, nothing})
	s.Admin.Refuses(`{ retentionPreview(days: 0) { lists } }`, "BAD_USER_INPUT", "null for ever")
	s.Admin.Refuses(`{ retentionPreview(days: 36501) { lists } }`, "BAD_USER_INPUT", "36500")

	loss := preview("36")
	Equal(t, loss.Text("p.firstDay")+" "+loss.Text("p.lastDay"), "2025-11-03 2025-12-01")
	before := s.Select("SELECT count(*) FROM mv_product_rank")
	s.Admin.Query(`mutation { retentionSet(days: 36) { shop { slug } } }`, nil)
	// What is due to go under the present retention is no new loss.
	Equal(t, preview("36").Text("p"), nothing)

	changed, err := env.Shops.ByID(t.Context(), s.ID)
	Must(t, err)
	Must(t, env.Runs.Purge(t.Context(), changed))
	Equal(t, s.Select("SELECT "+before+" - count(*) FROM mv_product_rank"), loss.Text("p.lists"))
	Equal(t, s.Select("SELECT min(day) FROM product_metrics"), "2026-02-01")
}

package ranking_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestRaisingTheRetentionBringsBackWhatTheOrdersGive(t *testing.T) {
	env, s := setUp(t)
	const old = "2025-06-10"
	s.Record(With(Order("A", old, 3, "9"), Vars{"orderId": "1", "market": "de"}), With(Cancel("A", "2025-06-12", 1, "3"), Vars{"orderId": "1"}),
		Order("B", "2024-01-05", 1, "2"), Event("VIEW", "A", old), Order("B", yesterday, 1, "2"))
	views, err := env.Imports.Import(t.Context(), s.Shop, importer.Request{Paths: []string{importer.Stdin}, Stdin: strings.NewReader("type,sku,time\nview,A," + old + "\n")})
	Must(t, err)
	retain := func(days any) {
		s.Admin.Query(`mutation($days: Int) { retentionSet(days: $days) { shop { slug } } }`, Vars{"days": days})
		sh, err := env.Shops.ByID(t.Context(), s.ID)
		Must(t, err)
		Must(t, env.Runs.Purge(t.Context(), sh))
		s.Refresh()
	}
	kept := func() string {
		return s.Select(`SELECT string_agg(concat_ws(' ', day, views, units), '; ' ORDER BY day) FROM product_metrics WHERE day < '2026-01-01'`)
	}
	retain(36)
	Equal(t, kept(), "null")
	// An order of a purged day comes meanwhile.
	s.Sync(State("2", old, today, Line("A", 4, "12")))

	retain(365)
	Equal(t, kept(), "2025-06-10 1 7; 2025-06-12 0 -1")
	june := func(args string) string {
		var list struct {
			Source  string
			Entries []struct{ Signals struct{ Units, Buyers int } }
		}
		Eventually(t, "the server knows the retention", func() bool {
			s.Backend.Query(`{ r: rankings(period: WEEKLY, date: "2025-06-13"`+args+`) { source entries { signals { units buyers } } } }`, nil).Into("r", &list)
			return list.Source == "PUBLISHED"
		})
		return fmt.Sprint(list.Entries)
	}
	Equal(t, june("")+june(`, market: "de"`), "[{{6 2}}][{{2 1}}]")

	retain(nil)
	_, err = env.Imports.Undo(t.Context(), s.Shop, "test", views.ID)
	Must(t, err)
	Equal(t, kept(), "2024-01-05 0 1; 2025-06-10 0 7; 2025-06-12 0 -1")
}

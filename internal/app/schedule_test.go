package app_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAShopRestsWhileItHasNoWork(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-16T12:00:00Z")
	s := env.Shop("uk")
	visits := func() (n int) {
		for turn := range 4 {
			due, err := env.Shops.Due(t.Context(), env.Now().Add(time.Duration(turn)*shop.RestingVisits/4), shop.RestingVisits/4)
			Must(t, err)
			n += len(due)
		}
		return n
	}
	rests := func() bool {
		Must(t, env.Shops.Rest(t.Context(), s.Shop, env.Now()))
		return visits() == 1
	}
	s.Refresh()
	Equal(t, rests(), true)

	s.Record(Order("A", "2026-04-16", 1, "5"))
	Equal(t, visits(), 4)
	Equal(t, rests(), false)
	s.Refresh()
	Equal(t, rests(), true)

	// Work that commits after the shop was found to have none still wakes it.
	Must(t, env.DB.InShop(t.Context(), s.ID, func(tx postgres.Tx) error {
		err := tx.ProductsMark(t.Context(), "visibility", []int32{0})
		Equal(t, rests(), true)
		return err
	}))
	Equal(t, visits(), 4)
	s.Refresh()
	Equal(t, rests(), true)

	env.Clock.Set("2026-04-17T00:00:01Z")
	Equal(t, visits(), 4)
	Equal(t, rests(), false)
	s.Refresh()
	Equal(t, rests(), true)
	Equal(t, s.Select("SELECT count(*) FROM shop_wakes"), "1")
}

// history holds the tables that are meant to grow with a shop's past.
var history = []string{"books", "baskets", "book_members", "event_ids", "postings", "product_metrics", "metric_blocks", "market_blocks", "mv_product_rank"}

// age makes all that goes by the database's clock ten days older.
const age = `UPDATE changes SET planned_at = planned_at - interval '10 days';
	UPDATE outbox_events SET finished_at = finished_at - interval '10 days';
	UPDATE statistics_runs SET superseded_at = superseded_at - interval '10 days';
	UPDATE leases SET expires_at = expires_at - interval '10 days';
	UPDATE river_job SET finalized_at = finalized_at - interval '10 days'`

// Each round is a day of trade, ten days after the last, and a server that starts runs every chore.
func TestOnlyHistoryGrowsOverAYear(t *testing.T) {
	t.Parallel()
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	env := NewPart(t, app.API, "SHELFRANK_WEBHOOK_ALLOW_CIDRS=127.0.0.1")
	env.Clock.Set("2030-01-01T12:00:00Z")
	s := env.Shop("uk")
	s.Upsert(Vars{"id": "A"}, Vars{"id": "B"})
	s.Admin.Query(`mutation($url: String!) { webhookCreate(url: $url, topics: [RANKINGS_PUBLISHED]) { secret } trackingSet(enabled: true) { shop { id } } }`,
		Vars{"url": receiver.URL})
	worker := env.Another(app.Worker)
	chores := choreKinds(t, s)

	most := [2]map[string]int{{}, {}}
	const rounds = 36
	for round := range rounds {
		now := env.Now().Format(time.RFC3339)
		s.Record(Event("VIEW", "A", now), With(Order("A", now, 1, "5"), Vars{"market": "de", "memberId": "m"}))
		s.Sync(State(fmt.Sprint(round), now, now, Line("B", 1+round%2*9, "7")))
		s.Storefront.Query(`mutation { eventsTrack(visitorId: "v", events: [{type: VIEW, productId: "B"}]) { userErrors { code } } }`, nil)
		runChores(t, env, s, chores)
		for table, rows := range rowsOfTables(s) {
			most[2*round/rounds][table] = max(most[2*round/rounds][table], rows)
		}
		s.Exec(age)
		env.Clock.Advance(10 * 24 * time.Hour)
	}
	for _, table := range []string{"changes", "outbox_events", "ranking_runs", "recent_interest", "tracked_events", "event_ids", "statistics_runs", "shop_wakes"} {
		if most[0][table] == 0 {
			t.Errorf("nothing was written to %s", table)
		}
	}
	for _, table := range slices.Sorted(maps.Keys(most[1])) {
		// What is left at a moment depends on the order in which chores ran. Growth would double it.
		if first, second := most[0][table], most[1][table]; !slices.Contains(history, table) && second > first*3/2+2 {
			t.Errorf("%s had at most %d rows in the first half of the year, and %d in the second", table, first, second)
		}
	}

	// A sale's ID is kept with its order, and a view's is not.
	Equal(t, s.Select("SELECT count(*) <= 1 FROM event_ids WHERE seen_at < 'infinity'"), "true")

	// River's cleaner runs when a server becomes the leader, and every 30 seconds.
	worker.Stop()
	env.Another(app.Worker)
	Eventually(t, "River has deleted the old jobs", func() bool {
		return s.Select("SELECT count(*) FROM river_job WHERE finalized_at < now() - interval '9 days'") == "0"
	})
}

// choreKinds returns the periodic jobs that a new server has enqueued. River deletes them once they are old.
func choreKinds(t *testing.T, s *Shop) (kinds []string) {
	t.Helper()
	Eventually(t, "the schedule has started", func() bool {
		s.SelectJSON(&kinds, "SELECT json_agg(DISTINCT kind) FROM river_job WHERE kind = queue AND max_attempts = 1")
		return slices.Contains(kinds, "outbox_purge")
	})
	return kinds
}

// runChores enqueues each periodic job once, and waits for all that follows from them.
func runChores(t *testing.T, env *Env, s *Shop, kinds []string) {
	t.Helper()
	for _, kind := range kinds {
		_, err := env.Queue.Insert(t.Context(), chore(kind), &river.InsertOpts{Queue: kind, MaxAttempts: 1})
		Must(t, err)
	}
	Eventually(t, "the jobs are done", func() bool { return s.Select("SELECT count(*) FROM river_job WHERE finalized_at IS NULL") == "0" })
}

type chore string

func (c chore) Kind() string { return string(c) }

func (chore) MarshalJSON() ([]byte, error) { return []byte("{}"), nil }

func rowsOfTables(s *Shop) (rows map[string]int) {
	s.SelectJSON(&rows, `SELECT json_object_agg(relname, (xpath('//n/text()', query_to_xml('SELECT count(*) AS n FROM ' || relname, false, true, '')))[1]::text::integer)
		FROM pg_class WHERE relrowsecurity`)
	return rows
}

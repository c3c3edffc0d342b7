package outbox_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

type runData struct {
	Shop, RunID, From, To, Error string
	Formulas, Periods            []string
}

func dataOf(t *testing.T, r request) runData {
	t.Helper()
	var payload struct{ Data runData }
	Must(t, json.Unmarshal(r.body, &payload))
	return payload.Data
}

func (f *fixture) lastRun() *Response {
	f.t.Helper()
	return f.Admin.Query(`{ r: rankingRuns(first: 1) { nodes { id version state } } }`, nil)
}

func TestOneMessageForARunThatReorders(t *testing.T) {
	f := setUp(t, app.API)
	f.env.Clock.Set("2026-04-16T13:00:00Z")
	r := f.receiver(accept, published)
	// By buyers the two products tie, so any order would reorder its lists.
	f.Admin.Query(`mutation { formulaDelete(name: "bestsellers") { userErrors { code } } }`, nil)
	var year []Vars
	for day := range 365 {
		date := time.Date(2026, 4, 16-day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		year = append(year, Order("hat", date, 5, "50.00"), Order("cap", date, 1, "10.00"))
	}
	f.Record(year...)
	f.Refresh()
	const events = "SELECT count(*) FROM outbox_events"
	Equal(t, f.Select(events), "1")
	Must(t, f.deliver(r.id))
	Equal(t, dataOf(t, r.got()[0]), runData{
		Shop: "uk", RunID: f.lastRun().Text("r.nodes.0.id"), From: "2025-04-01", To: "2026-04-16",
		Formulas: []string{"popularity", "revenue", "units"}, Periods: []string{"DAILY", "MONTHLY", "WEEKLY"},
	})

	// The leader only draws further ahead.
	f.Record(Order("hat", "2026-03-10", 1, "10.00"))
	f.Refresh()
	Equal(t, f.Select(events), "1")

	// This takes one day by revenue, and no week.
	f.Record(Order("cap", "2026-03-20", 1, "45.00"))
	f.Refresh()
	Equal(t, f.Select(events), "2")
	Must(t, f.deliver(r.id))
	Equal(t, dataOf(t, r.got()[1]), runData{
		Shop: "uk", RunID: f.lastRun().Text("r.nodes.0.id"), From: "2026-03-20", To: "2026-03-20",
		Formulas: []string{"revenue"}, Periods: []string{"DAILY"},
	})
}

func TestLongFormulaNamesCannotFailARun(t *testing.T) {
	f := setUp(t, app.API)
	f.env.Clock.Set("2026-04-16T13:00:00Z")
	r := f.receiver(accept, published)
	for letter := range strings.SplitSeq("abcdefghijklmnop", "") {
		Equal(t, f.Admin.Query(`mutation($name: String!) {
			r: formulaUpsert(input: {name: $name, terms: [{signal: UNITS, weight: 1}]}) { userErrors { message } } }`,
			Vars{"name": letter + strings.Repeat("<", 199)}).Text("r.userErrors"), "[]")
	}
	f.Record(Order("hat", "2026-04-15", 1, "10.00"))
	f.Refresh()
	Must(t, f.deliver(r.id))
	data := dataOf(t, r.got()[0])
	Equal(t, data.Formulas, nil)
	Equal(t, data.To, "2026-04-16")
}

func TestFailedRunIsAnnouncedAndRetried(t *testing.T) {
	f := setUp(t, app.Everything)
	f.env.Clock.Set("2026-04-16T13:00:00Z")
	successes, failures := f.receiver(accept, published), f.receiver(accept, failed)
	f.Exec("ALTER TABLE mv_product_rank ADD CONSTRAINT out_of_order CHECK (false)")
	f.Record(Order("hat", "2026-04-15", 1, "10.00"))
	Must(t, f.env.Runs.Refresh(t.Context(), f.Shop.Shop))

	data := dataOf(t, failures.await(t, 1)[0])
	contains(t, data.Error, "out_of_order")
	Equal(t, data.To, "2026-04-16")
	Equal(t, f.Select("SELECT count(*) FROM outbox_events"), "1")

	f.Exec("ALTER TABLE mv_product_rank DROP CONSTRAINT out_of_order")
	const retryRun = `mutation($input: RetryInput!) { r: rankingRunRetry(input: $input) { run { id version state from } userErrors { code } } }`
	input := Vars{"id": data.RunID, "expectedVersion": f.lastRun().Get("r.nodes.0.version"), "reason": "The table is mended", "idempotencyKey": "k"}
	refusal := func(c *Client, change Vars) string {
		return c.Query(retryRun, Vars{"input": With(maps.Clone(input), change)}).Text("r.userErrors.*.code")
	}
	Equal(t, refusal(f.Admin, Vars{"expectedVersion": 99}), "[STALE_VERSION]")
	Equal(t, refusal(f.neighbour().Admin, nil), "[NOT_FOUND]")
	first := f.Admin.Query(retryRun, Vars{"input": input})
	Equal(t, first.Text("r.run.state"), "RUNNING")

	Equal(t, dataOf(t, successes.await(t, 1)[0]).RunID, data.RunID)
	Equal(t, f.lastRun().Text("r.nodes.0.state"), "COMPLETED")
	Equal(t, f.Admin.Query(retryRun, Vars{"input": input}).Text("r"), first.Text("r"))
	Equal(t, refusal(f.Admin, Vars{"idempotencyKey": "new", "expectedVersion": f.lastRun().Get("r.nodes.0.version")}), "[WRONG_STATE]")
	Equal(t, f.Select("SELECT array_agg(kind) FROM manual_retries"), "{rankingRun}")
	Equal(t, f.Select("SELECT array_agg(reason) FROM audit_log WHERE action = 'rankingRunRetry'"), `{"The table is mended"}`)
}

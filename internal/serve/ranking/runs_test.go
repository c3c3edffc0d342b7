package ranking_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/derive/run"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func lastRun(s *Shop) *Response {
	return s.Admin.Query(`{ rankingRuns(first: 1) { nodes { id state from to partitions partitionsDone error } } }`, nil)
}

func awaitRun(t *testing.T, s *Shop, state string) {
	t.Helper()
	Eventually(t, "the run is "+state, func() bool { return lastRun(s).Text("rankingRuns.nodes.*.state") == "["+state+"]" })
}

// startRun starts a run whose jobs nobody works, and returns its first step.
func startRun(t *testing.T, env *Env, s *Shop) run.StepRef {
	t.Helper()
	Must(t, env.DB.InShop(t.Context(), s.ID, func(tx postgres.Tx) error { return env.Runs.RefreshIn(t.Context(), tx) }))
	runs, err := env.Runs.List(t.Context(), s.Shop, run.Running, 1<<62, 1)
	Must(t, err)
	return run.StepRef{ShopID: s.ID, RunID: runs[0].ID, Step: 1}
}

// workStep does by hand what the jobs of a step with one partition do.
func workStep(t *testing.T, env *Env, step run.StepRef) {
	t.Helper()
	Must(t, env.Runs.Partition(t.Context(), run.PartitionArgs{StepRef: step, Partition: 1}))
	Must(t, env.Runs.Merge(t.Context(), step))
}

// rewritten returns the lists of the default formula that were written between two calls of writes.
func rewritten(t *testing.T, s *Shop, before, after string) (lists []string) {
	t.Helper()
	var was, is map[string]string
	Must(t, json.Unmarshal([]byte(before), &was))
	Must(t, json.Unmarshal([]byte(after), &is))
	prefix := s.Select("SELECT id FROM formulas WHERE is_default") + " "
	for list, xid := range is {
		if name, ok := strings.CutPrefix(list, prefix); ok && was[list] != xid {
			lists = append(lists, name)
		}
	}
	slices.Sort(lists)
	return lists
}

func named(span, first string, n int) (lists []string) {
	day, _ := time.Parse(time.DateOnly, first)
	for i := range n {
		lists = append(lists, span+" "+day.AddDate(0, 0, i).Format(time.DateOnly))
	}
	return lists
}

// sellDaily sells two of A and one of B on each of the last days.
func sellDaily(s *Shop, days int) {
	var events []Vars
	last, _ := time.Parse(time.DateOnly, today)
	for ago := range days {
		date := last.AddDate(0, 0, -ago).Format(time.DateOnly)
		events = append(events, Order("A", date, 2, "20"), Order("B", date, 1, "15"))
	}
	s.Record(events...)
}

func TestALateCancellationChangesJustItsLists(t *testing.T) {
	_, s := setUp(t)
	sellDaily(s, 70)
	s.Refresh()
	before := writes(s)

	s.Record(Cancel("A", "2026-03-30", 2, "20"))
	s.Refresh()
	Equal(t, ids(s, on("2026-03-30")), "[B A]")
	Equal(t, rewritten(t, s, before, writes(s)), slices.Concat(
		named("calendar_month", "2026-03-31", 1), named("calendar_week", "2026-04-05", 1), named("day", "2026-03-30", 1),
		named("rolling_month", "2026-03-30", 22), named("rolling_week", "2026-03-30", 7)))
	// The day after is ranked too, for its carry-over, and comes out the same.
	Equal(t, s.Select("SELECT lists FROM ranking_runs ORDER BY id DESC LIMIT 1"), fmt.Sprint(4*(1+1+2+22+7)))
}

func TestARefreshWithNothingMarkedOnlyLooks(t *testing.T) {
	env, s := setUp(t)
	sellDaily(s, 3)
	s.Refresh()
	Equal(t, env.SQL.During(func() { Must(t, env.Runs.Refresh(t.Context(), s.Shop)) }), []string{"RefreshDue"})
}

func TestARebuildLeavesOtherDatesAlone(t *testing.T) {
	env, s := setUp(t)
	sellDaily(s, 70)
	s.Refresh()
	before := writes(s)
	// A rebuild trusts neither the packed days nor the lists.
	s.Exec("UPDATE metric_blocks SET data = 'rubbish' WHERE day = '2026-03-10'")

	env.Another(app.Worker)
	started := s.Admin.Query(`mutation { rankingsRebuild(from: "2026-03-12", to: "2026-03-12") { run { from to } } }`, nil)
	Equal(t, started.Text("rankingsRebuild.run"), "map[from:2026-03-12 to:2026-03-12]")
	awaitRun(t, s, "COMPLETED")
	Equal(t, rewritten(t, s, before, writes(s)), []string{
		"calendar_month 2026-03-31", "calendar_week 2026-03-15", "day 2026-03-12", "rolling_month 2026-03-12", "rolling_week 2026-03-12",
	})
	Equal(t, page(s.Admin, "period: WEEKLY, "+on("2026-03-12")).Text("page.entries.*.signals.units"), "[14 7]")

	refused := s.Admin.Query(`mutation { rankingsRebuild(from: "2026-03-12", to: "2026-03-11") { run { id } userErrors { code field } } }`, nil)
	Equal(t, refused.Text("rankingsRebuild"), "map[run:<nil> userErrors:[map[code:INVALID field:to]]]")
}

func TestPartitionsChangeNothing(t *testing.T) {
	env, _ := setUp(t)
	var lists []string
	for _, partitions := range []string{"1", "4", "7"} {
		s := env.Another(app.API, "SHELFRANK_PARTITIONS="+partitions).Shop("p" + partitions)
		var events []Vars
		for i := range 300 {
			events = append(events, Order(fmt.Sprint("P", i), "2026-04-16", 1+i%7, fmt.Sprint(1+i%40)))
		}
		s.Record(events...)
		s.Refresh()
		Equal(t, lastRun(s).Text("rankingRuns.nodes.0.partitionsDone"), partitions)
		Equal(t, s.Select("SELECT count(*) FROM mv_product_rank_staging"), "0")
		lists = append(lists, s.Select("SELECT md5(string_agg(entries, '' ORDER BY formula_id, span, start_date)) FROM mv_product_rank"))
	}
	Equal(t, lists[1:], []string{lists[0], lists[0]})
}

func TestMissedDaysArePublishedAtTheStart(t *testing.T) {
	env, s := setUp(t)
	s.Record(Order("A", today, 1, "5"))
	s.Refresh()
	env.Clock.Advance(3 * 24 * time.Hour)
	env.Another(app.Worker)
	Eventually(t, "today's list is published", func() bool { return page(s.Admin, "period: WEEKLY").Text("page.source") == "PUBLISHED" })
	for _, date := range []string{"2026-04-21", "2026-04-22"} {
		Equal(t, page(s.Admin, "period: MONTHLY, "+on(date)).Text("page.source"), "PUBLISHED")
	}
	Equal(t, ids(s, on("2026-04-21")), "[A]")
}

func TestTheDayTurnsOverAcrossAClockChange(t *testing.T) {
	env, _ := setUp(t)
	// 8 March has 23 hours in New York.
	env.Clock.Set("2026-03-09T03:30:00Z")
	s := shopIn(env, "ny", "America/New_York", "USD", time.Monday)
	s.Record(Order("A", "2026-03-08T05:00:00Z", 1, "5"), Order("A", "2026-03-09T03:29:00Z", 1, "5"), Order("early", "2026-03-09T04:00:00Z", 1, "9"))
	s.Refresh()
	week := page(s.Admin, "period: WEEKLY")
	Equal(t, week.Text("page.endDate")+week.Text("page.entries.*.signals.units"), "2026-03-08[2]")

	env.Clock.Set("2026-03-09T04:00:01Z")
	s.Refresh()
	week = page(s.Admin, "period: WEEKLY")
	Equal(t, week.Text("page.endDate")+week.Text("page.entries.*.product.id"), "2026-03-09[A early]")
}

func TestAChangeDuringARunIsPublishedAfterIt(t *testing.T) {
	env, s := setUp(t)
	const day = "2026-04-16"
	units := func() string { return page(s.Admin, on(day)).Text("page.entries.*.signals.units") }
	s.Record(Order("A", day, 9, "90"))
	s.Refresh()

	s.Record(Cancel("A", day, 1, "10"))
	step := startRun(t, env, s)
	Must(t, env.Runs.Partition(t.Context(), run.PartitionArgs{StepRef: step, Partition: 1}))
	s.Record(Cancel("A", day, 1, "10"))
	Must(t, env.Runs.Refresh(t.Context(), s.Shop))
	Equal(t, units(), "[9]")
	Must(t, env.Runs.Merge(t.Context(), step))
	Equal(t, units(), "[8]")
	s.Refresh()
	Equal(t, units(), "[7]")
}

func TestALateCommitIsNotSkipped(t *testing.T) {
	env, s := setUp(t)
	s.Record(Order("A", today, 1, "10"), Order("B", today, 1, "10"))
	awaitBoard(t, env, s)
	Must(t, env.DB.InShop(t.Context(), s.ID, func(tx postgres.Tx) error {
		_, err := tx.Exec(t.Context(), "UPDATE product_metrics SET units = 50 WHERE product_key = 0")
		s.Record(Order("B", today, 1, "10"))
		s.Refresh()
		Equal(t, page(s.Admin, on(today)).Text("page.entries.*.signals.units"), "[2 1]")
		return err
	}))
	s.Record(Order("C", today, 1, "1"))
	s.Refresh()
	for _, period := range []string{"DAILY", "WEEKLY"} {
		Equal(t, page(s.Admin, "period: "+period).Text("page.entries.*.signals.units"), "[2 50 1]")
	}
}

func TestADeadWorkersPartitionIsTakenOver(t *testing.T) {
	env, s := setUp(t, "SHELFRANK_PARTITIONS=3")
	record(s, ladder("2026-04-16", 9))
	step := startRun(t, env, s)
	// As a worker leaves things when it is killed: its job running, and its transaction gone.
	s.Exec(`UPDATE river_job SET state = 'running', attempt = 1, attempted_at = now() WHERE args->>'partition' = '2'`)
	s.Exec(`UPDATE mv_product_rank_staging SET attempts = 1 WHERE partition = 2`)
	worker := env.Another(app.Worker)
	Eventually(t, "the others are done", func() bool { return lastRun(s).Text("rankingRuns.nodes.0.partitionsDone") == "2" })
	Equal(t, page(s.Admin, on("2026-04-16")).Text("page.source"), "PENDING")

	s.Exec("UPDATE ranking_runs SET enqueued_at = enqueued_at - make_interval(secs => $1)", run.StallTime.Seconds())
	Must(t, worker.Runs.Revive(t.Context(), s.Shop))
	awaitRun(t, s, "COMPLETED")
	Equal(t, ids(s, "size: 2, "+on("2026-04-16")), "[P001 P002]")

	// River rescues the dead worker's job later, and it does nothing.
	before := writes(s)
	Must(t, env.Runs.Partition(t.Context(), run.PartitionArgs{StepRef: step, Partition: 2}))
	Must(t, env.Runs.Merge(t.Context(), step))
	Equal(t, writes(s), before)
	Equal(t, s.Select("SELECT version FROM ranking_state"), "1")
}

func TestACommandAdoptsAnAbandonedRun(t *testing.T) {
	env, s := setUp(t)
	s.Record(Order("A", "2026-04-16", 1, "5"))
	startRun(t, env, s)
	s.Record(Order("B", "2026-04-16", 1, "9"))
	s.Refresh()
	Equal(t, ids(s, on("2026-04-16")), "[B A]")
}

func TestARunThatCannotFinishFails(t *testing.T) {
	t.Parallel()
	for name, when := range map[string]string{"partition": "UPDATE OF result", "clean-up": "DELETE"} {
		t.Run(name, func(t *testing.T) {
			env, s := setUp(t, "SHELFRANK_PARTITIONS=1")
			s.Record(Order("A", "2026-04-16", 1, "5"))
			s.Refresh()
			s.Exec(`CREATE FUNCTION broken() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'the disk is on fire'; END $$;
				CREATE TRIGGER broken BEFORE ` + when + ` ON mv_product_rank_staging FOR EACH ROW EXECUTE FUNCTION broken()`)

			s.Record(Order("B", "2026-04-16", 1, "9"))
			if err := env.WorkOff(t.Context(), s.Shop); err == nil || !strings.Contains(err.Error(), "the disk is on fire") {
				t.Fatalf("got %v, want the cause", err)
			}
			failed := lastRun(s)
			Equal(t, failed.Text("rankingRuns.nodes.0.state"), "FAILED")
			Equal(t, strings.Contains(failed.Text("rankingRuns.nodes.0.error"), "the disk is on fire"), true)
			Equal(t, ids(s, on("2026-04-16")), "[A]")
			Equal(t, s.Select("SELECT count(*) FROM mv_product_rank_staging") == "0", name == "partition")

			s.Exec("DROP TRIGGER broken ON mv_product_rank_staging")
			s.Refresh()
			Equal(t, ids(s, on("2026-04-16")), "[B A]")
			Must(t, env.Runs.Purge(t.Context(), s.Shop))
			Equal(t, s.Select("SELECT count(*) FROM mv_product_rank_staging"), "0")
		})
	}
}

func TestAPartitionThatKeepsKillingItsWorkerFailsItsRun(t *testing.T) {
	env, s := setUp(t)
	s.Record(Order("A", "2026-04-16", 1, "5"))
	step := startRun(t, env, s)
	s.Exec("UPDATE mv_product_rank_staging SET attempts = 12")
	Must(t, env.Runs.Partition(t.Context(), run.PartitionArgs{StepRef: step, Partition: 1}))
	Equal(t, lastRun(s).Text("rankingRuns.nodes.0.state"), "FAILED")
}

func TestABacklogIsPublishedNewestFirstAndStarvesNobody(t *testing.T) {
	env, s := setUp(t)
	s.Admin.Query(`mutation { webhookCreate(url: "https://shop.example/hook", topics: [RANKINGS_PUBLISHED]) { secret } }`, nil)
	sellDaily(s, 400)
	step := startRun(t, env, s)
	other := env.Shop("other")
	other.Record(Order("A", today, 1, "5"))
	startRun(t, env, other)
	Equal(t, s.Select(`SELECT string_agg(queue, ' ' ORDER BY id) FROM river_job WHERE kind = 'ranking_partition'`), run.BacklogQueue+" "+run.RefreshQueue)

	workStep(t, env, step)
	Equal(t, page(s.Admin, "period: WEEKLY").Text("page.source")+" "+page(s.Admin, on("2025-04-01")).Text("page.source"), "PUBLISHED PENDING")
	// Events keep coming, and are published while the backlog still ends.
	for step.Step++; lastRun(s).Text("rankingRuns.nodes.0.state") == "RUNNING"; step.Step++ {
		if step.Step > 20 {
			t.Fatal("the backlog does not end")
		}
		s.Record(Order("fresh", today, 1, "900"))
		workStep(t, env, step)
	}
	Equal(t, ids(s, "size: 1, period: WEEKLY")+ids(s, on("2025-04-01")), "[fresh][A B]")
	var announced []struct {
		Data struct {
			Formulas, Periods []string
			From, To          string
		}
	}
	s.SelectJSON(&announced, "SELECT json_agg(payload::json) FROM outbox_events")
	Equal(t, fmt.Sprint(announced), "[{{[bestsellers popularity revenue units] [DAILY MONTHLY WEEKLY] 2025-03-01 2026-04-20}}]")
}

// ranged spells a range's start, units and previous ranks.
func ranged(s *Shop, from, to string) string {
	r := s.Admin.Query(`{ page: rankingsRange(from: "`+from+`", to: "`+to+`") { startDate entries { previousRank signals { units } } } }`, nil)
	return r.Text("page.startDate") + " " + r.Text("page.entries.*.signals.units") + " " + r.Text("page.entries.*.previousRank")
}

func TestARangeMayReachAnyYear(t *testing.T) {
	_, s := setUp(t)
	sellDaily(s, 2)
	Equal(t, ranged(s, "2000-01-01", "9999-12-31"), "2000-01-01 [4 2] [<nil> <nil>]")
	Equal(t, ranged(s, "0001-01-01", "9999-12-31"), "0001-01-01 [4 2] [<nil> <nil>]")
}

func TestRetention(t *testing.T) {
	env, s := setUp(t)
	sellDaily(s, 120)
	s.Refresh()
	retain := func(days string) {
		s.Admin.Query(`mutation { retentionSet(days: `+days+`) { shop { retentionDays } } }`, nil)
		sh, err := env.Shops.ByID(t.Context(), s.ID)
		Must(t, err)
		Must(t, env.Runs.Purge(t.Context(), sh))
		s.Refresh()
	}
	monthly := func(date string) string {
		list := page(s.Admin, "period: MONTHLY, "+on(date))
		return list.Text("page.source") + list.Text("page.entries.*.signals.units")
	}
	retain("10")
	Equal(t, s.Select("SELECT min(end_date) FROM mv_product_rank"), "2026-04-10")
	Equal(t, s.Select("SELECT min(day) FROM product_metrics")+" "+s.Select("SELECT min(day) FROM metric_blocks"), "2026-02-07 2026-02-07")
	Equal(t, monthly("2026-04-09")+monthly("2026-04-10"), "NONE[]PUBLISHED[60 30]")

	Equal(t, ranged(s, "2026-01-01", "2026-02-08"), "2026-02-07 [4 2] [<nil> <nil>]")
	Equal(t, ranged(s, "2026-02-08", "2026-02-09"), "2026-02-08 [4 2] [<nil> <nil>]")

	late := s.Backend.Query(EventsRecord, Vars{"events": []Vars{Order("B", "2026-02-06", 1, "1"), Order("B", "2026-02-07", 1, "1"), Order("B", "2026-03-12", 1, "1")}})
	Equal(t, late.Text("eventsRecord.accepted")+late.Text("eventsRecord.userErrors.*.index"), "2[0]")
	s.Refresh()
	Equal(t, monthly("2026-04-10"), "PUBLISHED[60 31]")

	// Lifting it brings back the days before, from the orders.
	retain("null")
	Equal(t, monthly("2026-03-07")+monthly("2026-03-08"), "PUBLISHED[60 31]PUBLISHED[60 31]")
}

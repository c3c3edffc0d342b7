package statistics_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func (f *fixture) schedule() {
	f.t.Helper()
	Must(f.t, f.env.Stats.Schedule(f.t.Context(), f.Shop.Shop))
}

// createdAt moves the shop's creation, which is by the database's clock.
func (f *fixture) createdAt(instant string) {
	f.Exec("UPDATE shops SET created_at = $1 WHERE id = $2", instant, f.ID)
}

func (f *fixture) awaitRuns(states string) {
	f.t.Helper()
	Eventually(f.t, "the runs are "+states, func() bool { return f.runs("state") == states })
}

func TestOneRunFollowsEachOfTheShopsOwnMidnights(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	f := &fixture{env.ShopWith(shop.Spec{Slug: "nyc", TimeZone: "America/New_York", Currency: "USD"}), env, t}
	f.createdAt("2026-04-19T15:00:00Z")
	env.Clock.Set("2026-04-20T03:50:00Z")
	f.Record(by("ann", Order("A", "2026-04-20T03:45:00Z", 1, "10")), by("ann", Order("A", "2026-04-20T04:05:00Z", 1, "5")))
	f.schedule()
	Equal(t, f.runs("state"), "[]")

	env.Clock.Set("2026-04-20T04:10:00Z")
	f.schedule()
	f.schedule()
	worker := env.Another(app.Worker)
	f.awaitRuns("[COMPLETED]")
	worker.Stop()
	env.Clock.Set("2026-04-21T03:50:00Z")
	f.schedule()
	Equal(t, f.runs("cause")+f.runs("baseDate")+f.ask(statistics.Member, "ann").Overall.Revenue, "[DAILY][2026-04-19]10.00")

	// After a downtime, the worker's own schedule makes up for it.
	env.Clock.Advance(72 * time.Hour)
	env.Another(app.Worker)
	f.awaitRuns("[COMPLETED COMPLETED]")
	Equal(t, f.runs("current")+f.runs("baseDate")+f.ask(statistics.Member, "ann").Overall.Revenue, "[true false][2026-04-22 2026-04-19]15.00")
}

func TestAJobThatKeepsFailingFailsItsRunAndTheScheduleTriesLater(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.createdAt("2026-04-01T00:00:00Z")
	f.Record(bought("ann", "10"))
	mend := f.breakRuns()
	f.schedule()
	worker := f.env.Another(app.Worker)
	f.awaitRuns("[FAILED]")
	worker.Stop()
	Equal(t, strings.Contains(f.runs("error"), "broken"), true)
	Equal(t, f.ask(statistics.Member, "ann").Provisional, true)

	mend()
	f.schedule()
	Equal(t, f.runs("state"), "[FAILED]")
	f.env.Clock.Advance(16 * time.Minute)
	f.schedule()
	Equal(t, f.runs("state"), "[RUNNING FAILED]")
	Equal(t, f.Admin.Query(`{ statisticsRuns(state: FAILED) { nodes { state } } }`, nil).Text("statisticsRuns.nodes.*.state"), "[FAILED]")
}

func TestARunWhoseJobIsLostGetsAnother(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.start()
	f.Exec("DELETE FROM river_job")
	const jobs = "SELECT count(*) FROM river_job WHERE kind = 'statistics_run'"
	f.schedule()
	Equal(t, f.Select(jobs), "0")
	f.Exec("UPDATE statistics_runs SET enqueued_at = now() - interval '2 minutes'")
	f.schedule()
	f.schedule()
	Equal(t, f.Select(jobs), "1")
}

func TestAStartJoinsOnlyARunThatHasYetToCount(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	first := f.start()
	Equal(t, f.start(), first)
	finish := f.workHeld()
	second := f.start()
	_, err := f.env.Stats.Work(t.Context(), f.Shop.Shop, second)
	Equal(t, errors.Is(err, statistics.ErrBusy), true)
	finish()
	Equal(t, f.runs("state"), "[RUNNING COMPLETED]")

	// It has waited past a midnight, and a job that runs twice counts once.
	f.env.Clock.Advance(24 * time.Hour)
	for _, id := range []int64{second, second, first} {
		_, err = f.env.Stats.Work(t.Context(), f.Shop.Shop, id)
		Must(t, err)
	}
	Equal(t, f.runs("current")+f.runs("baseDate"), "[true false][2026-04-20 2026-04-19]")
	audited := f.Admin.Query(`{ auditLog(action: "statisticsRunStart") { nodes { targetId } } }`, nil).Text("auditLog.nodes.*.targetId")
	Equal(t, audited, fmt.Sprint([]int64{second, first, first, first}))
}

func TestOldTotalsOutliveTheirReadersAndThenGo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.Record(bought("ann", "10"), bought("bob", "30"))
	f.run()
	version := f.run()
	after := func(age string) string {
		f.Exec("UPDATE statistics_runs SET superseded_at = superseded_at - $1::interval, enqueued_at = enqueued_at - $1::interval", age)
		Must(t, f.env.Stats.Purge(t.Context(), f.Shop.Shop))
		return f.Select("SELECT ((SELECT count(*) FROM statistics_runs), (SELECT count(*) FROM statistics_totals))")
	}
	Equal(t, after("1 minute"), "(2,4)")
	Equal(t, after("10 minutes"), "(2,2)")
	Equal(t, after("31 days"), "(1,2)")
	Equal(t, f.member("ann"), version+" 10.00 20.00")
}

func TestTheSampleShopHasStatistics(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	sh, err := env.PrepareDemo(t.Context(), "test")
	Must(t, err)
	found, err := env.Stats.Read(t.Context(), sh, statistics.Member, "member-1")
	Must(t, err)
	Equal(t, !found.Provisional && len(found.Categories) > 0, true)
}

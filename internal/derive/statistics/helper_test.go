package statistics_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	today     = "2026-04-20"
	yesterday = "2026-04-19"
)

// fixture is a shop on an app that works no jobs, at noon today.
type fixture struct {
	*Shop
	env *Env
	t   *testing.T
}

func newFixture(t *testing.T, settings ...string) *fixture {
	env := NewPart(t, app.API, settings...)
	env.Clock.Set(today + "T12:00:00Z")
	return &fixture{env.Shop("shop"), env, t}
}

// bought returns a member's order of one unit of product A, yesterday.
func bought(member, amount string) Vars { return by(member, Order("A", yesterday, 1, amount)) }

func by(member string, event Vars) Vars { return With(event, Vars{"memberId": member}) }

// start asks for a run as an admin does, and returns its ID.
func (f *fixture) start() (id int64) {
	f.t.Helper()
	_, err := fmt.Sscan(f.Admin.Query(`mutation { statisticsRunStart { run { id } } }`, nil).Text("statisticsRunStart.run.id"), &id)
	Must(f.t, err)
	return id
}

// run completes a run, and returns its version.
func (f *fixture) run() string {
	f.t.Helper()
	done, err := f.env.Stats.Work(f.t.Context(), f.Shop.Shop, f.start())
	Must(f.t, err)
	return *done.Version
}

func (f *fixture) runs(field string) string {
	f.t.Helper()
	return f.Admin.Query(`{ statisticsRuns { nodes { `+field+` } } }`, nil).Text("statisticsRuns.nodes.*." + field)
}

type standing struct {
	Orders, Units           int64
	Revenue, AverageRevenue string
	TopPercent              float64
}

type answer struct {
	Version, BaseDate string
	Provisional       bool
	Overall           standing
	Categories        []struct {
		Category struct{ ID, Name string }
		Standing standing
	}
}

func (f *fixture) ask(kind statistics.Kind, id string) (found *answer) {
	f.t.Helper()
	f.Backend.Query(fmt.Sprintf(`query($id: ID!) { found: %sStatistics(%[1]sId: $id) {
		version baseDate provisional overall { ...s } categories { category { id name } standing { ...s } } } }
		fragment s on Standing { orders units revenue averageRevenue topPercent }`, kind), Vars{"id": id}).Into("found", &found)
	return found
}

// member spells a member's version, revenue and the shop's average.
func (f *fixture) member(id string) string {
	f.t.Helper()
	found := f.ask(statistics.Member, id)
	if found == nil {
		return "null"
	}
	return fmt.Sprint(found.Version, " ", found.Overall.Revenue, " ", found.Overall.AverageRevenue)
}

// cached reports whether reading the member leaves the totals alone.
func (f *fixture) cached(id string) bool {
	f.t.Helper()
	ran := f.env.SQL.During(func() { f.member(id) })
	return slices.Contains(ran, "StatisticsVersion") && !slices.Contains(ran, "StatisticsStored") && !slices.Contains(ran, "StatisticsProvisional")
}

// keys returns the shop's keys in the cache.
func (f *fixture) keys() []string {
	f.t.Helper()
	keys, err := f.env.Redis.Keys(f.t.Context(), "shelfrank:{"+f.UID+"}:cache:statistics:*").Result()
	Must(f.t, err)
	return keys
}

// hold runs a statement, and keeps its locks until release is called.
func (f *fixture) hold(sql string) (release func()) {
	held := make(chan struct{})
	released := make(chan struct{})
	done := make(chan error, 1)
	go func() {
		done <- f.env.DB.AsOwner(context.Background(), f.ID, func(tx postgres.Tx) error {
			_, err := tx.Exec(context.Background(), sql)
			close(held)
			<-released
			return err
		})
	}()
	<-held
	release = sync.OnceFunc(func() {
		close(released)
		Must(f.t, <-done)
	})
	f.t.Cleanup(release)
	return release
}

// awaitBlocked waits until so many statements are waiting for locks.
func (f *fixture) awaitBlocked(statements int) {
	f.t.Helper()
	Eventually(f.t, "statements wait for locks", func() bool {
		return f.Select(`SELECT count(*) FROM pg_locks WHERE NOT granted
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) == fmt.Sprint(statements)
	})
}

// workHeld begins a run, and holds it once it has its locks. Calling finish lets it complete.
func (f *fixture) workHeld() (finish func()) {
	release := f.hold("LOCK statistics_totals IN SHARE MODE")
	id := f.start()
	done := make(chan error, 1)
	go func() {
		_, err := f.env.Stats.Work(f.t.Context(), f.Shop.Shop, id)
		done <- err
	}()
	f.awaitBlocked(1)
	return func() {
		release()
		Must(f.t, <-done)
	}
}

// breakRuns makes runs fail when they have stored some members' totals, and reach the brands'.
func (f *fixture) breakRuns() (mend func()) {
	f.Upsert(Vars{"id": "A", "brand": Vars{"id": "acme"}})
	f.Exec("ALTER TABLE statistics_totals ADD CONSTRAINT broken CHECK (kind <> 'brand') NOT VALID")
	return func() { f.Exec("ALTER TABLE statistics_totals DROP CONSTRAINT broken") }
}

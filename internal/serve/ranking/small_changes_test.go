package ranking_test

import (
	"fmt"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// sellMany gives a shop a day on which p000 sold the most and p399 the least.
func sellMany(s *Shop, date string) {
	var events []Vars
	for n := range 400 {
		events = append(events, Order(fmt.Sprintf("p%03d", n), date, 1, fmt.Sprint(500-n)))
	}
	s.Record(events...)
	s.Refresh()
}

func TestASmallChangeDoesNotWaitForABacklog(t *testing.T) {
	env, s := setUp(t)
	sellDaily(s, 400)
	sellMany(s, today)
	s.Exec("INSERT INTO changes (kind, formula_id) SELECT 'formula', id FROM formulas")
	step := startRun(t, env, s)
	s.Record(Order("p399", today, 1, "900"))
	for last := step.Step + 3; step.Step < last; step.Step++ {
		workStep(t, env, step)
	}
	Equal(t, ids(s, "size: 1, period: WEEKLY")+lastRun(s).Text("rankingRuns.nodes.0.state"), "[p399]RUNNING")
}

func TestRefundsDoNotUseUpTheSpareEntries(t *testing.T) {
	_, s := setUp(t)
	const yesterday = "2026-04-19"
	sellMany(s, yesterday)
	for n := range 25 {
		s.Record(With(Order(fmt.Sprintf("p%03d", n), yesterday, 1, "450"), Vars{"type": "CANCEL"}))
		if n%5 == 4 {
			s.Refresh()
		}
	}
	s.Upsert(Vars{"id": "p030", "hidden": true})
	Equal(t, page(s.Admin, on(yesterday)).Text("page.totalCount"), "100")
}

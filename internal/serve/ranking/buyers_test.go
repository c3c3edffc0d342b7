package ranking_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const yesterday = "2026-04-19"

// buyers returns the products of yesterday's week with their buyers, once that is published.
func buyers(s *Shop, args string) string {
	s.Refresh()
	r := s.Admin.Query(`{ rankings(formula: "bestsellers", period: WEEKLY, `+on(yesterday)+args+`) { entries { product { id } signals { buyers } } } }`, nil)
	return r.Text("rankings.entries.*.product.id") + r.Text("rankings.entries.*.signals.buyers")
}

func TestBuyersFollowRefundsEditsVariantsAndErasure(t *testing.T) {
	env, s := setUp(t)
	of := func(member string, state Vars) Vars { return With(state, Vars{"memberId": member}) }
	s.Sync(of("ann", State("1", yesterday, yesterday, Line("S", 1, "5"), Line("L", 1, "5"))), of("ann", State("2", yesterday, yesterday, Line("S", 1, "5"))),
		State("3", yesterday, yesterday, Line("S", 1, "5"), Line("S", 2, "10")))
	Equal(t, buyers(s, ""), "[S L][2 1]")

	s.Upsert(Vars{"id": "S", "parentId": "tee"}, Vars{"id": "L", "parentId": "tee"})
	Equal(t, buyers(s, ""), "[tee][2]")

	// Nothing but the buyer changes, so the day's metrics stay as they are.
	s.Sync(of("bob", State("2", yesterday, today, Line("S", 1, "5"))))
	Equal(t, buyers(s, ""), "[tee][3]")
	s.Sync(of("ann", State("2", yesterday, today+"T13:00:00Z", Line("S", 1, "5"))))
	Equal(t, buyers(s, ""), "[tee][2]")
	_, err := env.Stats.Erase(t.Context(), s.Shop, "test", "ann")
	Must(t, err)
	Equal(t, buyers(s, ""), "[tee][3]")

	s.Sync(With(State("3", yesterday, today, Line("S", 3, "15")), Vars{"refunds": []Vars{Refund(today, Line("S", 3, "15"))}}))
	Equal(t, buyers(s, ""), "[tee][2]")
}

func TestACancellationThatComesBeforeItsOrderTakesThatOrdersBuyerAndMarket(t *testing.T) {
	_, s := setUp(t)
	s.Record(With(Cancel("A", today, 1, "5"), Vars{"orderId": "1"}), With(Order("A", yesterday, 1, "5"), Vars{"market": "DE"}))
	Equal(t, buyers(s, `, market: "de"`), "[A][1]")
	s.Record(With(Order("A", yesterday, 1, "5"), Vars{"orderId": "1", "memberId": "ann", "market": "de"}))
	Equal(t, buyers(s, ""), "[A][1]")
	Equal(t, buyers(s, `, market: "De"`), "[A][1]")
	Equal(t, page(s.Admin, `period: WEEKLY, formula: "units", market: "de"`).Text("page.entries.*.signals.units"), "[1]")
}

package insight_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func backtest(args string) string {
	return `{ b: formulaBacktest(` + args + `) { steps buyersHeld revenueHeld turnover points { date buyersHeld } } }`
}

func TestABacktestJudgesEachListByTheNextPeriod(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-20T15:00:00Z")
	s := env.Shop("shop")
	sell := func(product, day string, buyers int, amount string) {
		for range buyers {
			s.Record(Order(product, day, 1, amount))
		}
	}
	sell("mug", "2026-03-01", 2, "1")
	sell("sofa", "2026-03-01", 1, "100")
	sell("mug", "2026-03-08", 1, "1")
	sell("cap", "2026-03-02", 3, "1")
	sell("sofa", "2026-03-05", 1, "100")
	sell("cap", "2026-03-15", 1, "4")
	sell("postage", "2026-03-09", 9, "50")
	s.Upsert(Vars{"id": "postage", "hidden": true})

	const weeks = `from: "2026-03-01", to: "2026-03-21", size: 1`
	// The lists are mug and then cap; the best in hindsight are cap twice, and by revenue sofa and then cap.
	Equal(t, string(s.Admin.Query(backtest(weeks+`, formula: "bestsellers"`), nil).Data),
		`{"b":{"steps":2,"buyersHeld":0.5,"revenueHeld":0.04807692307692308,"turnover":1,"points":[`+
			`{"date":"2026-03-01","buyersHeld":0.3333333333333333},{"date":"2026-03-08","buyersHeld":1}]}}`)
	byDefault := s.Admin.Query(backtest(weeks), nil)
	Equal(t, byDefault.Text("b.buyersHeld")+" "+byDefault.Text("b.turnover"), "0.25 0")
	Equal(t, s.Admin.Query(backtest(weeks+`, input: {name: "x", terms: [{signal: REVENUE, weight: 1}]}`), nil).Text("b"), byDefault.Text("b"))

	Equal(t, string(s.Admin.Query(backtest(`from: "2025-03-01", to: "2025-03-08"`), nil).Data),
		`{"b":{"steps":1,"buyersHeld":null,"revenueHeld":null,"turnover":null,"points":[{"date":"2025-03-01","buyersHeld":null}]}}`)
	Equal(t, s.Admin.Query(backtest(`from: "2026-03-01", to: "2026-03-07"`), nil).Text("b.steps"), "0")
	Equal(t, s.Admin.Query(backtest(`period: DAILY, from: "2025-01-01", to: "2026-02-05"`), nil).Text("b.steps"), "400")
	s.Admin.Refuses(backtest(`period: DAILY, from: "2025-01-01", to: "2026-02-06"`), "BAD_USER_INPUT", "the limit is 400")
	s.Admin.Refuses(backtest(`from: "2026-03-02", to: "2026-03-01"`), "BAD_USER_INPUT", "must not be before")
}

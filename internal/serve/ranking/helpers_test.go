package ranking_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// today is a Monday.
const today = "2026-04-20"

// setUp returns an app that works no jobs unless a test asks, in the afternoon of today.
func setUp(t *testing.T, settings ...string) (*Env, *Shop) {
	t.Parallel()
	env := NewPart(t, app.API, settings...)
	env.Clock.Set(today + "T15:00:00Z")
	return env, env.Shop("shop")
}

func shopIn(env *Env, slug, zone, currency string, weekStart time.Weekday) *Shop {
	return env.ShopWith(shop.Spec{Slug: slug, TimeZone: zone, Currency: currency, WeekStart: weekStart})
}

// page asks for a page with the arguments, as an admin.
func page(c *Client, args string) *Response {
	return c.Query(`{ page: rankings(`+args+`) { source formula startDate endDate publishedAt version totalCount totalPages
		entries { rank previousRank carriedOver score signals { views units revenue } product { id } } } }`, nil)
}

// ids returns the products of a page, such as "[A B]".
func ids(s *Shop, args string) string { return page(s.Admin, args).Text("page.entries.*.product.id") }

func on(date string) string { return fmt.Sprintf("date: %q", date) }

func repeat(n int, event func() Vars) (events []Vars) {
	for range n {
		events = append(events, event())
	}
	return events
}

func views(product, date string, n int) []Vars {
	return repeat(n, func() Vars { return Event("VIEW", product, date) })
}

// ladder sells n products on a date, P001 the most.
func ladder(date string, n int) (events []Vars) {
	for i := 1; i <= n; i++ {
		events = append(events, Order(fmt.Sprintf("P%03d", i), date, n+1-i, fmt.Sprint(n+1-i)))
	}
	return events
}

func record(s *Shop, batches ...[]Vars) { s.Record(slices.Concat(batches...)...) }

// outliveCaches waits until nothing that was cached briefly is left.
func outliveCaches() { time.Sleep(2*memo.Brief + 100*time.Millisecond) }

// saveFormula stores a formula, which must be valid.
func saveFormula(t testing.TB, s *Shop, input Vars) {
	t.Helper()
	Equal(t, tryFormula(s, input).Text("formulaUpsert.userErrors"), "[]")
}

func tryFormula(s *Shop, input Vars) *Response {
	return s.Admin.Query(`mutation($input: FormulaInput!) { formulaUpsert(input: $input) { formula { name } userErrors { code field } } }`, Vars{"input": input})
}

func unitsFormula(name string, more Vars) Vars {
	return With(Vars{"name": name, "terms": []Vars{{"signal": "UNITS", "weight": 1}}}, more)
}

// writes returns, for every stored list, the transaction that last wrote it.
func writes(s *Shop) string {
	return s.Select(`SELECT jsonb_object_agg(formula_id || ' ' || span || ' ' || end_date, xmin::text) FROM mv_product_rank`)
}

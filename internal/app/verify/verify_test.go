package verify_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/app/verify"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

type fixture struct {
	*Shop
	env *Env
	t   *testing.T
}

// setUp gives a shop in which nothing is published until the test refreshes it.
func setUp(t *testing.T) *fixture {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-03-03T15:00:00Z")
	return &fixture{env.ShopWith(shop.Spec{Slug: "uk", TimeZone: "UTC", Currency: "GBP", WeekStart: time.Sunday}), env, t}
}

func (f *fixture) formula(input Vars) {
	f.t.Helper()
	Equal(f.t, f.Admin.Query(`mutation($f: FormulaInput!) { formulaUpsert(input: $f) { userErrors { message } } }`,
		Vars{"f": input}).Text("formulaUpsert.userErrors"), "[]")
}

func term(signal string, weight float64, curve string) Vars {
	return Vars{"signal": signal, "weight": weight, "curve": curve}
}

// check verifies all of a formula's lists, and returns the differences as lines.
func (f *fixture) check(formula string) (verify.Summary, string) {
	f.t.Helper()
	var lines strings.Builder
	request := verify.Request{Dates: calendar.Range{First: shop.Epoch, Last: calendar.New(2100, 1, 1)}, Today: f.Day(f.env.Now()), Formula: formula}
	sum, err := verify.Check(f.t.Context(), f.env.DB, f.Shop.Shop, request, func(l verify.List, differences []string) error {
		for _, d := range differences {
			fmt.Fprintln(&lines, l.Formula, l.Span, l.First, d)
		}
		return nil
	})
	Must(f.t, err)
	return sum, lines.String()
}

// passes requires that there is no difference, and returns how many lists are due.
func (f *fixture) passes(formula string) int {
	f.t.Helper()
	sum, differences := f.check(formula)
	Equal(f.t, differences, "")
	return sum.Due
}

func TestEveryRuleAgreesWithTheEngine(t *testing.T) {
	f, r := setUp(t), rand.New(rand.NewPCG(1, 2))
	id := func(i int) string { return fmt.Sprintf("%c%d", "aZé"[i%3], i) }
	var products, events []Vars
	for i := range 70 {
		p := Vars{"id": id(i), "hidden": i%9 == 0, "categories": []Vars{{"id": fmt.Sprint("c", i%4)}, {"id": fmt.Sprint("d", i%5)}}}
		if i >= 60 {
			p["parentId"] = id(i % 7)
		}
		products = append(products, p)
	}
	day := func(ago int) string { return (calendar.New(2026, 3, 3) - calendar.Date(ago)).String() }
	for range 2500 {
		product, ago, quantity := id(r.IntN(70)), []int{0, 1, 2, 3, 5, 8}[r.IntN(6)], 1+r.IntN(3)
		amount := fmt.Sprint(quantity * 3 * min(r.IntN(4), 1))
		buyer := Vars{"orderId": []string{"", fmt.Sprint(product, " ", ago)}[r.IntN(2)], "guestKey": []string{"", "a", "b"}[r.IntN(3)]}
		switch kind := []string{"VIEW", "VIEW", "CART", "LIKE", "UNLIKE", "ORDER", "ORDER", "CANCEL"}[r.IntN(8)]; kind {
		case "ORDER":
			events = append(events, With(Order(product, day(ago), quantity, amount), buyer))
		case "CANCEL":
			events = append(events, With(With(Cancel(product, day(ago), quantity, amount), buyer), Vars{"orderedAt": day(ago+r.IntN(3)) + "T01:00:00Z"}))
		default:
			events = append(events, Event(kind, product, day(ago)))
		}
	}
	f.Upsert(products...)
	f.Record(events...)
	f.formula(Vars{"name": "everything", "depth": 3, "divisor": 3, "dailyDecay": 0.9, "carryOver": 0.7, "cancellationDay": "ORDERED",
		"terms":  []Vars{term("UNITS", 0.3, "LINEAR"), term("REVENUE", 0.2, "LN"), term("CARTS", -0.4, "LOG10"), term("ORDERS", 0.1, "LINEAR")},
		"boosts": []Vars{{"categoryId": "c1", "boost": 0.25}, {"categoryId": "d2", "boost": 0.1}, {"categoryId": "c3", "boost": -0.2}}})
	// Many of its scores are equal, or zero, but for rounding.
	f.formula(Vars{"name": "near-ties", "depth": 1, "carryOver": 1,
		"terms": []Vars{term("VIEWS", 0.1, "LINEAR"), term("CARTS", 0.2, "LINEAR"), term("ORDERS", -0.3, "LINEAR"), term("LIKES", 0.1, "LINEAR")}})
	f.formula(Vars{"name": "people", "terms": []Vars{term("BUYERS", 1, "LINEAR")}})
	f.formula(Vars{"name": "tenths", "depth": 1, "dailyDecay": 0.1, "terms": []Vars{term("UNITS", 1, "LINEAR")}})
	f.formula(Vars{"name": "underflow", "dailyDecay": 1e-60, "terms": []Vars{term("UNITS", 1, "LINEAR"), term("LIKES", 1, "LN")}})
	f.formula(Vars{"name": "last-day", "dailyDecay": 0, "carryOver": 0, "terms": []Vars{term("VIEWS", 1, "LOG10")}})
	f.Refresh()

	sum, differences := f.check("")
	Equal(t, differences, "")
	Equal(t, fmt.Sprint(sum.Equal, sum.Due), f.Select("SELECT count(*) FROM mv_product_rank")+" 0")
}

func TestDueListsAreNotDifferences(t *testing.T) {
	f := setUp(t)
	var orders, hidden []Vars
	for i := range 40 {
		orders = append(orders, Order(fmt.Sprint("p", i), "2026-03-02", 100-i, "1"))
		hidden = append(hidden, Vars{"id": fmt.Sprint("p", i), "hidden": i < 30})
	}
	boosted := Vars{"name": "f", "depth": 2, "terms": []Vars{term("UNITS", 1, "LINEAR")}, "boosts": []Vars{{"categoryId": "new", "boost": 500}}}
	f.formula(boosted)
	for _, step := range []struct {
		name   string
		change func()
	}{
		{"the first events", func() { f.Record(orders...) }},
		{"a late event", func() { f.Record(Order("p39", "2026-03-01", 900, "1")) }},
		{"a new parent", func() { f.Upsert(Vars{"id": "p38", "parentId": "p37"}) }},
		{"a boosted category", func() { f.Upsert(Vars{"id": "p36", "categories": []Vars{{"id": "new"}}}) }},
		{"a changed formula, whose run has begun", func() { f.formula(With(boosted, Vars{"divisor": 2, "boosts": []Vars{}})) }},
		{"hiding past the spare entries", func() { f.Upsert(hidden...) }},
		{"midnight", func() { f.env.Clock.Advance(24 * time.Hour) }},
	} {
		step.change()
		if f.passes("f") == 0 {
			t.Errorf("nothing is due after %s", step.name)
		}
		f.Refresh()
		if f.passes("f") != 0 {
			t.Errorf("lists are still due after %s and a refresh", step.name)
		}
	}

	// Lists past the retention are neither missing nor surplus, before and after they are purged.
	f.Admin.Query(`mutation { retentionSet(days: 1) { userErrors { code } } }`, nil)
	Equal(t, f.passes("f"), 0)
	sh, err := f.env.Shops.BySlug(t.Context(), f.Slug)
	Must(t, err)
	Must(t, f.env.Runs.Purge(t.Context(), sh))
	Equal(t, f.passes("f"), 0)
}

func TestBadRequests(t *testing.T) {
	f := setUp(t)
	_, err := verify.Check(t.Context(), f.env.DB, f.Shop.Shop, verify.Request{Formula: "nope"}, nil)
	Equal(t, fault.Is(err, fault.NotFound), true)
	_, err = verify.Check(t.Context(), f.env.DB, f.Shop.Shop, verify.Request{Dates: calendar.Range{First: 2, Last: 1}}, nil)
	Equal(t, fault.Is(err, fault.Invalid), true)
}

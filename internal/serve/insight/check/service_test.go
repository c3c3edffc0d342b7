package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const today = "2026-04-20"

type fixture struct {
	*Shop
	t *testing.T
}

func setUp(t *testing.T) (*Env, fixture) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set(today + "T15:00:00Z")
	return env, fixture{env.Shop("shop"), t}
}

// found returns a field of each check of a kind, once the lists are published.
func (f fixture) found(kind, field string) (values []string) {
	f.t.Helper()
	f.Refresh()
	r := f.Admin.Query(`{ checks { id kind formula message product { id } } }`, nil)
	for i := range r.Get("checks").([]any) {
		if r.Text(fmt.Sprint("checks.", i, ".kind")) == kind {
			values = append(values, r.Text(fmt.Sprint("checks.", i, ".", field)))
		}
	}
	return values
}

func (f fixture) mutate(call string) string {
	f.t.Helper()
	return f.Admin.Query(`mutation { m: `+call+` { userErrors { code } } }`, nil).Text("m.userErrors.*.code")
}

func by(member, order string, event Vars) Vars {
	return With(event, Vars{"memberId": member, "orderId": order})
}

func TestAChargeIsNamedUntilItIsHiddenOrDismissed(t *testing.T) {
	env, f := setUp(t)
	Equal(t, f.Admin.Query(`{ checks { id } }`, nil).Text("checks"), "[]")
	other := fixture{env.Shop("other"), t}
	for _, s := range []fixture{f, other} {
		s.Upsert(Vars{"id": "s", "name": "Shipping"}, Vars{"id": "s-eu", "parentId": "s"}, Vars{"id": "unsold", "name": "Handling fee"}, Vars{"id": "clock", "name": "Carriage clock"})
		s.Record(Order("s-eu", today, 1, "5"), Order("s-eu", today, 1, "5"), Order("tip", "2025-01-01", 1, "2"), Order("clock", today, 1, "90"))
	}
	Equal(t, f.found("NOT_A_PRODUCT", "product.id"), []string{"s", "tip"})
	Equal(t, f.Select("SELECT count(*) FROM products WHERE hidden"), "0")

	f.Upsert(Vars{"id": "s", "hidden": true})
	for range 2 {
		Equal(t, f.mutate(`checkDismiss(id: "NOT_A_PRODUCT:tip")`), "[]")
	}
	f.Record(Order("tip", "2026-04-19", 1, "3"))
	Equal(t, f.found("NOT_A_PRODUCT", "id"), nil)
	Equal(t, f.Select("SELECT string_agg(target_id, ' ') FROM audit_log WHERE action = 'checkDismiss'"), "NOT_A_PRODUCT:tip")
	Equal(t, f.Admin.Query(`{ checks(includeDismissed: true) { id dismissed } }`, nil).Text("checks.0"), "map[dismissed:true id:NOT_A_PRODUCT:tip]")
	Equal(t, len(other.found("NOT_A_PRODUCT", "id")), 2)

	for _, id := range []string{"NOT_A_PRODUCT:s", "NOT_A_PRODUCT:clock", "", `\u0000`} {
		Equal(t, f.mutate(`checkDismiss(id: "`+id+`")`), "[NOT_FOUND]")
	}
	Equal(t, f.Backend.Do(`{ checks { id } }`, nil).Code(), "FORBIDDEN")
}

func TestOneBuyerHasOverHalfOfTheUnits(t *testing.T) {
	_, f := setUp(t)
	const earlier, lastWeek = "2026-04-14", "2026-04-13"
	f.Upsert(Vars{"id": "shirt"}, Vars{"id": "shirt-s", "parentId": "shirt"}, Vars{"id": "shirt-l", "parentId": "shirt"})
	f.Record(
		// Ann's two sizes on two days are one buyer's.
		by("ann", "1", Order("shirt-s", earlier, 2, "200")), by("ann", "2", Order("shirt-l", today, 2, "200")), by("bo", "3", Order("shirt-l", today, 3, "300")),
		// So are a guest's two lines.
		by("", "4", Order("cap", today, 1, "20")), by("", "4", Order("cap", today, 1, "20")), Order("cap", today, 1, "20"),
		by("ann", "5", Order("half", today, 2, "20")), by("bo", "6", Order("half", today, 2, "20")), by("ann", "7", Order("half", lastWeek, 50, "500")),
		by("ann", "8", Order("returned", today, 90, "90")), by("", "8", Cancel("returned", today, 89, "89")), by("bo", "9", Order("returned", today, 1, "1")),
	)
	Equal(t, f.found("ONE_BUYER", "product.id"), []string{"shirt", "cap"})
	Equal(t, f.found("ONE_BUYER", "formula"), []string{"bestsellers", "bestsellers"})
	Equal(t, strings.Contains(f.found("ONE_BUYER", "message")[0], "one buyer has 4 of its 7 units"), true)

	Equal(t, f.mutate(`formulaUpsert(input: {name: "lines", terms: [{signal: ORDERS, weight: 1}]})`), "[]")
	for name, want := range map[string]int{"units": 2, "bestsellers": 0, "lines": 0} {
		Equal(t, f.mutate(`formulaDefaultSet(name: "`+name+`")`), "[]")
		Equal(t, fmt.Sprint(name, len(f.found("ONE_BUYER", "id"))), fmt.Sprint(name, want))
	}
}

func TestOnlyTheTopTwentyNeedDetails(t *testing.T) {
	_, f := setUp(t)
	var products, orders []Vars
	for n := 1; n <= 21; n++ {
		id := fmt.Sprint("p", n)
		orders = append(orders, Order(id, "2026-03-01", 1, fmt.Sprint(100-n)))
		if n > 3 && n <= 20 {
			products = append(products, Vars{"id": id, "name": "Mug", "url": "/mug"})
		}
	}
	f.Upsert(append(products, Vars{"id": "p1", "name": "Mug"}, Vars{"id": "p2", "url": "/mug"})...)
	f.Record(orders...)
	for i, lacks := range []string{"has no link", "has no name", "has neither a name nor a link"} {
		Equal(t, strings.Contains(f.found("NO_DETAILS", "message")[i], lacks), true)
	}
	Equal(t, f.found("NO_DETAILS", "product.id"), []string{"p1", "p2", "p3"})

	f.Upsert(Vars{"id": "p1", "url": "/mug"}, Vars{"id": "p2", "hidden": true})
	Equal(t, f.found("NO_DETAILS", "product.id"), []string{"p3", "p21"})
}

func TestABetterFormulaMustHoldFivePointsMore(t *testing.T) {
	_, f := setUp(t)
	// Twenty bulk orders fill the list by revenue and by units, and leave out the mug that two people bought.
	orders := []Vars{Order("mug", "2026-04-13", 1, "1"), Order("mug", "2026-04-13", 1, "1")}
	for n := range 20 {
		orders = append(orders, Order(fmt.Sprint("bulk", 10+n), "2026-04-13", 10, fmt.Sprint(100-n)))
	}
	// In the next week, that list has 20 of 21 buyers, and then 19 of 20.
	orders = append(orders, Order("mug", today, 1, "1"), by("ann", "1", Order("bulk10", today, 1, "1")))
	for range 19 {
		orders = append(orders, Order("bulk10", today, 1, "1"))
	}
	f.Record(orders...)
	Equal(t, f.found("BETTER_FORMULA", "id"), nil)
	f.Record(by("ann", "1", Cancel("bulk10", today, 1, "1")))
	Equal(t, f.found("BETTER_FORMULA", "formula"), []string{"bestsellers"})

	// A preset is suggested to a shop that lacks it.
	Equal(t, f.mutate(`formulaDelete(name: "bestsellers")`), "[]")
	Equal(t, f.found("BETTER_FORMULA", "message"), []string{"Over the last week, a weekly top 20 by bestsellers would have held 100% of the next " +
		"week's buyers that the best possible one had, against 95% by revenue. Make it the default."})

	Equal(t, f.mutate(`formulaUpsert(input: {name: "people", terms: [{signal: BUYERS, weight: 1}]})`)+f.mutate(`formulaDefaultSet(name: "people")`), "[][]")
	Equal(t, f.found("BETTER_FORMULA", "id"), nil)
}

func TestShelvesAndBadgesPassOverAChargeUntilItsCheckIsDismissed(t *testing.T) {
	_, f := setUp(t)
	f.Upsert(Vars{"id": "post", "name": "POSTAGE"}, Vars{"id": "tip", "name": "Tip"}, Vars{"id": "clock", "name": "Carriage clock"})
	// The tip has sold too little to be among the checks.
	f.Record(Order("post", today, 3, "90"), Order("clock", today, 2, "50"), Order("tip", today, 1, "0"))
	Equal(t, f.mutate(`formulaDefaultSet(name: "units")`), "[]")
	Equal(t, f.found("NOT_A_PRODUCT", "product.id"), []string{"post"})
	shown := func() string {
		r := f.Admin.Query(`{
			rankings(period: WEEKLY) { entries { product { id badges(minBuyers: 1) { rank } } } }
			shelfPreview(input: {handle: "s", title: "S"}) { items { product { id } } }
		}`, nil)
		return r.Text("rankings.entries.*.product.id") + r.Text("rankings.entries.*.product.badges.*.rank") + r.Text("shelfPreview.items.*.product.id")
	}
	Equal(t, shown(), "[post clock tip][[] [1] []][clock]")
	Equal(t, f.mutate(`checkDismiss(id: "NOT_A_PRODUCT:post")`)+f.mutate(`checkDismiss(id: "NOT_A_PRODUCT:tip")`), "[][]")
	Equal(t, shown(), "[post clock tip][[1] [2] [3]][post clock tip]")
}

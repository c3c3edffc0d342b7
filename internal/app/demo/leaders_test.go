package demo_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestEachPeriodHasItsOwnLeader(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-20T00:10:00Z")
	sh, err := env.PrepareDemo(t.Context(), "test")
	Must(t, err)
	r := env.Client(sh, shop.Storefront).Query(`{ shop { sample firstDay lastDay }
		daily: rankings { ...leader } weekly: rankings(period: WEEKLY) { ...leader } monthly: rankings(period: MONTHLY) { ...leader } }
		fragment leader on RankingPage { entries { product { id brand { id } categories { id } } } }`, nil)
	Equal(t, r.Text("shop"), "map[firstDay:2026-02-20 lastDay:2026-04-20 sample:true]")
	leaders := map[string]bool{}
	for _, period := range []string{"daily", "weekly", "monthly"} {
		leaders[r.Text(period+".entries.0.product.id")] = true
		Equal(t, r.Get(period+".entries.0.product.brand") != nil && r.Get(period+".entries.0.product.categories.0") != nil, true)
	}
	Equal(t, len(leaders), 3)

	r = env.Client(sh, shop.Backend).Query(`{ markets trending { entries { product { name } } } lastHour: trending(hours: 1) { entries { product { name } } } }`, nil)
	Equal(t, []string{r.Text("markets"), r.Text("trending.entries.0.product.name"), r.Text("lastHour.entries.0.product.name")},
		[]string{"[ca gb us]", "Mushroom Table Lamp", "Mushroom Table Lamp"})

	r = env.Client(sh, shop.Storefront).Query(`{ shelf(handle: "together", productIds: ["SKU-1010"], size: 1) { items { reason product { name } } } }`, nil)
	Equal(t, r.Text("shelf.items"), "[map[product:map[name:Oak Chopping Board] reason:RANKED]]")

	r = env.Client(sh, shop.Admin).Query(`{ shop { tracking } shelfTotals(from: "2026-04-01", to: "2026-04-20") { impressions clicks orders } }`, nil)
	var totals []struct{ Impressions, Clicks, Orders int }
	r.Into("shelfTotals", &totals)
	Equal(t, r.Get("shop.tracking") == true && len(totals) == 3, true)
	for _, f := range totals {
		Equal(t, f.Impressions > f.Clicks && f.Clicks > f.Orders && f.Orders > 0, true)
	}

	again, err := env.PrepareDemo(t.Context(), "test")
	Must(t, err)
	Equal(t, again.ID, sh.ID)
}

func TestTheDemoLeavesARealShopAlone(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("demo")
	s.Record(Order("A", "2026-04-20", 1, "1"))
	_, err := env.PrepareDemo(t.Context(), "test")
	Equal(t, err != nil, true)
	Equal(t, s.Select(`SELECT array_agg(id) FROM products`), "{A}")
}

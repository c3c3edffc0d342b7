package ranking_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

func (w *world) measure() (m naive.Measure, args string) {
	m = naive.Measure{Signal: pick(w.random, "BUYERS", "BUYERS", "UNITS", "UNITS", "ORDERS", "VIEWS", "CARTS", "LIKES"), Now: w.env.Now()}
	m.Days, m.Date = pick(w.random, 1, 3, 14), w.model.Day(m.Now).AddDate(0, 0, -pick(w.random, 0, 0, 1, 9))
	return m, fmt.Sprintf("size: 100, signal: %s, days: %d", m.Signal, m.Days)
}

// compareTrending checks a random trending list against the model.
func (w *world) compareTrending() {
	m, args := w.measure()
	m.Hours = pick(w.random, 0, 0, 0, 1, 9, 48)
	if m.Hours > 0 {
		args += fmt.Sprint(", hours: ", m.Hours)
	} else {
		args += ", " + on(m.Date.Format(time.DateOnly))
	}
	q := w.query("").Query
	q.IncludeHidden = false
	query := fmt.Sprintf(`{ trending(%s, brandId: %q, categoryId: %q, market: %q, availableOnly: %t) { entries { score seen expected product { id } } } }`,
		args, q.Brand, q.Category, q.Market, q.AvailableOnly)
	var served []struct {
		naive.Trend
		Product struct{ ID string }
	}
	w.shop.Backend.Query(query, nil).Into("trending.entries", &served)
	var got []naive.Trend
	for _, e := range served {
		e.ID = e.Product.ID
		got = append(got, e.Trend)
	}
	Equal(w.t, fmt.Sprint(query, got), fmt.Sprint(query, w.model.Trending(m, q)))
}

// compareGroups checks a random list of categories or brands against the model.
func (w *world) compareGroups() {
	m, args := w.measure()
	by, list, market, parent := pick(w.random, "CATEGORY", "CATEGORY", "BRAND"), pick(w.random, "BEST_SELLERS", "TRENDING"), pick(w.random, "", "", "de"), ""
	if by == "CATEGORY" {
		parent = pick(w.random, "", "", "c1", "c2")
	}
	query := fmt.Sprintf(`{ groups(%s, %s, by: %s, list: %s, market: %q, parentId: %q) { score category { id } brand { id } } }`,
		args, on(m.Date.Format(time.DateOnly)), by, list, market, parent)
	var served []struct {
		Score           float64
		Category, Brand struct{ ID string }
	}
	w.shop.Backend.Query(query, nil).Into("groups", &served)
	got, want := query, query
	for _, g := range served {
		got += fmt.Sprintln(g.Category.ID+g.Brand.ID, g.Score)
	}
	for _, g := range w.model.Groups(m, market, by == "BRAND", list == "TRENDING", parent) {
		want += fmt.Sprintln(g.ID, g.Score)
	}
	Equal(w.t, got, want)
}

// steadyShop has sold "steady" to 20 people and "quiet" to one, on each of the 28 days before today.
func steadyShop(t *testing.T) (*Env, *Shop) {
	env, s := setUp(t)
	var events []Vars
	for age := 1; age <= 28; age++ {
		day := env.Now().AddDate(0, 0, -age).Format(time.DateOnly)
		events = append(append(events, orders("steady", day, 20)...), orders("quiet", day, 1)...)
	}
	s.Record(events...)
	s.Refresh()
	return env, s
}

func orders(product, at string, n int) []Vars {
	return repeat(n, func() Vars { return Order(product, at, 1, "5") })
}

func trending(c *Client, args string) *Response {
	return c.Query(`{ trending(`+args+`) { from to hasBaseline entries { rank score seen expected product { id } } } }`, nil)
}

func TestABurstTrendsAfterOneRefreshAndASteadySellerDoesNot(t *testing.T) {
	_, s := steadyShop(t)
	Equal(t, trending(s.Backend, "hours: 1").Text("trending.entries"), "[]")
	burst := repeat(6, func() Vars { return With(Order("quiet", today+"T14:30:00Z", 1, "5"), Vars{"market": "DE"}) })
	record(s, burst, orders("steady", today+"T14:40:00Z", 15), orders("early", today+"T13:50:00Z", 9))
	s.Refresh()
	r := trending(s.Backend, "hours: 1")
	Equal(t, r.Text("trending.entries.*.product.id"), "[quiet]")
	Equal(t, r.Text("trending.entries.0.seen")+" "+r.Text("trending.entries.0.expected"), "6 1")
	Equal(t, r.Text("trending.from"), today+"T14:00:00Z")
	Equal(t, trending(s.Backend, "hours: 2").Text("trending.entries.*.product.id"), "[early quiet]")
	Equal(t, trending(s.Storefront, "hours: 1").Text("trending.entries"), "[map[expected:<nil> product:map[id:quiet] rank:1 score:<nil> seen:<nil>]]")

	// The market is as young as the burst.
	Equal(t, trending(s.Backend, `hours: 1, market: "de"`).Text("trending.hasBaseline"), "false")
	Equal(t, trending(s.Backend, `market: "nowhere"`).Text("trending.entries"), "[]")
	Equal(t, trending(s.Backend, on("2026-04-21")).Text("trending.entries"), "[]")
}

func TestTrendingNamesTheRangeOfAnArgument(t *testing.T) {
	_, s := setUp(t)
	for args, message := range map[string]string{
		"days: 0": "days must be from 1 to 14", "days: 15": "days must be from 1 to 14", "hours: 0": "hours must be from 1 to 48",
		"hours: 49": "hours must be from 1 to 48", "hours: 1, " + on(today): "cannot be given with a date", "signal: REVENUE": "REVENUE", "size: 101": "100",
	} {
		s.Backend.Refuses(`{ trending(`+args+`) { to } }`, "BAD_USER_INPUT", message)
	}
	s.Backend.Refuses(`{ groups(by: BRAND, days: 367) { rank } }`, "BAD_USER_INPUT", "days must be from 1 to 366")
	s.Backend.Refuses(`{ groups(by: BRAND, list: TRENDING, days: 15) { rank } }`, "BAD_USER_INPUT", "days must be from 1 to 14")
}

func TestRecentViewsAreMergedAndKeptOnlyWhileAWindowCanReachThem(t *testing.T) {
	env, s := setUp(t)
	record(s, views("steady", "2026-04-10", 50))
	for range 5 {
		record(s, views("new", today+"T14:31:00Z", 2), views("steady", today+"T14:34:00Z", 1))
	}
	Equal(t, s.Select("SELECT count(*) FROM recent_interest"), "5")
	Must(t, env.Activity.Tidy(t.Context(), s.Shop))
	Equal(t, s.Select("SELECT count(*) FROM recent_interest"), "1")

	env.Clock.Advance(47*time.Hour + 34*time.Minute)
	Must(t, env.Activity.Tidy(t.Context(), s.Shop))
	Equal(t, trending(s.Backend, "hours: 48, signal: VIEWS").Text("trending.entries.*.seen"), "[10]")
	env.Clock.Advance(time.Minute)
	Must(t, env.Activity.Tidy(t.Context(), s.Shop))
	Equal(t, s.Select("SELECT count(*) FROM recent_interest"), "0")
}

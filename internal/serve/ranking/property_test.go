package ranking_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/derive/block"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// TestListsEqualANaiveRanking plays a random history, with late events, catalog and formula
// changes and passing days, and compares lists of every kind after each refresh.
func TestListsEqualANaiveRanking(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			env, _ := setUp(t, fmt.Sprint("SHELFRANK_PARTITIONS=", random.IntN(8)))
			w := newWorld(t, env, random, seed%4 == 0)
			for range 4 {
				w.happen()
				// What is computed on demand does not wait for the refresh.
				w.compare(w.query(""))
				w.compareTrending()
				w.shop.Refresh()
				for range 6 {
					w.compareTrending()
					w.compareGroups()
				}
				for range 14 {
					w.compare(w.query(pick(random, "DAILY", "WEEKLY", "MONTHLY")))
				}
				w.compareToday()
				env.Clock.Advance(time.Duration(random.IntN(60)) * time.Hour)
			}
		})
	}
}

// TestRefreshesOfOneDayEqualANaiveRanking has mostly today change, so that runs use their stored sums.
func TestRefreshesOfOneDayEqualANaiveRanking(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			partitions := []int{0, 0, 1, 3}[seed]
			env, _ := setUp(t, fmt.Sprint("SHELFRANK_PARTITIONS=", partitions))
			w := newWorld(t, env, random, seed%2 == 0)
			w.sendEvents(600)
			// In a catalog of 70, a few changed products already make a block be read whole.
			w.shop.Exec("UPDATE catalog_state SET next_key = next_key + 1000")
			w.shop.Refresh()
			reused, firstDay := 0, w.model.Day(env.Now())
			for round := range 16 {
				if round == 12 {
					// One that decays needs every day apart.
					w.changeFormula("x")
					w.shop.Refresh()
				}
				w.sendEventsOf(5, 0)
				switch random.IntN(12) {
				case 0, 1:
					w.sendEvents(3)
				case 2:
					w.changeProduct()
				case 3:
					env.Clock.Advance(24 * time.Hour)
				}
				if round%8 > 2 {
					w.shop.Exec("INSERT INTO changes (kind, first_day, last_day) VALUES ('activity', $1, $1)", w.shop.Day(env.Now()))
				}
				// The same long range, before and after each refresh, finds the sums that earlier readers have left.
				quarter := naive.Query{First: firstDay.AddDate(0, 0, -90), Date: firstDay.AddDate(0, 0, 5), Formula: w.formulas["bestsellers"]}
				w.compareList(namedQuery{quarter, "bestsellers"}, false)
				unpacked, sums := w.unpackedDays(), w.sums()
				byJobs := w.refresh()
				quarter.Formula = w.formulas["popularity"]
				w.compareList(namedQuery{quarter, "popularity"}, false)
				if len(unpacked) == 1 {
					Equal(t, byJobs, partitions > 0)
				}
				reused += w.checkSumsKept(sums, unpacked)
				w.compare(w.query(pick(random, "", "DAILY")))
				for _, period := range []string{"WEEKLY", "MONTHLY", "MONTHLY"} {
					q := w.query(period)
					q.Date, q.Brand, q.Category = w.model.Day(env.Now()), "", ""
					w.compare(q)
				}
			}
			if reused == 0 {
				t.Error("no sum was kept")
			}
		})
	}
}

// TestMovedProductsEqualANaiveRanking changes only categories, which a formula boosts.
func TestMovedProductsEqualANaiveRanking(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 2))
			env, _ := setUp(t)
			w := newWorld(t, env, random, seed == 0)
			w.sendEventsOf(900, 6)
			for range 30 {
				w.changeProduct()
			}
			for len(w.formulas["x"].Boosts) == 0 || w.formulas["x"].Depth > 4 {
				w.changeFormula("x")
			}
			w.shop.Refresh()
			for range 8 {
				category, moved := pick(random, "c1", "c2", "c3"), []Vars{}
				for _, i := range random.Perm(len(w.ids))[:pick(random, 1, 3, 60)] {
					p := w.model.Products[w.ids[i]]
					p.Categories, moved = []string{category}, append(moved, Vars{"id": w.ids[i], "categories": []Vars{{"id": category}}})
					w.model.Products[w.ids[i]] = p
				}
				w.shop.Upsert(moved...)
				Equal(t, w.refresh(), false)
				for range 6 {
					q := w.query(pick(random, "DAILY", "WEEKLY", "MONTHLY"))
					q.Date = w.model.Day(env.Now()).AddDate(0, 0, -1-random.IntN(6))
					q.formula, q.Formula, q.Brand, q.Category, q.Market = "x", w.formulas["x"], "", "", ""
					w.compare(q)
				}
			}
		})
	}
}

// world is a shop, and the naive model of it.
type world struct {
	t        *testing.T
	env      *Env
	shop     *Shop
	random   *rand.Rand
	model    naive.Shop
	live     naive.Live
	ids      []string
	formulas map[string]naive.Formula
}

type namedQuery struct {
	naive.Query
	formula string
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// newWorld spreads the products over several blocks if it is to be wide.
func newWorld(t *testing.T, env *Env, random *rand.Rand, wide bool) *world {
	zone := pick(random, "UTC", "America/New_York", "Europe/London", "Asia/Kathmandu", "Australia/Lord_Howe", "Pacific/Kiritimati")
	weekStart := time.Weekday(random.IntN(7))
	w := &world{t: t, env: env, random: random, shop: shopIn(env, "random", zone, "KRW", weekStart), formulas: maps.Clone(naive.Builtin)}
	w.model = naive.Shop{Zone: w.shop.Zone, WeekStart: weekStart, Products: map[string]naive.Product{}, Parents: map[string]string{}}
	for i := range 70 {
		w.ids = append(w.ids, fmt.Sprintf("%c%d", pick(random, 'a', 'B', 'é'), i))
	}
	for part := range 2 {
		if wide {
			var first []Vars
			for _, id := range w.ids[20*part : 20*part+20] {
				first = append(first, Vars{"id": id})
			}
			w.shop.Upsert(first...)
			w.shop.Exec("UPDATE catalog_state SET next_key = next_key + $1", block.Size-30)
		}
	}
	return w
}

func (w *world) happen() {
	w.sendEvents(pick(w.random, 5, 150, 600))
	for range 25 {
		w.changeProduct()
	}
	w.moveCategory()
	w.moveCategory()
	if erased := pick(w.random, "", "m1", "m2"); erased != "" {
		_, err := w.env.Stats.Erase(w.t.Context(), w.shop.Shop, "test", erased)
		Must(w.t, err)
		w.live.Erase(erased)
		w.model.Events = w.live.Counted()
	}
	if len(w.formulas) == len(naive.Builtin) || w.random.IntN(2) == 0 {
		w.changeFormula(pick(w.random, "x", "y"))
	}
}

func (w *world) sendEvents(n int) { w.sendEventsOf(n, 45) }

// sendEventsOf sends events of the last days, and of the next few hours.
func (w *world) sendEventsOf(n int, days float64) {
	var events []Vars
	for range n {
		age := time.Duration(math.Pow(w.random.Float64(), 2)*days*24*60-300) * time.Minute
		e := naive.Event{
			Type: pick(w.random, "VIEW", "VIEW", "CART", "LIKE", "UNLIKE", "ORDER", "ORDER", "ORDER", "CANCEL"), Product: pick(w.random, w.ids...),
			At: w.env.Now().Add(-age).Truncate(time.Second), Quantity: 1 + w.random.Int64N(3), Amount: pick[int64](w.random, 0, 100, 100, 40_000, 5e9),
		}
		// A few products sell much in the last hours, so that buyers repeat and something trends.
		if age < 30*time.Hour && w.random.IntN(2) == 0 {
			e.Product = w.ids[(w.env.Now().YearDay()+w.random.IntN(3))%len(w.ids)]
		}
		e.Member, e.Market = pick(w.random, "", "", "m1", "m2", "m3"), pick(w.random, "", "DE", "de", "fr")
		e.GuestKey = pick(w.random, "", "g1", " G1", "g2")
		// A cancellation corrects its order's day, so events that are to stay within today name none.
		if days > 0 && w.random.IntN(2) == 0 {
			e.Order = fmt.Sprint(e.Product, w.random.IntN(3))
		} else if days > 0 && w.random.IntN(4) == 0 {
			e.Order = fmt.Sprint(w.random.IntN(20))
		}
		sent := With(Event(e.Type, e.Product, e.At.Format(time.RFC3339)), Vars{
			"quantity": e.Quantity, "amount": fmt.Sprint(e.Amount), "memberId": e.Member, "orderId": e.Order, "market": e.Market, "guestKey": e.GuestKey,
		})
		if e.Type == "CANCEL" && w.random.IntN(3) > 0 {
			e.OrderedAt = e.At.Add(-time.Duration(w.random.IntN(200)) * time.Hour)
			sent["orderedAt"] = e.OrderedAt.Format(time.RFC3339)
		}
		w.live.Send(e)
		events = append(events, sent)
	}
	w.model.Events = w.live.Counted()
	w.shop.Record(events...)
}

func (w *world) changeProduct() {
	id := pick(w.random, w.ids...)
	p := naive.Product{Brand: pick(w.random, "b1", "b2"), Hidden: w.random.IntN(4) == 0, SoldOut: w.random.IntN(3) == 0}
	var categories []Vars
	for _, category := range []string{"c1", "c2", "c3"} {
		if w.random.IntN(2) == 0 {
			p.Categories, categories = append(p.Categories, category), append(categories, Vars{"id": category})
		}
	}
	input := Vars{"id": id, "brand": Vars{"id": p.Brand}, "categories": categories, "hidden": p.Hidden, "available": !p.SoldOut, "parentId": nil}
	allowed := true
	if w.random.IntN(3) == 0 {
		p.Parent = pick(w.random, w.ids...)
		input["parentId"] = p.Parent
		allowed = p.Parent != id && w.model.Products[p.Parent].Parent == "" &&
			!slices.ContainsFunc(w.ids, func(other string) bool { return w.model.Products[other].Parent == id })
	}
	Equal(w.t, w.shop.Backend.Query(ProductsUpsert, Vars{"products": []Vars{input}}).Text("productsUpsert.upserted") == "1", allowed)
	if allowed {
		w.model.Products[id] = p
	}
}

func (w *world) moveCategory() {
	id, parent := pick(w.random, "c1", "c2", "c3"), pick(w.random, "", "c1", "c2", "c3")
	allowed := true
	for above := parent; above != ""; above = w.model.Parents[above] {
		allowed = allowed && above != id
	}
	r := w.shop.Backend.Query(`mutation($c: CategoryInput!) { categoriesUpsert(categories: [$c]) { upserted } }`, Vars{"c": Vars{"id": id, "parentId": parent}})
	Equal(w.t, r.Text("categoriesUpsert.upserted") == "1", allowed)
	if allowed {
		w.model.Parents[id] = parent
	}
}

func (w *world) changeFormula(name string) {
	f := naive.Formula{
		Divisor: pick(w.random, 1, 3.0), Decay: pick(w.random, 1, 0.9, 0.5, 0), CarryOver: pick(w.random, 0, 0.1, 1),
		ByOrderDay: w.random.IntN(2) == 0, Depth: pick(w.random, 1, 4, 100), Boosts: map[string]float64{},
	}
	for range 1 + w.random.IntN(3) {
		f.Terms = append(f.Terms, naive.Term{
			Signal: pick(w.random, "VIEWS", "CARTS", "LIKES", "ORDERS", "UNITS", "UNITS", "REVENUE", "BUYERS", "BUYERS"),
			Weight: pick(w.random, 1, 1, 0.3, -0.5), Curve: pick(w.random, "LINEAR", "LOG10", "LN"),
		})
	}
	boosts := []Vars{}
	for _, category := range []string{"c1", "c2"}[:w.random.IntN(3)] {
		f.Boosts[category] = pick(w.random, -5, 0.5, 2)
		boosts = append(boosts, Vars{"categoryId": category, "boost": f.Boosts[category]})
	}
	refusal := tryFormula(w.shop, Vars{
		"name": name, "terms": f.Terms, "divisor": f.Divisor, "dailyDecay": f.Decay, "carryOver": f.CarryOver, "depth": f.Depth,
		"cancellationDay": map[bool]string{false: "CANCELLED", true: "ORDERED"}[f.ByOrderDay], "boosts": boosts,
	}).Text("formulaUpsert.userErrors.*.field")
	if refusal == "[terms]" && slices.ContainsFunc(f.Terms, func(t naive.Term) bool { return t.Weight < 0 }) {
		// It could never list a product.
		w.changeFormula(name)
		return
	}
	Equal(w.t, refusal, "[]")
	w.formulas[name] = f
}

func (w *world) query(period string) namedQuery {
	name := pick(w.random, slices.Sorted(maps.Keys(w.formulas))...)
	// Today's daily list may lag a moment, so compareToday has that one.
	date := w.model.Day(w.env.Now()).AddDate(0, 0, -int(math.Pow(w.random.Float64(), 2)*50))
	if period == "DAILY" {
		date = date.AddDate(0, 0, -1)
	}
	return namedQuery{naive.Query{
		Period: period, Calendar: w.random.IntN(3) == 0, Date: date, First: date.AddDate(0, 0, -w.random.IntN(400)), Formula: w.formulas[name],
		Brand: pick(w.random, "", "", "", "b1"), Category: pick(w.random, "", "", "", "c2"),
		Market: pick(w.random, "", "", "", "De", "fr"), AvailableOnly: w.random.IntN(4) == 0, IncludeHidden: w.random.IntN(4) == 0,
	}, name}
}

// compareToday reads each formula's daily list from Redis, and one from PostgreSQL.
func (w *world) compareToday() {
	Must(w.t, w.env.Rankings.CheckBoards(w.t.Context(), w.shop.Shop))
	Equal(w.t, drift(w.t, w.env), 0)
	w.sendEvents(20)
	w.changeProduct()
	w.moveCategory()
	date := w.model.Day(w.env.Now())
	for _, name := range slices.Sorted(maps.Keys(w.formulas)) {
		w.compareList(namedQuery{naive.Query{Period: "DAILY", Date: date, Formula: w.formulas[name]}, name}, false)
	}
	w.compareList(namedQuery{naive.Query{Period: "DAILY", Date: date, Formula: w.formulas["units"], Category: "c1"}, "units"}, false)
}

func (w *world) compare(q namedQuery) { w.compareList(q, true) }

func (w *world) compareList(q namedQuery, withMovement bool) {
	compareWithModel(w.t, w.shop, &w.model, q, withMovement)
}

func (q namedQuery) arguments() string {
	args := fmt.Sprintf("size: 100, formula: %q, brandId: %q, categoryId: %q, market: %q, availableOnly: %t, ", q.formula, q.Brand, q.Category, q.Market, q.AvailableOnly)
	if q.Period == "" {
		return args + fmt.Sprintf("from: %q, to: %q", q.First.Format(time.DateOnly), q.Date.Format(time.DateOnly))
	}
	return args + fmt.Sprintf("period: %s, window: %s, %s", q.Period, map[bool]string{false: "ROLLING", true: "CALENDAR"}[q.Calendar], on(q.Date.Format(time.DateOnly)))
}

// compareWithModel checks a list to the last bit of its scores, and its explanations, previous
// ranks and movers. It returns the number of entries.
func compareWithModel(t *testing.T, s *Shop, model *naive.Shop, q namedQuery, withMovement bool) int {
	t.Helper()
	field := map[bool]string{false: "rankings", true: "rankingsRange"}[q.Period == ""]
	query := fmt.Sprintf(`{ list: %s(%s, includeHidden: %t) { entries { previousRank carriedOver score signals { units revenue buyers } explanation { value } product { id } } } }`,
		field, q.arguments(), q.IncludeHidden)
	var served []struct {
		PreviousRank int
		CarriedOver  bool
		Score        float64
		Signals      struct {
			Units, Buyers int64
			Revenue       string
		}
		Explanation []struct{ Value float64 }
		Product     struct{ ID string }
	}
	s.Admin.Query(query, nil).Into("list.entries", &served)

	var got, want []string
	expected, previous := model.RankWithPrevious(q.Query)
	rankBefore := func(id string) int {
		if !withMovement {
			return 0
		}
		return 1 + slices.IndexFunc(previous, func(e naive.Entry) bool { return e.Product == id })
	}
	for _, e := range expected {
		want = append(want, fmt.Sprintln(e.Product, e.Score, e.Carried, e.Units, e.Buyers, s.Currency.Format(e.Revenue), rankBefore(e.Product)))
	}
	for _, e := range served {
		if !withMovement {
			e.PreviousRank = 0
		}
		got = append(got, fmt.Sprintln(e.Product.ID, e.Score, e.CarriedOver, e.Signals.Units, e.Signals.Buyers, e.Signals.Revenue, e.PreviousRank))
		sum, size := 0.0, 1.0
		for _, part := range e.Explanation {
			sum, size = sum+part.Value, size+math.Abs(part.Value)
		}
		if math.Abs(sum-e.Score) > 1e-12*size {
			t.Fatalf("%s\nthe parts of %s add up to %v, not %v", query, e.Product.ID, sum, e.Score)
		}
	}
	Equal(t, append(got, query), append(want, query))

	if withMovement && q.Period != "" && !q.IncludeHidden {
		compareMovers(t, s, q, previous, expected)
	}
	return len(expected)
}

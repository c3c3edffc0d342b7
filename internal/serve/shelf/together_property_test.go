package shelf_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// trade is a world whose orders have several products, and change.
type trade struct {
	*world
	// goods are those that are sold together: a few of them are variants.
	goods   []string
	singles []naive.Event
	orders  map[string][]naive.Event
	erased  map[string]bool
	edits   int
}

func (w *world) knownToStorefront(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		p, known := w.model.Products[id]
		return !known || p.Hidden || w.model.Products[p.Parent].Hidden
	})
}

func (w *trade) someGoods() []string {
	return []string{pick(w.world, w.goods...), pick(w.world, w.goods...), "unknown", pick(w.world, w.goods...)}[:pick(w.world, 1, 1, 2, 4)]
}

// sales returns a new order. Neighbours among the goods tend to be bought together, and some buyers come often.
func (w *trade) sales(id string) (lines []naive.Event) {
	at := w.env.Now().AddDate(0, 0, -pick(w.world, 0, 1, 2, 5, 9, 20, 62, 364, 365)).Add(-time.Hour).Truncate(time.Second)
	member := pick(w.world, "", "", "ann", "ann", "bob", "cy")
	guest := pick(w.world, "", "a@shop.example", "A@shop.example")
	if member != "" || w.erased[id] {
		guest = ""
	}
	if member == "ann" && w.erased[id] {
		member = ""
	}
	first := w.IntN(len(w.goods))
	for range 1 + w.IntN(4) {
		lines = append(lines, naive.Event{
			Type: "ORDER", Order: id, Product: w.goods[(first+w.IntN(4))%len(w.goods)], At: at, Member: member, GuestKey: guest, Erased: w.erased[id],
			Quantity: 1 + w.Int64N(2), Amount: pick[int64](w.world, 0, 300, 300, 300, 900),
		})
	}
	return lines
}

// sync sends new states of some orders. A third of them have one line refunded.
func (w *trade) sync(n int) {
	w.edits++
	var states []Vars
	for _, i := range w.Perm(250)[:n] {
		id := fmt.Sprint("s", i)
		sales := w.sales(id)
		state := State(id, sales[0].At.Format(time.RFC3339), w.env.Now().Add(time.Duration(w.edits)*time.Minute).Format(time.RFC3339))
		var lines []Vars
		for _, e := range sales {
			lines = append(lines, Line(e.Product, int(e.Quantity), fmt.Sprint(e.Amount/100)))
		}
		w.orders[id] = sales
		if w.IntN(3) == 0 {
			refund := sales[0]
			refund.Type = "CANCEL"
			refund.OrderedAt = refund.At
			refund.At = refund.At.Add(30 * time.Minute)
			w.orders[id] = append(sales, refund)
			state["refunds"] = []Vars{Refund(refund.At.Format(time.RFC3339), lines[0])}
		}
		states = append(states, With(state, Vars{"lines": lines, "memberId": sales[0].Member, "guestKey": sales[0].GuestKey}))
	}
	w.shop.Sync(states...)
}

// importOrders imports some new orders, and returns what undoes that.
func (w *trade) importOrders() (undo func()) {
	file := "Order,SKU,Qty,Line total,Date,Customer ID,Email\n"
	var ids []string
	for i := range 40 {
		id := fmt.Sprint("f", w.edits, "-", i)
		ids = append(ids, id)
		w.orders[id] = w.sales(id)
		for _, e := range w.orders[id] {
			file += fmt.Sprintf("%s,%s,%d,%d,%s,%s,%s\n", id, e.Product, e.Quantity, e.Amount/100, e.At.Format(time.RFC3339), e.Member, e.GuestKey)
		}
	}
	summary, err := w.env.Imports.Import(w.t.Context(), w.shop.Shop, importer.Request{Paths: []string{importer.Stdin}, Stdin: strings.NewReader(file), Actor: "test"})
	Must(w.t, err)
	Must(w.t, summary.Files[0].Err)
	return func() {
		_, err := w.env.Imports.Undo(w.t.Context(), w.shop.Shop, "test", summary.ID)
		Must(w.t, err)
		for _, id := range ids {
			delete(w.orders, id)
		}
	}
}

func (w *trade) erase() {
	_, err := w.env.Stats.Erase(w.t.Context(), w.shop.Shop, "test", "ann")
	Must(w.t, err)
	for id, events := range w.orders {
		for i := range events {
			if events[i].Member == "ann" {
				events[i].Member = ""
				events[i].Erased = true
				w.erased[id] = true
			}
		}
	}
}

// regroup gives each of the variants among the goods another parent among them, or none.
func (w *trade) regroup() {
	for _, id := range w.goods {
		if slices.Index(w.ids, id) >= 170 {
			p := w.model.Products[id]
			p.Parent = pick(w.world, "", w.goods[0], w.goods[1], w.goods[5])
			w.model.Products[id] = p
			w.shop.Upsert(Vars{"id": id, "parentId": p.Parent})
		}
	}
}

func (w *trade) compareTogether() int {
	q, _ := w.query()
	ids := w.someGoods()
	availableOnly := w.IntN(2) == 0
	var served []struct {
		Product struct{ ID string }
		Score   float64
		Orders  int64
	}
	w.shop.Backend.Query(`query($ids: [ID!]!, $date: Date, $available: Boolean!) {
		together(productIds: $ids, date: $date, size: 4, availableOnly: $available) { product { id } score orders } }`,
		Vars{"ids": ids, "date": q.Date.Format(time.DateOnly), "available": availableOnly}).Into("together", &served)
	var got, want []string
	for _, e := range served {
		got = append(got, fmt.Sprint(e.Product.ID, " ", e.Score, e.Orders))
	}
	for _, p := range w.model.Together(ids, q.Date) {
		if len(want) < 4 && (!availableOnly || !w.model.SoldOut(p.Product)) {
			want = append(want, fmt.Sprint(p.Product, " ", float64(p.Score)/1e6, p.Orders))
		}
	}
	Equal(w.t, append(got, ids...), append(want, ids...))
	return len(got)
}

func (w *trade) compareBoughtWith() {
	var served []struct{ BoughtWith []struct{ ID string } }
	ids := w.goods[len(w.goods)-4:]
	w.shop.Admin.Query(`query($ids: [ID!]!) { productsById(ids: $ids) { boughtWith(size: 2) { id } } }`, Vars{"ids": ids}).Into("productsById", &served)
	for i, id := range ids {
		var got, want []string
		for _, p := range served[i].BoughtWith {
			got = append(got, p.ID)
		}
		for _, p := range w.model.Together([]string{id}, w.model.Day(w.env.Now())) {
			if len(want) < 2 && !w.model.SoldOut(p.Product) {
				want = append(want, p.Product)
			}
		}
		Equal(w.t, append(got, id), append(want, id))
	}
}

func (w *trade) compareBacktest() {
	date := w.model.Day(w.env.Now()).AddDate(0, 0, -4)
	var got struct{ Orders, HitRate, BestSellersHitRate float64 }
	w.shop.Admin.Query(`query($date: Date!) { togetherBacktest(date: $date, size: 2) { orders hitRate bestSellersHitRate } }`,
		Vars{"date": date.Format(time.DateOnly)}).Into("togetherBacktest", &got)
	orders, hitRate, bestSellers := w.model.TogetherBacktest(date, 2)
	Equal(w.t, []float64{got.Orders, got.HitRate, got.BestSellersHitRate}, []float64{float64(orders), hitRate, bestSellers}, cmpopts.EquateApprox(0, 1e-12))
}

func (w *world) compareSortOrder() {
	q, formula := w.query()
	q.Category = pick(w, "", "kitchen")
	q.Brand = pick(w, "", "", "a")
	q.Market = pick(w, "", "", "de")
	days := pick(w, 1, 7, 30)
	list := pick(w, "BEST_SELLERS", "TRENDING")
	query := fmt.Sprintf(`{ sortOrder(list: %s, categoryId: %q, brandId: %q, market: %q, days: %d, date: %q, formula: %q) { ids } }`,
		list, q.Category, q.Brand, q.Market, days, q.Date.Format(time.DateOnly), formula)
	var got []string
	w.shop.Backend.Query(query, nil).Into("sortOrder.ids", &got)
	Equal(w.t, append(got, query), append(w.model.SortOrder(q, days, list == "TRENDING"), query))
}

func TestWhatIsBoughtTogetherAndWholeOrderingsEqualTheNaiveModels(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &trade{world: newWorld(t, seed), orders: map[string][]naive.Event{}, erased: map[string]bool{}}
			w.singles = w.model.Events
			w.goods = slices.Concat(w.ids[8:22], w.ids[170:174])
			w.cart = w.someGoods
			w.sync(250)
			var undo func()
			seen := map[string]int{}
			for _, happen := range []func(){
				w.regroup,
				func() { undo = w.importOrders() },
				func() { w.sync(60) },
				w.erase,
				func() { undo() },
				func() { w.changeProducts(w.goods[:8]) },
				func() { w.sync(60) },
				w.regroup,
				func() { Must(t, w.env.Activity.Tidy(t.Context(), w.shop.Shop)) },
			} {
				happen()
				// What a publication does to the caches, without its cost.
				w.shop.ForgetLists()
				w.model.Events = slices.Clone(w.singles)
				for _, id := range slices.Sorted(maps.Keys(w.orders)) {
					w.model.Events = append(w.model.Events, w.orders[id]...)
				}
				for range 2 {
					seen["entries"] += w.compareTogether()
					for _, item := range w.compareShelf() {
						seen[item[:6]]++
					}
				}
				w.compareBoughtWith()
				w.compareSortOrder()
			}
			w.compareBacktest()
			Equal(t, w.shop.Select("SELECT count(*) - count(DISTINCT day) FROM baskets"), "0")
			if min(seen["entries"], seen["RANKED"], seen["PINNED"], seen["FILLED"]) == 0 {
				t.Errorf("some kind was never compared: %v", seen)
			}
		})
	}
}

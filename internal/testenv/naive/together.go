package naive

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// Basket is an order's listed products, and its buyer.
type Basket struct {
	Products []string
	Buyer    string
}

// Baskets returns those of the orders of some days.
func (s *Shop) Baskets(first, last time.Time) (baskets []Basket) {
	orders := map[string][]purchase{}
	for _, p := range s.purchases("") {
		if p.Order != "" && p.isSale() {
			orders[p.Order] = append(orders[p.Order], p)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(orders)) {
		units := map[string]int64{}
		for _, p := range orders[id] {
			units[s.listedAs(p.Product)[0]] += p.paid
		}
		maps.DeleteFunc(units, func(_ string, n int64) bool { return n <= 0 })
		if len(units) == 0 || len(units) > 100 {
			continue
		}
		sales := slices.DeleteFunc(orders[id], func(p purchase) bool { return p.Type != "ORDER" })
		slices.SortStableFunc(sales, func(a, b purchase) int { return a.At.Compare(b.At) })
		buyer := "order " + id
		if sales[0].Erased {
			buyer = "erased"
		}
		for _, kind := range []string{"guest ", "member "} {
			if i := slices.IndexFunc(sales, func(p purchase) bool { return strings.HasPrefix(p.buyer, kind) }); i >= 0 {
				buyer = sales[i].buyer
				if kind == "guest " {
					buyer += s.Day(sales[i].At).String()
				}
			}
		}
		if day := s.Day(sales[0].At); !day.Before(first) && !day.After(last) {
			baskets = append(baskets, Basket{slices.Sorted(maps.Keys(units)), buyer})
		}
	}
	return baskets
}

// Partner is a product that goes with others. Its score is in millionths.
type Partner struct {
	Product       string
	Score, Orders int64
}

// Together returns every visible product that goes with some others, best first.
func (s *Shop) Together(ids []string, date time.Time) []Partner {
	return s.together(s.Baskets(date.AddDate(0, 0, -364), date), ids)
}

func (s *Shop) together(baskets []Basket, ids []string) []Partner {
	holding := map[string]int64{}
	for _, basket := range baskets {
		for _, id := range basket.Products {
			holding[id]++
		}
	}
	cart := slices.Compact(slices.Sorted(slices.Values(s.listedAs(ids...))))
	var list []Partner
	for b := range holding {
		sum := Partner{Product: b}
		for _, a := range cart {
			var both, score int64
			buyers := map[string]bool{}
			for _, basket := range baskets {
				if slices.Contains(basket.Products, a) && slices.Contains(basket.Products, b) {
					both++
					score += 1_000_000 / int64(len(basket.Products))
					buyers[basket.Buyer] = true
				}
			}
			if len(buyers) >= 3 && 4*both*(int64(len(baskets))-holding[a]) >= 5*holding[a]*(holding[b]-both) {
				sum.Score += score
				sum.Orders += both
			}
		}
		if sum.Orders > 0 && !slices.Contains(cart, b) && !s.Products[b].Hidden {
			list = append(list, sum)
		}
	}
	slices.SortFunc(list, func(a, b Partner) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Product, b.Product))
	})
	return list
}

// TogetherBacktest returns how many orders followed a date, and the hit rates of its lists and of its best sellers.
func (s *Shop) TogetherBacktest(date time.Time, size int) (orders int, hitRate, bestSellersHitRate float64) {
	before := s.Baskets(date.AddDate(0, 0, -364), date)
	best := s.Rank(Query{Period: "MONTHLY", Date: date, Formula: Builtin["bestsellers"]})
	for _, basket := range s.Baskets(date.AddDate(0, 0, 1), date.AddDate(0, 0, 14)) {
		if len(basket.Products) < 2 || len(basket.Products) > 30 {
			continue
		}
		orders++
		share := 1 / float64(len(basket.Products))
		for _, id := range basket.Products {
			list := s.together(before, []string{id})
			if slices.ContainsFunc(list[:min(size, len(list))], func(p Partner) bool { return slices.Contains(basket.Products, p.Product) }) {
				hitRate += share
			}
			others := slices.DeleteFunc(slices.Clone(best), func(e Entry) bool { return e.Product == id })
			if slices.ContainsFunc(others[:min(size, len(others))], func(e Entry) bool { return slices.Contains(basket.Products, e.Product) }) {
				bestSellersHitRate += share
			}
		}
	}
	return orders, hitRate / float64(orders), bestSellersHitRate / float64(orders)
}

// smallestCategory returns that of a product's categories which has the fewest visible products, or "".
func (s *Shop) smallestCategory(id string) (smallest string) {
	least := []int{math.MaxInt}
	for _, category := range slices.Sorted(slices.Values(s.CategoriesOf(id))) {
		size, height := 0, 0
		for other, p := range s.Products {
			if !p.Hidden && p.Parent == "" && slices.Contains(s.CategoriesOf(other), category) {
				size++
			}
		}
		for above := category; above != ""; above = s.Parents[above] {
			height--
		}
		if own := []int{size, height}; slices.Compare(own, least) < 0 {
			least = own
			smallest = category
		}
	}
	return smallest
}

// SortOrder returns every visible product of the query's category and brand. Each must be among the shop's Products.
func (s *Shop) SortOrder(q Query, days int, trending bool) (ids []string) {
	q.Formula.Depth = math.MaxInt
	scores := func(q Query) map[string]float64 {
		byID := map[string]float64{}
		for _, e := range s.Rank(q) {
			byID[e.Product] = e.Score
		}
		return byID
	}
	q.First = q.Date.AddDate(0, 0, -364)
	year := scores(q)
	q.Period = map[int]string{1: "DAILY", 7: "WEEKLY", 30: "MONTHLY"}[days]
	recent := scores(q)
	for id, p := range s.Products {
		if p.Parent == "" && s.admits(q, id) {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b string) int {
		return cmp.Or(cmp.Compare(recent[b], recent[a]), cmp.Compare(year[b], year[a]), s.Products[b].Released.Compare(s.Products[a].Released), cmp.Compare(a, b))
	})
	if trending {
		var first []string
		for _, trend := range s.Trending(Measure{Signal: "BUYERS", Days: 3, Date: q.Date}, q) {
			first = append(first, trend.ID)
		}
		ids = append(first, slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(first, id) })...)
	}
	inStock := slices.DeleteFunc(slices.Clone(ids), s.SoldOut)
	return append(inStock, slices.DeleteFunc(ids, func(id string) bool { return !s.SoldOut(id) })...)
}

package naive

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Shelf is a shelf's definition, with the pins that are in force, and a request for it. A zero value asks for nothing.
type Shelf struct {
	Together                                                 bool
	Trending                                                 bool
	Days, Size, MaxPerBrand                                  int
	Fill                                                     bool
	Categories, Brands, Tags, NotCategories, NotTags, NotIDs []string
	MinPrice, MaxPrice                                       int64
	ReleasedSince, ReleasedUntil                             time.Time
	Pins                                                     map[int]string

	// Query has the request's date, category, brand and market, and the formula.
	Query   Query
	Exclude []string
	// ProductIDs are those that a Together shelf is for.
	ProductIDs []string
}

func (s *Shop) listedAs(ids ...string) (listed []string) {
	for _, id := range ids {
		listed = append(listed, cmp.Or(s.Products[id].Parent, id))
	}
	return listed
}

func (s *Shop) passes(f Shelf, id string) bool {
	p := s.Products[id]
	anyOf := func(wanted, has []string) bool {
		return slices.ContainsFunc(wanted, func(w string) bool { return slices.Contains(has, w) })
	}
	lower := func(tags []string) []string { return strings.Fields(strings.ToLower(strings.Join(tags, " "))) }
	return !p.Charge && (f.Categories == nil || anyOf(f.Categories, s.CategoriesOf(id))) && !anyOf(f.NotCategories, s.CategoriesOf(id)) &&
		(f.Tags == nil || anyOf(lower(f.Tags), lower(p.Tags))) && !anyOf(lower(f.NotTags), lower(p.Tags)) &&
		(f.Brands == nil || slices.Contains(f.Brands, p.Brand)) && !slices.Contains(s.listedAs(f.NotIDs...), id) &&
		(f.MinPrice == 0 || s.Price(id) >= f.MinPrice) && (f.MaxPrice == 0 || s.Price(id) > 0 && s.Price(id) <= f.MaxPrice) &&
		(f.ReleasedSince.IsZero() || !p.Released.Before(f.ReleasedSince) && !p.Released.After(f.ReleasedUntil))
}

// Lay returns a shelf's items, each as "REASON product".
func (s *Shop) Lay(f Shelf) []string {
	slots, shown, q := make([]string, f.Size), []string{}, f.Query
	if f.Together {
		f.Exclude = slices.Concat(f.Exclude, f.ProductIDs)
	}
	isFree := func(id string) bool {
		return !slices.Contains(shown, id) && !slices.Contains(s.listedAs(f.Exclude...), id)
	}
	for i := range slots {
		id := s.listedAs(f.Pins[i+1])[0]
		p := s.Products[id]
		inSegment := (q.Brand == "" || p.Brand == q.Brand) && (q.Category == "" || slices.Contains(s.CategoriesOf(id), q.Category))
		if id != "" && isFree(id) && inSegment && !p.Hidden && !s.SoldOut(id) {
			slots[i], shown = "PINNED "+id, append(shown, id)
		}
	}
	offer := func(reason, id string) {
		brand, ofBrand := s.Products[id].Brand, 0
		for _, other := range shown {
			if brand != "" && s.Products[other].Brand == brand {
				ofBrand++
			}
		}
		if slot := slices.Index(slots, ""); slot >= 0 && isFree(id) && s.passes(f, id) && (f.MaxPerBrand == 0 || ofBrand < f.MaxPerBrand) {
			slots[slot], shown = reason+" "+id, append(shown, id)
		}
	}
	q.AvailableOnly, q.Formula.Depth = true, math.MaxInt
	bestSellers := func(reason string, days int, market string) {
		q := q
		q.Period, q.First, q.Market = map[int]string{1: "DAILY", 7: "WEEKLY", 30: "MONTHLY"}[days], q.Date.AddDate(0, 0, 1-days), market
		for _, e := range s.Rank(q) {
			offer(reason, e.Product)
		}
	}
	switch {
	case f.Together:
		for _, p := range s.Together(f.ProductIDs, q.Date) {
			if s.admits(q, p.Product) {
				offer("RANKED", p.Product)
			}
		}
		if f.Fill && len(f.ProductIDs) > 0 {
			month := q
			month.Period = "MONTHLY"
			smallest := s.smallestCategory(s.listedAs(f.ProductIDs...)[0])
			for _, e := range s.Rank(month) {
				if slices.Contains(s.CategoriesOf(e.Product), smallest) {
					offer("FILLED", e.Product)
				}
			}
		}
	case !f.Trending:
		bestSellers("RANKED", f.Days, q.Market)
	default:
		for _, trend := range s.Trending(Measure{Signal: "BUYERS", Days: f.Days, Date: q.Date}, q) {
			offer("RANKED", trend.ID)
		}
	}
	if f.Fill {
		bestSellers("FILLED", 30, q.Market)
		bestSellers("FILLED", 365, q.Market)
		bestSellers("FILLED", 30, "")
		bestSellers("FILLED", 365, "")
	}
	return slices.DeleteFunc(slots, func(slot string) bool { return slot == "" })
}

// Badges returns each product's badges in a list, each as "rank category".
func (s *Shop) Badges(q Query, top int, minBuyers int64) map[string][]string {
	type badge struct {
		rank, size, depth int
		category          string
	}
	sizes, found := map[string]int{"": math.MaxInt}, map[string][]badge{}
	for id, p := range s.Products {
		for _, category := range slices.Compact(slices.Sorted(slices.Values(s.CategoriesOf(id)))) {
			if !p.Hidden && p.Parent == "" {
				sizes[category]++
			}
		}
	}
	q.Formula.Depth = math.MaxInt
	for category, size := range sizes {
		depth := 0
		for above := category; above != ""; above = s.Parents[above] {
			depth++
		}
		q.Category = category
		goods := slices.DeleteFunc(s.Rank(q), func(e Entry) bool { return s.Products[e.Product].Charge })
		for i, e := range goods[:min(len(goods), top)] {
			if e.Buyers >= minBuyers {
				found[e.Product] = append(found[e.Product], badge{i + 1, size, depth, category})
			}
		}
	}
	badges := map[string][]string{}
	for id := range s.Products {
		own := found[s.listedAs(id)[0]]
		slices.SortFunc(own, func(a, b badge) int {
			return cmp.Or(a.rank-b.rank, cmp.Compare(a.size, b.size), b.depth-a.depth, cmp.Compare(a.category, b.category))
		})
		for _, b := range own {
			badges[id] = append(badges[id], fmt.Sprint(b.rank, " ", b.category))
		}
	}
	return badges
}

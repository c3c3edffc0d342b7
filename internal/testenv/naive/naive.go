// Package naive ranks events by the product's rules, in the plainest way, for tests to compare
// with. It shares no code with the service.
package naive

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Event is an event, with its amount in minor units.
type Event struct {
	Type, Product    string
	At               time.Time
	OrderedAt        time.Time
	Quantity, Amount int64
	// Member, GuestKey, Order and Market may be empty.
	Member, GuestKey, Order, Market string
	// Shelf is the handle that a sale carries, if any.
	Shelf string
	// Erased is set if a member has been erased from its order.
	Erased bool
}

// Product is what the catalog says of a product.
type Product struct {
	Parent, Brand   string
	Categories      []string
	Hidden, SoldOut bool
	// Alias is set if it is only another name of its parent.
	Alias bool
	// Charge is set if it is named as postage or a fee, and its check is not dismissed.
	Charge bool
	Tags   []string
	// Price is 0 for none, and Released the zero time.
	Price    int64
	Released time.Time
}

// Term is weight × curve(signal), by their names in the API.
type Term struct {
	Signal string  `json:"signal"`
	Weight float64 `json:"weight"`
	Curve  string  `json:"curve"`
}

// Formula is a formula.
type Formula struct {
	Terms                     []Term
	Divisor, Decay, CarryOver float64
	ByOrderDay                bool
	Boosts                    map[string]float64
	Depth                     int
}

// Builtin has the formulas of a new shop.
var Builtin = map[string]Formula{
	"revenue":     {Terms: []Term{{"VIEWS", 0.1, "LOG10"}, {"LIKES", 0.2, "LOG10"}, {"REVENUE", 0.7, "LOG10"}}, Divisor: 7, Decay: 1, CarryOver: 0.1, Depth: 100},
	"popularity":  {Terms: []Term{{"VIEWS", 0.1, "LINEAR"}, {"LIKES", 0.2, "LINEAR"}, {"UNITS", 0.7, "LN"}}, Divisor: 1, Decay: 1, CarryOver: 0.1, Depth: 100},
	"units":       {Terms: []Term{{"UNITS", 1, "LINEAR"}}, Divisor: 1, Decay: 1, CarryOver: 0.1, Depth: 100},
	"bestsellers": {Terms: []Term{{"BUYERS", 1, "LINEAR"}, {"REVENUE", 0.01, "LOG10"}}, Divisor: 1, Decay: 1, CarryOver: 0.5, ByOrderDay: true, Depth: 100},
}

// Shop is a shop and all that has happened in it.
type Shop struct {
	Zone      *time.Location
	WeekStart time.Weekday
	Products  map[string]Product
	Events    []Event
	// Parents holds the parent of each category that has one.
	Parents map[string]string
}

// Query asks for a list. Dates are midnights in UTC.
type Query struct {
	// Period is DAILY, WEEKLY or MONTHLY, or empty for the range from First to Date.
	Period          string
	Calendar        bool
	First, Date     time.Time
	Formula         Formula
	Brand, Category string
	Market          string
	AvailableOnly   bool
	IncludeHidden   bool
}

// Entry is a product on a list.
type Entry struct {
	Product        string
	Score          float64
	Carried        bool
	Units, Revenue int64
	Buyers         int64
}

// Day returns the shop's day at an instant.
func (s *Shop) Day(at time.Time) time.Time {
	year, month, day := at.In(s.Zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// Window returns the first and last day of the query's window.
func (s *Shop) Window(q Query) (first, last time.Time) {
	switch {
	case q.Period == "":
		return q.First, q.Date
	case q.Period == "DAILY":
		return q.Date, q.Date
	case q.Period == "WEEKLY" && !q.Calendar:
		return q.Date.AddDate(0, 0, -6), q.Date
	case !q.Calendar:
		return q.Date.AddDate(0, 0, -29), q.Date
	case q.Period == "MONTHLY":
		first = q.Date.AddDate(0, 0, 1-q.Date.Day())
		return first, first.AddDate(0, 1, -1)
	}
	for first = q.Date; first.Weekday() != s.WeekStart; {
		first = first.AddDate(0, 0, -1)
	}
	return first, first.AddDate(0, 0, 6)
}

// Previous returns the query for the window just before.
func (s *Shop) Previous(q Query) Query {
	first, last := s.Window(q)
	q.Date = first.AddDate(0, 0, -1)
	q.First = q.Date.Add(first.Sub(last))
	return q
}

// Rank returns the list.
func (s *Shop) Rank(q Query) []Entry { return s.rank(q, s.daily(q.Formula, q.Market)) }

// RankWithPrevious returns the list, and that of the window just before.
func (s *Shop) RankWithPrevious(q Query) (list, previous []Entry) {
	daily := s.daily(q.Formula, q.Market)
	return s.rank(q, daily), s.rank(s.Previous(q), daily)
}

func (s *Shop) rank(q Query, daily days) []Entry {
	first, last := s.Window(q)
	f, decay := q.Formula, 1.0
	if q.Period != "" && !q.Calendar {
		decay = f.Decay
	}
	plain, weighed, before := daily.sums(first, last, 1), daily.sums(first, last, decay), map[string]map[string]float64{}
	if q.Period == "DAILY" {
		before = daily.sums(first.AddDate(0, 0, -1), first.AddDate(0, 0, -1), 1)
		for id := range before {
			if weighed[id] == nil {
				weighed[id] = map[string]float64{}
			}
		}
	}
	var entries []Entry
	for id, sums := range weighed {
		base, carried := f.base(sums), false
		if over := float64(f.CarryOver * f.base(before[id])); q.Period == "DAILY" && over > base {
			base, carried = over, true
		}
		if base > 0 && s.admits(q, id) {
			entries = append(entries, Entry{id, f.boost(s.CategoriesOf(id)) + base, carried, int64(plain[id]["UNITS"]), int64(plain[id]["REVENUE"]), int64(plain[id]["BUYERS"])})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Product, b.Product)) })
	return entries[:min(len(entries), f.Depth)]
}

// admits reports whether a product passes the query's filters.
func (s *Shop) admits(q Query, id string) bool {
	p := s.Products[id]
	inSegment := (q.Brand == "" || p.Brand == q.Brand) && (q.Category == "" || slices.Contains(s.CategoriesOf(id), q.Category))
	return inSegment && (q.IncludeHidden || !p.Hidden) && (!q.AvailableOnly || !s.SoldOut(id))
}

// cell is a listed product's signal.
type cell struct{ product, signal string }

// days holds each day's figures.
type days map[time.Time]map[cell]int64

func (d days) add(day time.Time, c cell, change int64) {
	if d[day] == nil {
		d[day] = map[cell]int64{}
	}
	d[day][c] += change
}

// daily returns the figures of all days, as a formula counts them.
func (s *Shop) daily(f Formula, market string) days {
	byDay := days{}
	purchases := s.purchases(market)
	for p := range s.kept(purchases) {
		byDay.add(p.day, cell{p.product, "BUYERS"}, 1)
	}
	for _, e := range purchases {
		at := e.At
		if f.ByOrderDay && !e.OrderedAt.IsZero() {
			at = e.OrderedAt
		}
		day, product := s.Day(at), cmp.Or(s.Products[e.Product].Parent, e.Product)
		for _, signal := range signalsOf[e.Type] {
			byDay.add(day, cell{product, signal}, e.change(signal))
		}
	}
	return byDay
}

// sums returns each listed product's signals over the days.
func (d days) sums(first, last time.Time, decay float64) map[string]map[string]float64 {
	sums := map[string]map[string]float64{}
	for day := first; !day.After(last); day = day.AddDate(0, 0, 1) {
		weight := math.Pow(decay, last.Sub(day).Hours()/24)
		for c, value := range d[day] {
			if sums[c.product] == nil {
				sums[c.product] = map[string]float64{}
			}
			sums[c.product][c.signal] += float64(weight * float64(value))
		}
	}
	return sums
}

// signalsOf gives the signals that each type of event changes.
var signalsOf = map[string][]string{
	"VIEW": {"VIEWS"}, "CART": {"CARTS"}, "LIKE": {"LIKES"}, "UNLIKE": {"LIKES"},
	"ORDER": {"ORDERS", "UNITS", "REVENUE"}, "CANCEL": {"UNITS", "REVENUE"},
}

// change returns what the event adds to a signal.
func (e Event) change(signal string) int64 {
	if !slices.Contains(signalsOf[e.Type], signal) {
		return 0
	}
	change := int64(1)
	switch signal {
	case "UNITS":
		change = e.Quantity
	case "REVENUE":
		change = e.Amount
	}
	if e.Type == "CANCEL" || e.Type == "UNLIKE" {
		return -change
	}
	return change
}

func (f Formula) base(sums map[string]float64) (total float64) {
	for _, t := range f.Terms {
		x := max(sums[t.Signal], 0)
		switch t.Curve {
		case "LOG10":
			x = math.Log10(1 + x)
		case "LN":
			x = math.Log(1 + x)
		}
		total += float64(t.Weight * x)
	}
	return total / f.Divisor
}

func (f Formula) boost(categories []string) float64 {
	var boosts []float64
	for _, category := range categories {
		if boost, ok := f.Boosts[category]; ok {
			boosts = append(boosts, boost)
		}
	}
	if len(boosts) == 0 {
		return 0
	}
	return slices.Max(boosts)
}

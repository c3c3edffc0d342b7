package ledger

import (
	"cmp"
	"slices"
)

// placed is a report, and the time of its earliest sale.
type placed struct {
	*Report
	at Instant
	// arrival is its place in the book.
	arrival int
}

// placedAt returns the time of the report's earliest sale, even one that failed. It is 0 if there is none.
func (r *Report) placedAt() (at Instant) {
	if r.State != nil {
		return r.State.PlacedAt
	}
	for i := range r.Lines {
		if l := &r.Lines[i]; l.Type == Order && (at == 0 || l.At < at) {
			at = l.At
		}
	}
	return at
}

func (r *Report) number() int64 {
	if r.State == nil {
		return 0
	}
	return r.State.Number
}

// sameID is one of the orders that share an ID.
type sameID struct {
	// reports begins with the one that the others were matched with.
	reports []placed
	states  []*State
	sources map[string]bool
}

func (o *sameID) add(r placed) {
	o.reports = append(o.reports, r)
	o.sources[r.Source] = true
	if r.State != nil {
		o.states = append(o.states, r.State)
	}
}

// splitOrders tells apart the orders that share an ID: shops change platforms, and tills number from 1001 too.
// It returns each order's reports in order of arrival.
//
// Reports are taken by the time of their earliest sale. Each joins the first order that it matches, or
// else begins another. So January's #1001 from the former store's export, and March's #1001 from the new
// store, both count.
func splitOrders(reports []*Report) [][]*Report {
	if len(reports) == 1 {
		return [][]*Report{reports}
	}
	var selling, others []placed
	for i, r := range reports {
		if at := r.placedAt(); at != 0 {
			selling = append(selling, placed{r, at, i})
		} else {
			earliest := slices.MinFunc(r.Lines, func(a, b Line) int { return cmp.Compare(a.At, b.At) })
			others = append(others, placed{r, earliest.At, i})
		}
	}
	byTime := func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.Source, b.Source), cmp.Compare(a.number(), b.number()))
	}
	slices.SortFunc(selling, byTime)
	slices.SortFunc(others, byTime)

	var orders []*sameID
	join := func(o *sameID, r placed) {
		if o == nil {
			o = &sameID{sources: map[string]bool{}}
			orders = append(orders, o)
		}
		o.add(r)
	}
	for _, r := range selling {
		join(firstMatch(orders, r), r)
	}
	// Each is given its order before any is added, so that none has a say in another's.
	homes := make([]*sameID, len(others))
	for i, r := range others {
		homes[i] = homeOf(orders, r)
	}
	for i, r := range others {
		if len(selling) == 0 {
			homes[i] = firstOfSource(orders, r)
		}
		join(homes[i], r)
	}

	split := make([][]*Report, len(orders))
	for i, o := range orders {
		slices.SortFunc(o.reports, func(a, b placed) int { return a.arrival - b.arrival })
		for _, r := range o.reports {
			split[i] = append(split[i], r.Report)
		}
	}
	return split
}

// firstMatch returns the first order that a report with sales can be of, or nil.
//
// The web shop's #1001 and the till's are two orders if their files have the sources web and till. If
// only the till's has a source, they are two if they were placed more than a day apart.
func firstMatch(orders []*sameID, r placed) *sameID {
	for _, o := range orders {
		first := o.reports[0]
		apart := r.at - first.at
		switch {
		case apart > 30*day:
		case first.Source != "" && r.Source != "" && first.Source != r.Source:
		case first.Source != r.Source && apart > day:
		case r.State != nil && slices.ContainsFunc(o.states, func(s *State) bool { return s.Sender == r.State.Sender && s.Number != r.State.Number }):
		default:
			return o
		}
	}
	return nil
}

// homeOf returns the order of a report with no sales, such as a refund: the last that was placed before
// it, or else the first. Orders of its own source are preferred. It is nil if there is no order.
func homeOf(orders []*sameID, r placed) (home *sameID) {
	anyOwn := slices.ContainsFunc(orders, func(o *sameID) bool { return o.sources[r.Source] })
	for _, o := range orders {
		if (o.sources[r.Source] || !anyOwn) && (home == nil || o.reports[0].at <= r.at) {
			home = o
		}
	}
	return home
}

// firstOfSource is homeOf for an ID of which no sale is known. Its refunds are of one order, unless their sources have different names.
func firstOfSource(orders []*sameID, r placed) *sameID {
	for _, o := range orders {
		if source := o.reports[0].Source; source == r.Source || source == "" || r.Source == "" {
			return o
		}
	}
	return nil
}

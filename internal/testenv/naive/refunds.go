package naive

import (
	"cmp"
	"slices"
	"time"
)

// giveback is a refund or a cancelled status.
type giveback struct {
	OrderLine
	// way is 0 for a state's refund, 1 for a file's, 2 for a live one and 3 for a status.
	way   int
	known time.Time
}

// everything returns a status that cancels all of each product.
func (o *foldedOrder) everything(at, known time.Time) (all []giveback) {
	for _, product := range []string{"A", "B", "C"} {
		g := giveback{OrderLine{Product: product, At: at}, 3, known}
		for _, l := range o.sales {
			if l.Product == product {
				g.Quantity += l.Quantity
				g.Amount += l.Amount
			}
		}
		if g.Quantity > 0 {
			all = append(all, g)
		}
	}
	return all
}

func (o *foldedOrder) givebacks() (all []giveback) {
	var stated time.Time
	if s := o.state; s != nil {
		stated = s.Age
		last := s.Age
		for _, l := range linesOf([]*Report{s}) {
			if l.Refund {
				all = append(all, giveback{l.OrderLine, 0, l.At})
				last = slices.MaxFunc([]time.Time{last, l.At}, time.Time.Compare)
			}
		}
		if s.Status == "CANCELLED" {
			all = append(all, o.everything(cmp.Or(s.CancelledAt, s.PlacedAt), last)...)
		}
	}
	cancelledAll := false
	for _, l := range slices.Concat(filedLines(o.files), linesOf(o.live)) {
		g := giveback{l.OrderLine, map[string]int{"file": 1, "event": 2}[l.report.Way], l.At}
		if l.Status == "cancelled" {
			g = giveback{l.OrderLine, 3, cmp.Or(l.CancelledAt, l.report.Age)}
			g.At = cmp.Or(l.CancelledAt, l.At)
			if o.state != nil && (l.CancelledAt.IsZero() || l.CancelledAt.Before(o.state.PlacedAt)) {
				g.At = o.state.PlacedAt
			}
		}
		switch {
		case !l.Refund && l.Status != "cancelled" || !g.known.After(stated):
		case g.way != 3 || o.state == nil || l.report != o.files[len(o.files)-1] || slices.ContainsFunc(l.report.Lines, func(l OrderLine) bool { return l.Status == "paid" }):
			all = append(all, g)
		case !cancelledAll:
			cancelledAll = true
			all = append(all, o.everything(g.At, g.known)...)
		}
	}
	return all
}

func earliestFirst(a, b giveback) int {
	return cmp.Or(a.known.Compare(b.known), a.way-b.way, a.At.Compare(b.At), cmp.Compare(a.Product, b.Product), cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Amount, b.Amount))
}

// counting returns the givebacks that count, earliest first. Of equal refunds a state's goes before a
// file's, and that before a live one. Of a refund and an equal status the earlier counts.
func (o *foldedOrder) counting() []giveback {
	all := slices.SortedFunc(slices.Values(o.givebacks()), earliestFirst)
	slices.SortStableFunc(all, func(a, b giveback) int { return a.way - b.way })
	refunds := slices.DeleteFunc(slices.Clone(all), func(g giveback) bool { return g.way == 3 })
	all = append(o.once(refunds), all[len(refunds):]...)
	slices.SortFunc(all, earliestFirst)
	for i := range all {
		all[i].way /= 3
	}
	return o.once(all)
}

// names reports whether the order's sales name a product, even in a line that was replaced.
func (o *foldedOrder) names(product string) bool {
	lines := o.sales
	if o.state == nil {
		lines = slices.Concat(lines, linesOf(o.files))
	}
	return slices.ContainsFunc(lines, func(l told) bool { return !l.Refund && l.Product == product })
}

// once leaves out the givebacks that are equal to one that another way has told of.
func (o *foldedOrder) once(all []giveback) (once []giveback) {
	var heard, counted []int
	for _, named := range []bool{true, false} {
		for i, g := range all {
			if o.names(g.Product) != named {
				continue
			}
			heard = append(heard, i)
			equal := func(among []int, sameWay bool) (n int) {
				for _, j := range among {
					if h := all[j]; h.Quantity == g.Quantity && h.Amount == g.Amount && (h.Product == g.Product || !named) && (h.way == g.way || !sameWay) {
						n++
					}
				}
				return n
			}
			if equal(heard, true) > equal(counted, false) {
				counted = append(counted, i)
			}
		}
	}
	slices.Sort(counted)
	for _, i := range counted {
		once = append(once, all[i])
	}
	return once
}

// soldLive reports whether a live event sold a product.
func (o *foldedOrder) soldLive(product string) bool {
	return slices.ContainsFunc(linesOf(o.live), func(l told) bool { return l.sells() && l.Product == product })
}

// atMostLeft returns a cancellation with no more than is left of the sales of some products, after the earlier cancellations of some.
func atMostLeft(e Event, sales []told, sold func(product string) bool, earlier []Event, cancelled func(product string) bool) Event {
	var quantity, amount int64
	for _, l := range sales {
		if l.sells() && sold(l.Product) {
			quantity += l.Quantity
			amount += l.Amount
		}
	}
	for _, c := range earlier {
		if cancelled(c.Product) {
			quantity -= c.Quantity
			amount -= c.Amount
		}
	}
	e.Quantity = min(e.Quantity, quantity)
	e.Amount = min(e.Amount, amount)
	return e
}

func (o *foldedOrder) cancellations() (events []Event) {
	knowsAll := o.state != nil || slices.ContainsFunc(linesOf(o.files), func(l told) bool { return l.sells() && l.report.Whole })
	renamed := func(product string) bool { return !knowsAll && !o.names(product) && o.soldLive(product) }
	onlyFiled := func(product string) bool { return o.names(product) && !o.soldLive(product) }
	// What may be another name of a file's product takes last.
	for _, last := range []bool{false, true} {
		for _, g := range o.counting() {
			if renamed(g.Product) != last {
				continue
			}
			own := func(product string) bool { return product == g.Product }
			e := Event{Type: "CANCEL", Product: g.Product, At: g.At, Quantity: g.Quantity, Amount: g.Amount}
			if last {
				e = atMostLeft(e, linesOf(o.live), own, events, own)
				e = atMostLeft(e, o.sales, onlyFiled, events, func(product string) bool { return onlyFiled(product) || renamed(product) })
			} else if knowsAll || o.names(g.Product) {
				e = atMostLeft(e, o.sales, own, events, own)
			}
			if e.Quantity > 0 || e.Amount > 0 {
				events = append(events, e)
			}
		}
	}
	return events
}

package naive

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Live is the live events that a shop was sent, and the members who were erased from its orders.
type Live struct {
	sent   []Event
	erased map[string][]string
}

// Send takes in an event.
func (l *Live) Send(e Event) {
	if e.Member != "" {
		e.GuestKey = ""
	}
	l.sent = append(l.sent, e)
}

// Erase takes a member off the events so far, and off all that come for the same orders.
func (l *Live) Erase(member string) {
	if l.erased == nil {
		l.erased = map[string][]string{}
	}
	for i, e := range l.sent {
		if e.Member != member {
			continue
		}
		l.sent[i].Member = ""
		if e.Order != "" && e.isSale() {
			l.erased[e.Order] = append(l.erased[e.Order], member)
		}
	}
}

// Counted returns the events that count. Orders that share an ID are given different ones.
func (l *Live) Counted() (events []Event) {
	byID := map[string][]Event{}
	for _, e := range l.sent {
		if e.Order == "" || !e.isSale() {
			events = append(events, e)
			continue
		}
		if erased := l.erased[e.Order]; erased != nil {
			e.Erased = true
			e.GuestKey = ""
			if slices.Contains(erased, e.Member) {
				e.Member = ""
			}
		}
		byID[e.Order] = append(byID[e.Order], e)
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		events = append(events, capped(toldApart(byID[id]))...)
	}
	return events
}

// toldApart sorts the events of one ID, and begins another order with a sale over 30 days after the first of the last.
func toldApart(events []Event) []Event {
	slices.SortFunc(events, func(a, b Event) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(b.Type, a.Type), cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Amount, b.Amount))
	})
	var placed time.Time
	nth := 0
	for i, e := range events {
		if e.Type == "ORDER" && placed.IsZero() {
			placed = e.At
		} else if e.Type == "ORDER" && e.At.Sub(placed) > 30*24*time.Hour {
			placed = e.At
			nth++
		}
		events[i].Order = fmt.Sprint(e.Order, " #", nth)
	}
	return events
}

// capped lets each cancellation take at most what is left of its product, if its order sold any.
func capped(events []Event) (counted []Event) {
	left := map[[2]string]*Event{}
	for _, e := range events {
		if key := [2]string{e.Order, e.Product}; e.Type == "ORDER" {
			left[key] = cmp.Or(left[key], &Event{})
			left[key].Quantity += e.Quantity
			left[key].Amount += e.Amount
		}
	}
	for _, e := range events {
		if rest := left[[2]string{e.Order, e.Product}]; e.Type == "CANCEL" && rest != nil {
			e.Quantity = min(e.Quantity, rest.Quantity)
			e.Amount = min(e.Amount, rest.Amount)
			rest.Quantity -= e.Quantity
			rest.Amount -= e.Amount
		}
		if e.Quantity > 0 || e.Amount > 0 {
			counted = append(counted, e)
		}
	}
	return counted
}

package ledger

import "slices"

// gifts holds, for each entry of a book, how many of its units are gifts. It is nil if none are.
type gifts []int64

func (g gifts) of(entry int) int64 {
	if g == nil {
		return 0
	}
	return g[entry]
}

// giftsAmong finds the gifts among a book's entries: the sales of amount 0, in an order that has a sale above 0.
//
// What is given back for no money is a gift first, and what is given back for money is a gift last. If an
// order has a mug at 10.00 and a free one, a refund of one at 0.00 leaves the paid mug, and one at 10.00 the gift.
func giftsAmong(entries []Entry) gifts {
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Type == Order && e.Amount == 0 }) {
		return nil
	}
	paidFor := map[int32]bool{}
	for i := range entries {
		if e := &entries[i]; e.Type == Order && e.Amount > 0 {
			paidFor[e.Nth] = true
		}
	}
	type orderProduct struct {
		nth     int32
		product string
	}
	paidLeft := map[orderProduct]int64{}
	giftsLeft := map[orderProduct]int64{}
	found := make(gifts, len(entries))
	for i := range entries {
		e := &entries[i]
		if e.Type != Order {
			continue
		}
		if e.Amount == 0 && paidFor[e.Nth] {
			found[i] = e.Quantity
		}
		key := orderProduct{e.Nth, e.Product}
		giftsLeft[key] += found[i]
		paidLeft[key] += e.Quantity - found[i]
	}
	for i := range entries {
		e := &entries[i]
		if e.Type != Cancel {
			continue
		}
		key := orderProduct{e.Nth, e.Product}
		units := e.Quantity
		if e.Amount > 0 {
			units = max(0, units-paidLeft[key])
		}
		found[i] = min(units, giftsLeft[key])
		giftsLeft[key] -= found[i]
		paidLeft[key] -= e.Quantity - found[i]
	}
	return found
}

package block

import (
	"cmp"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/score"
)

// buyers is the column of the buyers. Unlike the others it is no sum of the variants' figures, so it is
// counted from the ledger whenever a day is packed.
var buyers = firstColumns + score.Buyers.Index() - score.FirstSignals

// Purchases are the units that buyers ordered, or below 0 cancelled, on one day.
type Purchases struct {
	ProductKeys        []int32
	Buyers, Quantities []int64
}

// CountBuyers adds to each slot of a column the number of buyers whose net units of it are above 0.
// slotOf gives the slot that a product counts for, or a negative one if it is not wanted.
func (p Purchases) CountBuyers(column []int64, slotOf func(key int32) int) {
	type line struct {
		slot            int
		buyer, quantity int64
	}
	lines := make([]line, 0, len(p.ProductKeys))
	for i, key := range p.ProductKeys {
		if slot := slotOf(key); slot >= 0 {
			lines = append(lines, line{slot, p.Buyers[i], p.Quantities[i]})
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(cmp.Compare(a.slot, b.slot), cmp.Compare(a.buyer, b.buyer)) })
	var net int64
	for i, l := range lines {
		if net += l.quantity; i+1 < len(lines) && lines[i+1].slot == l.slot && lines[i+1].buyer == l.buyer {
			continue
		}
		if net > 0 {
			column[l.slot]++
		}
		net = 0
	}
}

// keyRanges returns distinct keys as ranges, each from a first key to before an end.
func keyRanges(keys []int32) (firsts, ends []int32) {
	for _, key := range slices.Sorted(slices.Values(keys)) {
		if last := len(ends) - 1; last >= 0 && ends[last] == key {
			ends[last]++
		} else {
			firsts, ends = append(firsts, key), append(ends, key+1)
		}
	}
	return firsts, ends
}

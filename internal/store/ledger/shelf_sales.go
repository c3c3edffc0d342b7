package ledger

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// shelfSale is a sale that carries a shelf's handle, less its share of the refunds.
type shelfSale struct {
	handle, product string
	day             calendar.Date
	goods
}

// shelfSales returns those of a book's entries, but for the sales of which nothing is left.
func shelfSales(entries []Entry) (sales []shelfSale) {
	type orderedProduct struct {
		nth     int32
		product string
	}
	var products []orderedProduct
	lines := map[orderedProduct][]shelfSale{}
	refunded := map[orderedProduct]goods{}
	for i := range entries {
		e := &entries[i]
		key := orderedProduct{e.Nth, e.Product}
		switch e.Type {
		case Order:
			if lines[key] == nil {
				products = append(products, key)
			}
			lines[key] = append(lines[key], shelfSale{e.Shelf, e.Product, e.Day, goods{e.Quantity, e.Amount}})
		case Cancel:
			refunded[key] = refunded[key].plus(goods{e.Quantity, e.Amount})
		}
	}
	for _, key := range products {
		shareRefund(lines[key], refunded[key])
		for _, line := range lines[key] {
			if line.handle != "" && line.goods != (goods{}) {
				sales = append(sales, line)
			}
		}
	}
	return sales
}

// shareRefund takes a refund off one product's lines, in proportion to their units.
//
// Of 3 mugs from a shelf and 1 from elsewhere, a refund of 2 mugs and 20.00 takes 15.00 from the shelf's line,
// and 1.5 mugs, which rounds to 2. No line gives more than it has. The cheapest go first, so that the dearer
// ones give what those cannot, and a full refund leaves nothing of any.
func shareRefund(lines []shelfSale, refund goods) {
	unitPrice := func(l shelfSale) float64 { return float64(l.amount) / float64(l.quantity) }
	slices.SortFunc(lines, func(a, b shelfSale) int {
		// Lines with no shelf come last, so that a half is rounded against the shelf.
		return cmp.Or(cmp.Compare(unitPrice(a), unitPrice(b)), cmp.Compare(b.handle, a.handle), cmp.Compare(a.day, b.day), cmp.Compare(a.quantity, b.quantity))
	})
	var unitsLeft int64
	for _, l := range lines {
		unitsLeft += l.quantity
	}
	for i, l := range lines {
		share := goods{portion(refund.quantity, l.quantity, unitsLeft), portion(refund.amount, l.quantity, unitsLeft)}.within(l.goods)
		lines[i].goods = l.minus(share)
		refund = refund.minus(share)
		unitsLeft -= l.quantity
	}
}

// portion returns total × part / whole, with halves rounded up. The product may pass 64 bits. If part is the whole, even one of 0, it gets all.
func portion(total, part, whole int64) int64 {
	if part == whole {
		return total
	}
	high, low := bits.Mul64(uint64(total), uint64(part))
	quotient, remainder := bits.Div64(high, low, uint64(whole))
	if 2*remainder >= uint64(whole) {
		quotient++
	}
	return int64(quotient)
}

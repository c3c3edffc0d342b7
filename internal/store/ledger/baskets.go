package ledger

import (
	"cmp"
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/basket"
)

// appendBaskets logs the baskets that the movements add and take back. A line that is part of no order is in none.
func appendBaskets(ctx context.Context, tx postgres.Tx, movements []movement, keys map[string]int32) error {
	var changes basket.Changes
	var lines []basket.Line
	for _, m := range movements {
		if isLoose(m.bookID) {
			continue
		}
		gifts := giftsAmong(m.entries)
		var sales firstSales
		for i := range m.entries {
			e := &m.entries[i]
			units := e.Quantity - gifts.of(i)
			if e.Type == Order {
				sales.see(e)
			} else {
				units = -units
			}
			lines = append(lines, basket.Line{Product: keys[e.Product], Units: units})
			// The entries of each of a book's orders stand together.
			if i+1 < len(m.entries) && m.entries[i+1].Nth == e.Nth {
				continue
			}
			if sales.first != nil {
				changes.Add(sales.first.Day, m.sign, basket.Basket{Buyer: sales.buyer(m), Lines: lines})
			}
			sales = firstSales{}
			lines = lines[:0]
		}
	}
	return changes.Append(ctx, tx)
}

// firstSales holds an order's first sale, and the first that names a member and a guest. Each may be nil.
type firstSales struct{ first, ofMember, ofGuest *Entry }

func (s *firstSales) see(sale *Entry) {
	s.first = earlier(s.first, sale)
	if sale.Member != "" {
		s.ofMember = earlier(s.ofMember, sale)
	} else if sale.Guest != 0 {
		s.ofGuest = earlier(s.ofGuest, sale)
	}
}

// buyer returns whose order it is. If only some of its lines name Ada, it is hers.
//
// All erased members are one buyer. Or else erasing Ada would turn her three orders into three buyers', and so publish them.
func (s *firstSales) buyer(m movement) uint32 {
	if m.erased && s.ofMember == nil {
		return 0
	}
	return uint32(cmp.Or(s.ofMember, s.ofGuest, s.first).buyer(m.bookID).digest() >> 32)
}

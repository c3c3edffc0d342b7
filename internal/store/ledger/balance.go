package ledger

import "cmp"

// goods are units and their money.
type goods struct{ quantity, amount int64 }

func (e *Entry) goods() goods { return goods{e.Quantity, e.Amount} }

func (g goods) plus(o goods) goods { return goods{g.quantity + o.quantity, g.amount + o.amount} }

func (g goods) minus(o goods) goods { return goods{g.quantity - o.quantity, g.amount - o.amount} }

// within returns no more than the limit, and no less than nothing.
func (g goods) within(limit goods) goods {
	return goods{max(0, min(g.quantity, limit.quantity)), max(0, min(g.amount, limit.amount))}
}

// balance is what an order has of one listed product.
type balance struct {
	sold, refunded, byStatus goods
}

func (b *balance) left() goods { return b.sold.minus(b.refunded).minus(b.byStatus) }

// refund is what tells that a file and a live event speak of the same refund. Its time does not:
// exports often give only the day.
type refund struct {
	listed string
	goods
}

// reports counts the refunds that are alike: those in the ledger, and those that each way in has
// brought, counted or not.
type reports struct{ counted, live, imported int }

// balances sums a book by listed product, since one system may name a variant and another its parent.
type balances struct {
	parents  map[string]string
	products map[string]*balance
	refunds  map[refund]*reports
}

func (b *Book) balance() *balances {
	if b.balances == nil {
		b.balances = &balances{parents: b.parents, products: map[string]*balance{}, refunds: map[refund]*reports{}}
		for i := range b.Entries {
			b.balances.count(&b.Entries[i])
		}
		for i := range b.Aside {
			if b.Aside[i].ReplacedBy == 0 {
				b.balances.report(&b.Aside[i].Entry)
			}
		}
	}
	return b.balances
}

func (s *balances) listed(product string) string { return cmp.Or(s.parents[product], product) }

func (s *balances) of(product string) *balance { return ensure(s.products, s.listed(product)) }

// reportsOf returns nil for what is no refund, and for a file's row with an event ID, which goes by that alone.
func (s *balances) reportsOf(e *Entry) *reports {
	if e.Type != Cancel || e.ByStatus || e.Import != 0 && e.Repeat == 0 {
		return nil
	}
	return ensure(s.refunds, refund{s.listed(e.Product), e.goods()})
}

// count takes in an entry that counts.
func (s *balances) count(e *Entry) {
	switch b := s.of(e.Product); {
	case e.Type == Order:
		b.sold = b.sold.plus(e.goods())
	case e.ByStatus:
		b.byStatus = b.byStatus.plus(e.goods())
	default:
		b.refunded = b.refunded.plus(e.goods())
	}
	if r := s.report(e); r != nil {
		r.counted++
	}
}

// report takes in that a way in has brought the entry.
func (s *balances) report(e *Entry) *reports {
	r := s.reportsOf(e)
	if r != nil && e.Import != 0 {
		r.imported++
	} else if r != nil {
		r.live++
	}
	return r
}

// cancelled reports whether a status has taken off what the refund would.
func (s *balances) cancelled(e *Entry) bool {
	b := s.of(e.Product)
	return b.byStatus != goods{} && e.goods().within(b.left()) != e.goods()
}

// coveredByStatus reports whether a live refund is among what statuses have taken off, after the live
// refunds that they stand for already. Had it come first, they would have taken that much less.
func (s *balances) coveredByStatus(e *Entry) bool {
	byStatus, covered := s.of(e.Product).byStatus, e.goods()
	if byStatus == (goods{}) {
		return false
	}
	for alike, r := range s.refunds {
		if n := int64(r.live - r.counted); n > 0 && alike.listed == s.listed(e.Product) {
			covered = covered.plus(goods{n * alike.quantity, n * alike.amount})
		}
	}
	return covered.within(byStatus) == covered
}

// countedFromOther reports whether the ledger has more refunds like this one than its own way in
// has brought so far. So the larger of the two ways' numbers counts, whichever came first.
func (s *balances) countedFromOther(e *Entry) bool {
	r := s.reportsOf(e)
	return r != nil && (e.Import != 0 && r.imported < r.counted || e.Import == 0 && r.live < r.counted)
}

// ensure returns the map's value for a key, which it adds if need be.
func ensure[K comparable, V any](m map[K]*V, key K) *V {
	v := m[key]
	if v == nil {
		v = new(V)
		m[key] = v
	}
	return v
}

package order

import (
	"cmp"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// state is a valid Input.
type state struct {
	id string
	ledger.State
	lines   []line
	refunds []refund
	amends  bool
}

type line struct {
	product          string
	quantity, amount int64
}

type refund struct {
	at    ledger.Instant
	lines []line
}

// report returns the state with all that counts by it.
func (s *state) report(sh *shop.Shop) *ledger.Report {
	r := &ledger.Report{Order: s.id, State: s.State, Amends: s.amends}
	if s.Status == ledger.Void {
		return r
	}
	day := func(at ledger.Instant) calendar.Date { return sh.Day(at.Time()) }
	placed := day(s.PlacedAt)
	for _, l := range s.lines {
		r.Entries = append(r.Entries, ledger.Entry{Type: ledger.Order, Product: l.product, At: s.PlacedAt, Day: placed, Quantity: l.quantity, Amount: l.amount})
	}
	if len(s.refunds) == 0 && s.Status == ledger.Placed {
		return r
	}

	left := map[string]line{}
	for _, l := range s.lines {
		left[l.product] = line{l.product, left[l.product].quantity + l.quantity, left[l.product].amount + l.amount}
	}
	// cancel takes no more units or money than the order has left of the product.
	cancel := func(l line, at ledger.Instant, byStatus bool) {
		has := left[l.product]
		quantity, amount := min(l.quantity, has.quantity), min(l.amount, has.amount)
		if quantity == 0 && amount == 0 {
			return
		}
		left[l.product] = line{l.product, has.quantity - quantity, has.amount - amount}
		r.Entries = append(r.Entries, ledger.Entry{
			Type: ledger.Cancel, Product: l.product, At: at, Day: day(at), OrderedAt: s.PlacedAt, OrderedDay: placed,
			Quantity: quantity, Amount: amount, ByStatus: byStatus,
		})
	}
	for _, refund := range slices.SortedStableFunc(slices.Values(s.refunds), func(a, b refund) int { return cmp.Compare(a.at, b.at) }) {
		for _, l := range refund.lines {
			cancel(l, refund.at, false)
		}
	}
	if s.Status == ledger.Cancelled {
		for _, l := range s.lines {
			cancel(left[l.product], cmp.Or(s.CancelledAt, s.PlacedAt), true)
		}
	}
	return r
}

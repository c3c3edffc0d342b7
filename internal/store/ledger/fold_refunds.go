package ledger

import (
	"cmp"
	"slices"
)

// way is who tells of a refund. Equal refunds that two ways tell of are one.
type way uint8

// The ways, in the order in which they are heard at one time.
const (
	byState way = iota
	byFiles
	// byEvents is live events, and files' rows with an event ID: two IDs are two refunds.
	byEvents
	// byStatus is a cancelled status, of a state or of a file's line.
	byStatus
	numWays
)

// refund is a refund, or a cancellation by status.
type refund struct {
	said
	way way
	// known is when it is known to have happened by. That is its time, if it has one of its own.
	known Instant
}

// countRefunds lets each refund, earliest first, take at most what is left of its product.
//
// Of 3 mugs, a refund of 2 and then a cancelled status take 2 and 1. A refund whose sale is unknown
// counts in full, as the sale may be older than the history. But a state, or a file of whole orders,
// knows all of its order's sales, so there it takes nothing.
func (o *folding) countRefunds() {
	refunds := slices.Concat(o.ownRefunds(), o.otherRefunds())
	if len(refunds) == 0 {
		return
	}
	left := o.sold()
	refunds = countOnce(refunds, left)
	knowsAll := o.seller == FromState || o.seller == FromFile && slices.ContainsFunc(o.files, func(v *voice) bool { return v.Whole && v.sells() })
	var outranked map[string]goods
	if o.seller == FromFile && !knowsAll {
		outranked = o.soldLive()
	}
	var renamed []refund
	for _, r := range refunds {
		_, named := left[r.Product]
		if _, soldLive := outranked[r.Product]; soldLive && !named {
			renamed = append(renamed, r)
			continue
		}
		take := r.goods()
		if named || knowsAll {
			take = take.within(left[r.Product])
			left[r.Product] = left[r.Product].minus(take)
			if take == (goods{}) {
				continue
			}
		}
		o.count(r.said, take)
	}
	o.countRenamed(renamed, outranked, left)
}

// compareRefunds puts the earliest first. What counted before an upgrade goes before all, so that it still does.
func compareRefunds(a, b refund) int {
	return cmp.Or(compareInherited(a, b), cmp.Compare(a.known, b.known), cmp.Compare(a.way, b.way), cmp.Compare(a.At, b.At),
		cmp.Compare(a.Product, b.Product), cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Amount, b.Amount),
		cmp.Compare(a.OrderedAt, b.OrderedAt), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Market, b.Market), cmp.Compare(a.Guest, b.Guest))
}

func compareInherited(a, b refund) int {
	return cmp.Compare(bitIf(b.Inherited.Counted, 1), bitIf(a.Inherited.Counted, 1))
}

// ownRefunds returns the newest state's refunds. If it is cancelled, what they leave is cancelled after them.
func (o *folding) ownRefunds() (refunds []refund) {
	if o.State == nil {
		return nil
	}
	state := o.State.State
	last := state.UpdatedAt
	for _, l := range o.stated {
		if l.isRefund() {
			refunds = append(refunds, refund{l, byState, l.At})
			last = max(last, l.At)
		}
	}
	if state.Status == Cancelled {
		refunds = append(refunds, o.cancelAll(voiceOf(o.State), state.CancelledAt, last)...)
	}
	return refunds
}

// cancelAll returns a cancellation of all that the state sold, at a time or else when it was placed.
func (o *folding) cancelAll(by *voice, at, known Instant) (refunds []refund) {
	state := o.State.State
	for product, g := range o.sold() {
		line := &Line{
			Type: Cancel, Part: Reversal, Product: product, Member: state.Member, Market: state.Market,
			At: cmp.Or(at, state.PlacedAt), OrderedAt: state.PlacedAt, Quantity: g.quantity, Amount: g.amount,
		}
		refunds = append(refunds, refund{said{line, by}, byStatus, known})
	}
	return refunds
}

// otherRefunds returns those of files and live events.
//
// A state tells of all up to its age, so beside one only those count that are dated later. A cancelled
// status with no date is as old as its file, though it counts on the order's day. So an export that reaches
// to the 9th cancels an order whose last state is of the 4th, and not one whose state is of the 12th.
func (o *folding) otherRefunds() (refunds []refund) {
	identified := map[Digest]bool{}
	for _, l := range slices.Concat(o.filed, o.live) {
		if l.Type != Cancel || l.Part == Opposite || l.Identified && identified[l.Digest] {
			continue
		}
		r := refund{l, byFiles, l.At}
		if l.Identified {
			identified[l.Digest] = true
			r.way = byEvents
		}
		if l.Part == Reversal {
			r.way = byStatus
			if l.At == l.OrderedAt || l.Inherited.Counted {
				r.known = max(l.At, l.by.newest.Age)
			}
		}
		if o.State == nil || r.known > o.State.State.UpdatedAt {
			refunds = append(refunds, r)
		}
	}
	if o.State != nil {
		return o.againstState(refunds)
	}
	return refunds
}

// againstState makes files' cancelled statuses those of the state's order. If each line of the newest file
// has the status, all is cancelled, whatever the file calls the products.
func (o *folding) againstState(refunds []refund) (adapted []refund) {
	state := o.State.State
	allCancelled := len(o.files) > 0 && o.files[0].allCancelled()
	done := false
	for _, r := range refunds {
		if r.way != byStatus {
			adapted = append(adapted, r)
			continue
		}
		line := *r.Line
		if line.At == line.OrderedAt || line.At < state.PlacedAt {
			line.At = state.PlacedAt
		}
		line.OrderedAt = state.PlacedAt
		line.Member = state.Member
		line.Market = state.Market
		r.Line = &line
		if !allCancelled || r.by != o.files[0] {
			adapted = append(adapted, r)
		} else if !done {
			adapted = append(adapted, o.cancelAll(r.by, line.At, r.known)...)
			done = true
		}
	}
	return adapted
}

// allCancelled reports whether a file cancels all that it sells. A line of 3 with 1 refunded has a reversal of 1 only.
func (v *voice) allCancelled() bool {
	sales, reversals := 0, 0
	var unitsLeft int64
	for i := range v.Lines {
		if l := &v.Lines[i]; l.Part == Reversal {
			reversals++
			unitsLeft -= l.Quantity
		} else if l.Type == Order && l.Part == Main {
			sales++
			unitsLeft += l.Quantity
		}
	}
	return sales > 0 && reversals >= sales && unitsLeft <= 0
}

// sold returns what the order sold of each product that its sales name. A product whose lines a newer
// file has removed is named, and has nothing.
func (o *folding) sold() map[string]goods {
	sold := map[string]goods{}
	for _, file := range o.files {
		for i := range file.Lines {
			if l := &file.Lines[i]; l.Type == Order && o.seller != FromState {
				sold[l.Product] = goods{}
			}
		}
	}
	for i := range o.Entries {
		e := &o.Entries[i]
		if g := (goods{e.Quantity, e.Amount}); e.Type == Order {
			sold[e.Product] = sold[e.Product].plus(g)
		} else {
			sold[e.Product] = sold[e.Product].minus(g)
		}
	}
	return sold
}

// soldLive returns what live events sold of each product.
func (o *folding) soldLive() map[string]goods {
	live := map[string]goods{}
	for _, l := range o.live {
		if l.isSale() {
			live[l.Product] = live[l.Product].plus(l.goods())
		}
	}
	return live
}

// countRenamed counts the refunds of products that live events sold, and the files do not name. Those take at most what
// was sold live, and what is left of the products that only the files name.
//
// If live events sold 2 MUG-RED and the export has 2 MUG, that may be one product, so a refund of a MUG-RED counts. It takes
// nothing if the export's line is cancelled, or if the export has only other products that were sold live.
func (o *folding) countRenamed(refunds []refund, live, left map[string]goods) {
	var spare goods
	for product, rest := range left {
		if _, soldLive := live[product]; !soldLive {
			spare = spare.plus(goods{max(0, rest.quantity), max(0, rest.amount)})
		}
	}
	for _, r := range refunds {
		take := r.goods().within(live[r.Product]).within(spare)
		live[r.Product] = live[r.Product].minus(take)
		spare = spare.minus(take)
		if take != (goods{}) {
			o.count(r.said, take)
		}
	}
}

// countOnce leaves out the refunds that another way has told of, and returns the rest, earliest first.
//
// If a file has one refund of a mug at 10.00 and live events have two, two count: the file's, on its
// day, and the later live one. If a line of that mug has a cancelled status as well, that is one of the two.
func countOnce(all []refund, sold map[string]goods) []refund {
	var refunds, statuses []refund
	for _, r := range all {
		if r.way == byStatus {
			statuses = append(statuses, r)
		} else {
			refunds = append(refunds, r)
		}
	}
	slices.SortFunc(refunds, func(a, b refund) int {
		return cmp.Or(compareInherited(a, b), cmp.Compare(a.way, b.way), compareRefunds(a, b))
	})
	refunds = distinct(refunds, sold, func(r refund) way { return r.way })
	refunds = append(refunds, statuses...)
	slices.SortFunc(refunds, compareRefunds)
	// A cancelled status may repeat one of those refunds. So they are compared again, with all but the statuses taken as one way.
	return distinct(refunds, sold, func(r refund) way { return max(r.way, byEvents) })
}

// distinct drops the refunds that one way repeats of another. If a file has a refund twice and events have it once, two are kept.
// They are equal if their quantity, amount and product are. A product that the sales do not name is taken to equal any,
// since it may be a variant's other name.
func distinct(refunds []refund, sold map[string]goods, wayOf func(refund) way) []refund {
	type key struct {
		product string
		goods
	}
	// Tallies are kept by product, and for any product under "".
	told := map[key][numWays]int{}
	counted := map[key]int{}
	tell := func(k key, w way) int {
		tally := told[k]
		tally[w]++
		told[k] = tally
		return tally[w]
	}
	counts := make([]bool, len(refunds))
	// Named products go first, so that of two equal refunds the one counts that has something to take from.
	for _, named := range [...]bool{true, false} {
		for i, r := range refunds {
			if _, isNamed := sold[r.Product]; isNamed != named {
				continue
			}
			own, anyProduct := key{r.Product, r.goods()}, key{"", r.goods()}
			news := tell(anyProduct, wayOf(r)) > counted[anyProduct]
			if named {
				news = tell(own, wayOf(r)) > counted[own]
			}
			counts[i] = news || r.Inherited.Counted
			if counts[i] {
				counted[own]++
				counted[anyProduct]++
			}
		}
	}
	var kept []refund
	for i, r := range refunds {
		if counts[i] {
			kept = append(kept, r)
		}
	}
	return kept
}

package importer_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// This file is the naive model of docs/orders.md. It replays an order's history from its beginning.
// Days are of March 2025, orders are placed on the 3rd, and a unit costs 4 in files and events.
const placedDay, unitPrice = 3, 4

type naiveLine struct {
	product               string
	day, quantity, amount int
}

type naiveState struct {
	updated, cancelledDay int
	status, member        string
	lines, refunds        []naiveLine
}

type naiveEvent struct {
	refund bool
	naiveLine
	// dropped is set on a sale that was a duplicate when it first came, which no undo changes.
	dropped bool
}

// naiveRows are a file's rows of one order.
type naiveRows struct {
	whole, again   bool
	cancelledDay   int
	lines, refunds []naiveLine
}

type naiveErasure struct{ member string }

// repeated is a line, and which of the identical ones of its file it is.
type repeated struct {
	naiveLine
	nth int
}

func repeats(lines []naiveLine) (all []repeated) {
	seen := map[naiveLine]int{}
	for _, l := range lines {
		seen[l]++
		all = append(all, repeated{l, seen[l]})
	}
	return all
}

type naiveOrder struct {
	state         *naiveState
	erased        []string
	byFiles, live bool
	sales         []repeated
	refunds       []naiveLine
	byStatus      map[repeated]naiveLine
	gone          map[repeated]bool
	liveRefunds   []naiveLine
	// uncounted are the live refunds that something else had taken off.
	uncounted    []naiveLine
	filesRefunds []repeated
}

func replay(history []any) *naiveOrder {
	o := &naiveOrder{byStatus: map[repeated]naiveLine{}, gone: map[repeated]bool{}}
	for _, news := range history {
		switch news := news.(type) {
		case naiveState:
			o.takeState(news)
		case naiveErasure:
			if o.state != nil && o.state.member == news.member {
				o.erased = append(o.erased, news.member)
			}
		case naiveEvent:
			o.takeEvent(news)
		case naiveRows:
			o.takeRows(news)
		}
	}
	return o
}

func (o *naiveOrder) member() string {
	if o.state == nil || slices.Contains(o.erased, o.state.member) {
		return ""
	}
	return o.state.member
}

func total(lines []naiveLine, product string) (quantity, amount int) {
	for _, l := range lines {
		if l.product == product {
			quantity, amount = quantity+l.quantity, amount+l.amount
		}
	}
	return quantity, amount
}

func (o *naiveOrder) sold() (lines []naiveLine) {
	for _, s := range o.sales {
		lines = append(lines, s.naiveLine)
	}
	return lines
}

func (o *naiveOrder) cancelled() []naiveLine {
	return slices.AppendSeq(slices.Clone(o.refunds), maps.Values(o.byStatus))
}

// left returns a line with what the order has left of the product.
func (o *naiveOrder) left(product string, day int) naiveLine {
	soldUnits, soldMoney := total(o.sold(), product)
	units, money := total(o.cancelled(), product)
	return naiveLine{product, day, max(0, soldUnits-units), max(0, soldMoney-money)}
}

func (o *naiveOrder) cancelRest(day int) {
	for _, l := range o.sold() {
		o.refunds = append(o.refunds, o.left(l.product, day))
	}
}

func (o *naiveOrder) takeState(s naiveState) {
	if o.state != nil {
		was, is := *o.state, s
		if was.member = o.member(); slices.Contains(o.erased, is.member) {
			is.member = ""
		}
		if s.updated < o.state.updated || fmt.Sprint(was) == fmt.Sprint(is) {
			return
		}
	}
	o.state, o.sales, o.refunds, o.byStatus = &s, nil, nil, nil
	if s.status == "VOID" {
		return
	}
	o.sales = repeats(s.lines)
	for _, r := range slices.SortedStableFunc(slices.Values(s.refunds), func(a, b naiveLine) int { return a.day - b.day }) {
		left := o.left(r.product, r.day)
		o.refunds = append(o.refunds, naiveLine{r.product, r.day, min(r.quantity, left.quantity), min(r.amount, left.amount)})
	}
	if s.status == "CANCELLED" {
		o.cancelRest(cmp.Or(s.cancelledDay, placedDay))
	}
}

// statusTook reports whether a cancelled status has left too little for the refund.
func (o *naiveOrder) statusTook(r naiveLine) bool {
	byStatus, _ := total(slices.Collect(maps.Values(o.byStatus)), r.product)
	return byStatus > 0 && r.quantity > o.left(r.product, 0).quantity
}

// statusCovers reports whether statuses have taken off a live refund, and all earlier ones that nothing else stands for.
func (o *naiveOrder) statusCovers(r naiveLine) bool {
	unmatched := slices.Clone(o.liveRefunds)
	for _, counted := range o.refunds {
		if at := slices.IndexFunc(unmatched, func(l naiveLine) bool { return l.product == counted.product && l.quantity == counted.quantity }); at >= 0 {
			unmatched = slices.Delete(unmatched, at, at+1)
		}
	}
	byStatus, _ := total(slices.Collect(maps.Values(o.byStatus)), r.product)
	earlier, _ := total(unmatched, r.product)
	return earlier+r.quantity <= byStatus
}

// refund counts one if its way in has now brought more like it than have counted.
func (o *naiveOrder) refund(r naiveLine, brought []naiveLine) {
	alike := func(lines []naiveLine) int {
		return len(slices.DeleteFunc(slices.Clone(lines), func(l naiveLine) bool { return l.product != r.product || l.quantity != r.quantity }))
	}
	if alike(brought) > alike(o.refunds) {
		o.refunds = append(o.refunds, r)
	}
}

func (o *naiveOrder) takeEvent(e naiveEvent) {
	switch {
	case o.state != nil || e.dropped:
	case !e.refund:
		o.live, o.sales = true, append(o.sales, repeated{naiveLine: e.naiveLine})
	default:
		before, covered := len(o.refunds), o.statusCovers(e.naiveLine)
		if o.liveRefunds = append(o.liveRefunds, e.naiveLine); !covered && !o.statusTook(e.naiveLine) {
			o.refund(e.naiveLine, o.liveRefunds)
		}
		if len(o.refunds) == before {
			o.uncounted = append(o.uncounted, e.naiveLine)
		}
	}
}

func (o *naiveOrder) takeRows(rows naiveRows) {
	if o.state != nil {
		if rows.cancelledDay != 0 {
			o.cancelRest(rows.cancelledDay)
		}
		return
	}
	defer o.reconsider()
	if o.byFiles = !o.live; o.byFiles && !rows.again {
		o.replaceLines(rows, repeats(rows.lines))
	}
	for _, r := range repeats(rows.refunds) {
		if !slices.Contains(o.filesRefunds, r) && !o.statusTook(r.naiveLine) {
			o.filesRefunds = append(o.filesRefunds, r)
			var brought []naiveLine
			for _, r := range o.filesRefunds {
				brought = append(brought, r.naiveLine)
			}
			o.refund(r.naiveLine, brought)
		}
	}
	if rows.cancelledDay != 0 {
		o.cancelLines(rows)
	}
}

// reconsider takes the live refunds that did not count as if they came now.
func (o *naiveOrder) reconsider() {
	again := o.uncounted
	o.uncounted = nil
	for _, r := range again {
		at := slices.Index(o.liveRefunds, r)
		o.liveRefunds = slices.Delete(o.liveRefunds, at, at+1)
	}
	for _, r := range again {
		o.takeEvent(naiveEvent{refund: true, naiveLine: r})
	}
}

// replaceLines makes the file's lines the order's, for the products that the file speaks for.
func (o *naiveOrder) replaceLines(rows naiveRows, lines []repeated) {
	for _, old := range slices.Clone(o.sales) {
		if has, _ := total(rows.lines, old.product); (rows.whole || has > 0) && !slices.Contains(lines, old) {
			o.sales = slices.DeleteFunc(o.sales, func(s repeated) bool { return s == old })
			for line := range o.byStatus {
				if line.product == old.product {
					o.gone[line] = true
					delete(o.byStatus, line)
				}
			}
		}
	}
	for _, l := range lines {
		if !slices.Contains(o.sales, l) {
			o.sales = append(o.sales, l)
		}
	}
}

// cancelLines takes each line off once, less what refunds have taken, and no more than is left.
func (o *naiveOrder) cancelLines(rows naiveRows) {
	nth := map[naiveLine]int{}
	for i, l := range rows.lines {
		soFar, _ := total(rows.lines[:i+1], l.product)
		refunded, _ := total(o.refunds, l.product)
		units := min(l.quantity, soFar-refunded)
		if units <= 0 {
			continue
		}
		nth[l]++
		line := repeated{l, nth[l]}
		if done, isDone := o.byStatus[line]; isDone {
			byStatus, _ := total(slices.Collect(maps.Values(o.byStatus)), l.product)
			done.quantity += max(0, min(units-done.quantity, soFar-refunded-byStatus, o.left(l.product, 0).quantity))
			done.amount = done.quantity * unitPrice
			o.byStatus[line] = done
			continue
		} else if rows.again && o.gone[line] {
			continue
		}
		if sold, _ := total(o.sold(), l.product); sold > 0 {
			units = min(units, o.left(l.product, 0).quantity)
		}
		if units > 0 {
			o.byStatus[line] = naiveLine{l.product, rows.cancelledDay, units, units * unitPrice}
		}
	}
}

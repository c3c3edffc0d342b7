package record

import (
	"context"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/column"
)

// orderState is what the order-level cells say of a line.
type orderState struct {
	// status is as spelt, and word as folded. Both are empty if the sheet has no status.
	status, word string
	// effect is empty if the status is unknown.
	effect    Effect
	cancelled moment
	currency  string
	// err is why the order's first row could not be read.
	err error
}

// orderStates gives each line the state of its order, which exports write on the first line alone.
type orderStates struct {
	last      orderState
	lastOrder string
	// unusual holds a Shopify export's orders that are anything but paid.
	unusual map[string]orderState
}

// collect reads a Shopify export ahead, because a spreadsheet may have sorted an order's first row
// away from the others.
func (o *orderStates) collect(ctx context.Context, s *sheet) error {
	o.unusual = map[string]orderState{}
	for r, err := range s.rows(ctx) {
		if err != nil {
			return err
		}
		if !r.checkShape() || !r.has(column.Status) && !r.has(column.CancelledAt) && !r.has(column.Currency) {
			continue
		}
		order := r.id(column.Order)
		state := r.orderState(orderState{})
		if state.err = r.err; state.word != "paid" || !state.cancelled.at.IsZero() || state.err != nil {
			state.currency, state.cancelled.text = "", ""
			o.unusual[strings.Clone(order)] = state
		}
	}
	return nil
}

// of returns the state of the row's order.
func (o *orderStates) of(r *row, order string) orderState {
	if state, ok := o.unusual[order]; ok {
		if bad, isBad := state.err.(*BadRow); isBad && bad.Place != r.place() { //nolint:errorlint // Never wrapped.
			r.stop(&BadRow{Place: r.place(), Cause: "its order is bad at " + bad.Error()})
		}
		r.stop(state.err)
		return state
	}
	if order == "" || order != o.lastOrder {
		o.last.currency, o.last.cancelled = "", moment{}
		if !r.has(column.Status) {
			o.last = orderState{}
		}
	}
	if o.unusual != nil && o.last.status == "" && r.sheet.layout.Has(column.Status) {
		o.last.status, o.last.word = "paid", "paid"
	}
	o.last, o.lastOrder = r.orderState(o.last), order
	return o.last
}

// orderState reads the order-level cells. A blank currency is that of the line before, and so is a
// blank status, with its cancellation.
func (r *row) orderState(before orderState) orderState {
	state := orderState{status: before.status, word: before.word, currency: before.currency}
	if cell := r.cell(r.index(column.Currency)); cell != "" {
		state.currency = cell
	}
	r.checkCurrency(state.currency)
	if cell := r.cell(r.index(column.Status)); cell != "" && cell != state.status {
		state.status, state.word = strings.Clone(cell), keyword(cell)
	}
	if state.status == "" && r.sheet.layout.Has(column.Status) {
		state.status = "(blank)"
	}
	var known bool
	if state.effect, known = r.sheet.file.reader.statuses[state.word]; !known && state.word == "" {
		state.effect = Sale
	}
	if r.has(column.CancelledAt) {
		state.cancelled = r.moment(column.CancelledAt)
	} else if r.sheet.layout.Has(column.Status) && !r.has(column.Status) {
		state.cancelled = before.cancelled
	}
	if !state.cancelled.at.IsZero() {
		state.effect = Cancelled
	}
	return state
}

// count adds a line to the totals by status.
func (s orderState) count(c *Contents, amount int64) {
	if s.status == "" {
		return
	}
	key, label := s.word, s.status
	if !s.cancelled.at.IsZero() && !strings.HasPrefix(s.word, "cancel") {
		key, label = key+" cancelled", label+", cancelled"
	} else if s.word == partlyRefunded && s.effect == Sale {
		c.Notice(1, "of partly refunded orders counted in full, since the refund names no line")
	} else if s.word == "refunded" && s.effect == Cancelled && amount > 0 {
		c.Notice(1, "of refunded orders cancelled on the day of the order, since the refund has no line or date of its own")
	}
	t := tally(&c.Statuses, key, label)
	if t.Rows == 0 || s.effect == "" {
		t.Effect = s.effect
	}
	t.Rows, t.Amount = t.Rows+1, t.Amount+amount
}

package record

import (
	"slices"

	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// readSale reads a row that moves goods or money.
func (a *activityRows) readSale(r *row, id string, said Mention) {
	f, e := a.sheet.file, &a.event
	state := a.orders.of(r, e.Order)
	quantity, amount := a.figures(r)
	if e.Type == activity.Cancel || state.effect == Return {
		quantity, amount = -max(quantity, -quantity), -max(amount, -amount)
	}
	if r.has(column.OrderedAt) && quantity <= 0 && amount <= 0 {
		e.OrderedAt = r.instant(column.OrderedAt, r.timeText(column.OrderedAt))
		if e.OrderedDay = f.reader.shop.Day(e.OrderedAt); e.OrderedDay < shop.Epoch || e.OrderedDay > e.Day {
			r.fail(r.index(column.OrderedAt), "is not from 1990 to the day of the cancellation")
		}
	}
	if r.err != nil {
		return
	}
	state.count(&f.Contents, amount)

	e.Type, e.Quantity, e.Amount = activity.Order, max(quantity, -quantity), max(amount, -amount)
	if quantity < 0 || quantity == 0 && amount < 0 {
		e.Type = activity.Cancel
	}
	source := f.reader.opts.Source
	switch {
	case quantity == 0 && amount == 0:
		f.Notice(1, "left out for having no quantity and no amount")
		return
	case state.effect == "" || state.effect == Skip:
		// Without an order ID, an identical sale may be someone else's.
		if e.Type == activity.Order && e.Order != "" && !slices.Contains(awaiting, state.word) {
			e.identify(source, id)
			e.reverse(Withdrawal, source, id, e.At, e.Day)
			r.stop(a.sink.Event(e))
		}
		return
	}
	lines := 0
	if e.Type == activity.Order {
		lines = 1
	}
	f.remember(said, amount > 0 || !a.priced(), lines)

	if quantity > 0 && amount < 0 || quantity < 0 && amount > 0 {
		a.emitOpposed(r, id)
		return
	}
	if a.emit(r, id); e.Type == activity.Order && state.effect == Cancelled {
		if state.cancelled.at.After(e.At) {
			e.reverse(Reversal, source, id, state.cancelled.at, state.cancelled.day)
		} else {
			e.reverse(Reversal, source, id, e.At, e.Day)
		}
		r.stop(a.sink.Event(e))
	}
}

// emitOpposed splits a line whose quantity and amount have different signs: each counts by its own.
func (a *activityRows) emitOpposed(r *row, id string) {
	e, amount := &a.event, a.event.Amount
	a.sheet.file.Notice(1, "with a quantity and an amount of opposite signs; each counts by its own sign")
	e.Amount = 0
	a.emit(r, id)
	e.Part, e.Quantity, e.Amount = Opposite, 0, amount
	if e.Type == activity.Order {
		e.Type = activity.Cancel
	} else {
		e.Type = activity.Order
	}
	a.emit(r, id)
}

func (a *activityRows) priced() bool {
	return a.sheet.layout.Has(column.Amount) || a.sheet.layout.Has(column.Price)
}

// figures returns a line's signed quantity and amount.
func (a *activityRows) figures(r *row) (quantity, amount int64) {
	l := a.sheet.layout
	switch {
	case !l.Has(column.Quantity):
		quantity = 1
	case a.event.Type == activity.Cancel && r.raw(r.index(column.Quantity)) == "" && r.has(column.Amount):
		// A refund with no goods returned.
	default:
		r.require(column.Quantity)
		quantity = r.count(r.index(column.Quantity))
	}
	switch {
	case r.raw(r.index(column.Amount)) != "" || l.Has(column.Amount) && !l.Has(column.Price):
		r.require(column.Amount)
		amount = r.money(r.index(column.Amount), 1)
		a.totals.see(r, a.event.Order, a.event.Product, quantity, amount)
	case l.Has(column.Price):
		r.require(column.Price)
		amount = r.money(r.index(column.Price), quantity)
		a.totals.seeBlank(a.event.Order)
	default:
		a.unpriced++
	}
	// With no quantity column, a negative row is one unit returned.
	if !l.Has(column.Quantity) && amount < 0 {
		quantity = -1
	}
	if r.has(column.Discount) {
		discount := r.money(r.index(column.Discount), 1)
		if discount = max(discount, -discount); amount < 0 {
			discount = -discount
		}
		amount -= discount
	}
	return quantity, amount
}

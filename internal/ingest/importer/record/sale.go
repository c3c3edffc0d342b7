package record

import (
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// readSale reads a row that moves goods or money.
func (a *activityRows) readSale(r *row, said Mention) {
	f, e, state := a.sheet.file, &a.event, &a.state
	state.read(r, e.Order)
	e.Market = a.market.read(r)
	quantity, amount, priced := a.figures(r)
	if e.Type == activity.Cancel || state.effect == Return {
		quantity, amount = -abs(quantity), -abs(amount)
	}
	if r.has(column.OrderedAt) && quantity <= 0 && amount <= 0 {
		e.OrderedAt = ledger.InstantOf(r.instant(column.OrderedAt, r.timeText(column.OrderedAt)))
		e.OrderedDay = f.reader.shop.Day(e.OrderedAt.Time())
		if e.OrderedDay < shop.Epoch || e.OrderedDay > e.Day {
			r.fail(r.index(column.OrderedAt), "is not from 1990 to the day of the cancellation")
		}
	}
	if r.err != nil {
		return
	}
	if key := r.cell(r.index(column.Guest)); !field.IsPlaceholder(key) {
		e.SetGuest(f.reader.shop, key)
	}
	state.count(&f.Contents, amount)
	if !priced {
		f.Notice(1, "with no price or amount, so they add no revenue: rank by the formula popularity or units")
	}
	sold, opposite := 1, activity.Cancel
	e.Type, e.Quantity, e.Amount = activity.Order, abs(quantity), abs(amount)
	if quantity < 0 || quantity == 0 && amount < 0 {
		sold, e.Type, opposite = 0, activity.Cancel, activity.Order
	}
	f.sales, f.refunds = f.sales+sold, f.refunds+1-sold

	switch {
	case quantity == 0 && amount == 0:
		f.Notice(1, "left out for having no quantity and no amount")
		a.send(r, ledger.Unsold)
	case state.effect == "" || state.effect == Skip:
		// Without an order ID, an identical sale may be someone else's.
		if sold == 1 && e.Order != "" && !slices.Contains(awaiting, state.word) {
			a.send(r, ledger.Failed)
		}
	case quantity > 0 && amount < 0 || quantity < 0 && amount > 0:
		f.Notice(1, "with a quantity and an amount of opposite signs; each counts by its own sign")
		f.remember(said, amount > 0, sold)
		e.Amount = 0
		a.send(r, ledger.Main)
		e.Type, e.Quantity, e.Amount = opposite, 0, abs(amount)
		a.send(r, ledger.Opposite)
	default:
		f.remember(said, amount > 0 || !priced, sold)
		a.send(r, ledger.Main)
		if sold == 1 && state.effect == Cancelled {
			a.send(r, ledger.Reversal)
		}
	}
}

func abs(n int64) int64 { return max(n, -n) }

// figures returns a line's signed quantity and amount.
func (a *activityRows) figures(r *row) (quantity, amount int64, priced bool) {
	l, e := a.sheet.layout, &a.event
	switch {
	case !l.Has(column.Quantity) || l.Profile.Sparse && !r.has(column.Quantity):
		quantity = 1
	case e.Type == activity.Cancel && r.raw(r.index(column.Quantity)) == "" && r.has(column.Amount):
		// A refund with no goods returned.
	default:
		r.require(column.Quantity)
		quantity = r.count(r.index(column.Quantity))
	}
	switch {
	case !l.Has(column.Amount) && !l.Has(column.Price) || l.Profile.Sparse && !r.has(column.Amount) && !r.has(column.Price):
		return quantity, 0, false
	case r.raw(r.index(column.Amount)) != "" || !l.Has(column.Price):
		r.require(column.Amount)
		amount = r.money(r.index(column.Amount), 1)
		if amount == 0 && l.Profile.Sparse && r.cell(l.IfBlank[column.Amount]) != "" {
			amount = r.money(l.IfBlank[column.Amount], 1)
		}
		a.totals.see(r, e.Order, e.Product, quantity, amount)
	default:
		r.require(column.Price)
		amount = r.money(r.index(column.Price), quantity)
		a.totals.seeBlank(e.Order)
	}
	// With no quantity column, a negative row is one unit returned.
	if !l.Has(column.Quantity) && amount < 0 {
		quantity = -1
	}
	if r.has(column.Discount) {
		discount := abs(r.money(r.index(column.Discount), 1))
		if amount < 0 {
			discount = -discount
		}
		amount -= discount
	}
	return quantity, amount, true
}

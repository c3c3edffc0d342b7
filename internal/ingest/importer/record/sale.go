package record

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// NoShelf is the notice about rows whose shelf is dropped.
const NoShelf = "whose shelf is not the handle of one of the shop's; they count, but for no shelf"

// readSale reads a row that moves goods or money.
func (a *activityRows) readSale(r *row, said Mention) {
	f, e, state := a.sheet.file, &a.event, &a.state
	state.read(r, e.Order)
	e.Market = a.market.read(r)
	exact, amount, priced := a.figures(r)
	// The order's discount was read ahead. If it could not be, this row is the bad one.
	r.readDiscountedOrder()
	if share := a.discounts[r.Line]; share > 0 {
		f.Notice(1, "with a share of their order's discount taken off")
		amount -= share
	}
	quantity := exact.RoundedUp()
	back := r.givenBack(exact, amount)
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
	if cell := r.cell(r.index(column.Shelf)); cell != "" && sold == 1 {
		e.Shelf = field.HandleOrNone(cell)
		if e.Shelf == "" {
			f.Notice(1, NoShelf)
		}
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
		if _, whole := exact.Integer(); !whole && sold == 0 {
			a.spared = a.fractions.spare(r, exact)
		}
		a.send(r, ledger.Main)
		if sold == 1 && state.effect == Cancelled {
			a.send(r, ledger.Reversal)
		} else if sold == 1 && back != (goods{}) {
			f.Notice(1, "with a refunded or cancelled quantity, which comes off on the day of the order")
			a.sendPart(r, ledger.Reversal, back)
		}
	}
}

func abs(n int64) int64 { return max(n, -n) }

// goods are so many units, for so many minor units of money.
type goods struct{ quantity, amount int64 }

// givenBack returns the part of a line that its own cells say was refunded or cancelled, with that share of its amount.
func (r *row) givenBack(sold value.Decimal, amount int64) goods {
	if !r.has(column.RefundedQuantity) && !r.has(column.CancelledQuantity) && !r.has(column.KeptQuantity) || sold.Digits <= 0 {
		return goods{}
	}
	all := sold.Exact()
	kept := all
	for _, role := range [...]column.Role{column.RefundedQuantity, column.CancelledQuantity} {
		if r.has(role) {
			kept = kept.Sub(r.quantity(r.index(role)).Exact().Abs())
		}
	}
	if r.has(column.KeptQuantity) {
		kept = decimal.Min(kept, r.quantity(r.index(column.KeptQuantity)).Exact())
	}
	kept = decimal.Max(kept, decimal.Zero)
	back := goods{quantity: sold.RoundedUp() - kept.Ceil().IntPart()}
	// A line of 3 at 10.00 with 1 refunded may have the total 20.00, which is net already.
	if r.has(column.Price) && r.has(column.Amount) && kept.LessThan(all) {
		price := decimal.NewFromInt(r.money(r.index(column.Price), one))
		if price.Mul(kept).Round(0).IntPart() == r.moneyOrZero(column.Amount) {
			return back
		}
	}
	back.amount = decimal.NewFromInt(amount).Mul(all.Sub(kept)).DivRound(all, 0).IntPart()
	return back
}

// figures returns a line's signed quantity and amount.
func (a *activityRows) figures(r *row) (quantity value.Decimal, amount int64, priced bool) {
	l, e := a.sheet.layout, &a.event
	switch {
	case !l.Has(column.Quantity) || l.Profile.Sparse && !r.has(column.Quantity):
		quantity = one
	case e.Type == activity.Cancel && r.raw(r.index(column.Quantity)) == "" && r.has(column.Amount):
		// A refund with no goods returned.
	default:
		r.require(column.Quantity)
		quantity = r.quantity(r.index(column.Quantity))
	}
	switch {
	case !l.Has(column.Amount) && !l.Has(column.Price) || l.Profile.Sparse && !r.has(column.Amount) && !r.has(column.Price):
		return quantity, 0, false
	case r.raw(r.index(column.Amount)) != "" || !l.Has(column.Price):
		if !r.has(column.Amount) {
			a.totals.seeBlank(r, e.Order)
		}
		r.require(column.Amount)
		amount = r.money(r.index(column.Amount), one)
		if amount == 0 && l.Profile.Sparse && r.cell(l.IfBlank[column.Amount]) != "" {
			amount = r.money(l.IfBlank[column.Amount], one)
		}
		a.totals.see(r, e.Order, e.Product, quantity, amount)
	default:
		r.require(column.Price)
		amount = r.money(r.index(column.Price), quantity)
		a.totals.seeBlank(r, e.Order)
		if r.has(column.DiscountRate) {
			amount -= r.percentOf(column.DiscountRate, amount)
		}
	}
	// With no quantity column, a negative row is one unit returned.
	if !l.Has(column.Quantity) && amount < 0 {
		quantity.Digits = -1
	}
	discount := r.lineDiscount()
	if discount == 0 && a.partsDiscounts != nil {
		discount = a.partsDiscounts[r.cell(r.index(column.Item))]
	}
	if amount < 0 {
		discount = -discount
	}
	return quantity, amount - discount, true
}

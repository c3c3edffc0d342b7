package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/value"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// activityRows reads order lines and behaviour events.
type activityRows struct {
	sheet  *sheet
	sink   Sink
	orders orderStates
	totals totalCheck
	// types remembers each spelling's type, to fold it once.
	types map[string]activity.Type
	event Event
	// unpriced counts the orders that have no column for money.
	unpriced int
}

func newActivityRows(ctx context.Context, s *sheet, sink Sink) (*activityRows, error) {
	a := &activityRows{sheet: s, sink: sink, types: map[string]activity.Type{}}
	if s.layout.Platform == column.ShopifyOrders {
		return a, a.orders.collect(ctx, s)
	}
	if i := s.layout.Named("discount", "discountamount", "할인", "할인금액"); i != column.None &&
		!s.layout.Has(column.Amount) && !s.layout.Chosen(column.Discount) {
		s.file.Notice(0, fmt.Sprintf("column %q is not taken off the price: if it is a sum off each line, give %s",
			s.layout.Label(i), s.layout.Flag(column.Discount, i)))
	}
	if i := s.layout.Named("refundedamount", "refundamount", "amountrefunded", "refundedquantity", "quantityrefunded", "qtyrefunded", "환불금액", "취소수량"); i != column.None &&
		!slices.Contains(s.layout.Index[:], i) {
		s.file.Notice(0, fmt.Sprintf("column %q is not taken off the sales: a refund counts if it has a row or a status", s.layout.Label(i)))
	}
	return a, nil
}

func (a *activityRows) read(r *row) {
	typ, ok := a.eventType(r)
	if !ok {
		return
	}
	when := r.moment(column.Time)
	a.event = Event{
		Line: r.Line, Type: typ, At: when.at, Day: when.day,
		Product: r.product(), Member: r.id(column.Member), Order: r.id(column.Order),
	}
	id, said := r.id(column.Event), r.mention(a.event.Product)
	if typ == activity.Order || typ == activity.Cancel {
		a.readSale(r, id, said)
	} else if r.err == nil {
		a.sheet.file.remember(said, true, 0)
		a.emit(r, id)
	}
}

// eventType reports false for a row that is of no use.
func (a *activityRows) eventType(r *row) (activity.Type, bool) {
	if a.sheet.layout.Kind == column.Orders {
		return activity.Order, true
	}
	if r.require(column.Type); r.err != nil {
		return "", false
	}
	f, cell := a.sheet.file, r.cell(r.index(column.Type))
	if typ, ok := a.types[cell]; ok {
		return typ, true
	}
	switch word := keyword(cell); f.reader.types[word] {
	case "":
		tally(&f.UnknownTypes, word, strings.Clone(cell)).Rows++
	case skipType:
		f.Notice(1, "left out by --event-type")
	default:
		typ := activity.Type(strings.ToUpper(string(f.reader.types[word])))
		if len(a.types) < maxTallied {
			a.types[strings.Clone(cell)] = typ
		}
		return typ, true
	}
	return "", false
}

// product returns the row's product ID. Its name stands in where a file, or a Shopify line, has none.
func (r *row) product() string {
	role := column.Product
	if l := r.sheet.layout; !l.Has(role) || l.Platform == column.ShopifyOrders && !r.has(role) {
		role = column.Name
	}
	r.require(role)
	return r.id(role)
}

func (a *activityRows) emit(r *row, id string) {
	a.event.identify(a.sheet.file.reader.opts.Source, id)
	r.stop(a.sink.Event(&a.event))
}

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
		if e.Type == activity.Order && e.Order != "" {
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
		a.totals.see(r, a.event.Order, quantity, amount)
	case l.Has(column.Price):
		r.require(column.Price)
		amount = r.money(r.index(column.Price), quantity)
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

func (a *activityRows) finish() error {
	l, f := a.sheet.layout, a.sheet.file
	if a.unpriced > 0 {
		f.Notice(a.unpriced, "with no price or amount column, so they add no revenue: rank by the formula popularity or units")
	}
	if !l.Has(column.Quantity) && !l.Chosen(column.Quantity) && slices.ContainsFunc(f.Mentions, func(m *Mention) bool { return m.OrderLines > 0 }) {
		f.Notice(0, "no column is the quantity, so each purchase is one unit")
	}
	return a.totals.verdict(l)
}

// totalCheck notices a "line total" that is really the order's, repeated on each of its lines.
type totalCheck struct {
	order            string
	quantity, amount int64
	explained        bool
	// varies is set once two lines of one order have different amounts.
	varies  bool
	suspect string
}

func (c *totalCheck) see(r *row, order string, quantity, amount int64) {
	if c.varies || order == "" || r.err != nil {
		return
	}
	explained := false
	if n, err := r.number(r.index(column.Price)); r.has(column.Price) && err == nil {
		explained = slices.ContainsFunc(n.Values[:], func(price value.Decimal) bool {
			product, err := price.Times(quantity, int(r.sheet.file.reader.shop.Currency.Digits))
			return err == nil && product == amount
		})
	}
	if order == c.order {
		c.varies = amount != c.amount
		differ := quantity != c.quantity
		if r.has(column.Price) {
			differ = !explained && !c.explained
		}
		if differ && amount != 0 && c.suspect == "" {
			c.suspect = r.quote(r.index(column.Amount))
		}
	}
	c.order, c.quantity, c.amount, c.explained = order, quantity, amount, explained
}

func (c *totalCheck) verdict(l *column.Layout) error {
	if c.varies || c.suspect == "" || l.Chosen(column.Amount) {
		return nil
	}
	return fmt.Errorf("%s is the same on every line of its order, so it may be the order's total: give %s if it is the line's, or --column amount= to leave it out",
		c.suspect, l.Flag(column.Amount, l.Index[column.Amount]))
}

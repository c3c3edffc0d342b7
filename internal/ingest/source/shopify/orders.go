package shopify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

func applyOrders(ctx context.Context, t *source.Turn, deliveries []source.Delivery) error {
	states, numbers, err := fold(ctx, t, source.OrderKind, deliveries, (*orderState).take)
	if err != nil || numbers == nil {
		return err
	}
	var orders []*source.OrderUpdate
	var sales []sale
	for _, number := range numbers {
		o, own := translateOrder(number, states[number])
		orders = append(orders, o)
		if o.Problem == "" {
			sales = append(sales, own...)
		}
	}
	if err := attribute(ctx, t, sales); err != nil {
		return err
	}
	if err := learnTracking(ctx, t, states); err != nil {
		return err
	}
	var mentions []catalog.Patch
	for _, s := range sales {
		mentions = append(mentions, catalog.Patch{
			ID: s.ProductID, Name: new(source.Clipped(s.of.Name, field.MaxName)), Brand: &catalog.Label{ID: source.Clipped(s.of.Vendor, field.MaxID)}, Imported: true,
		})
	}
	if err := t.Mention(ctx, mentions); err != nil {
		return err
	}
	return t.PutOrders(ctx, orders)
}

func (o *orderState) status() ledger.Status {
	switch {
	case o.Deleted || o.Test || o.Status == "voided" || o.Status == "expired":
		return ledger.Void
	case !o.Cancelled.IsZero():
		return ledger.Cancelled
	}
	return ledger.Placed
}

// translation is an order being read.
type translation struct {
	*source.OrderUpdate
	state orderState
	sales []sale
}

// translateOrder gives an order no ID while only its refunds or its deletion have come.
func translateOrder(number int64, state orderState) (*source.OrderUpdate, []sale) {
	o := &source.OrderUpdate{Number: number, Currency: state.Currency, Notes: state}
	o.Status = state.status()
	if len(state.Stamp.Versions) == 0 {
		return o, nil
	}
	o.ID = cmp.Or(state.Name, strconv.FormatInt(number, 10))
	o.PlacedAt = source.Time(state.placedAt())
	o.UpdatedAt = source.Time(state.Stamp.Updated)
	if state.Name == "" || state.Created.IsZero() || state.Stamp.Updated.IsZero() || state.Lines == nil {
		o.Problem = "its webhook lacked name, created_at, updated_at or line_items; subscribe to all of an order's fields"
		return o, nil
	}
	if isSample(number) {
		// A sample that is already stored moves far from any real order of its name, which it would void.
		o.PlacedAt = source.Time((shop.Epoch + 1).Start(time.UTC))
	}
	if state.Member != "" {
		o.MemberID = &state.Member
	}
	o.Guest = state.Guest
	if state.Market != "" {
		o.Market = &state.Market
	}
	if o.Status == ledger.Void {
		return o, nil
	}
	t := &translation{OrderUpdate: o, state: state}
	if o.Status == ledger.Cancelled {
		o.CancelledAt = new(t.since(state.Cancelled))
	}
	lines := map[int64]line{}
	refunded := map[int64]int64{}
	for _, l := range state.Lines {
		lines[l.ID] = l
	}
	for _, r := range state.Refunds {
		given := &order.Refund{RefundedAt: t.since(r.At)}
		for _, l := range r.Lines {
			if of := lines[l.Line]; of.Alias != "" {
				given.Lines = append(given.Lines, t.line(of, l.Quantity, t.sum(l.Subtotal).Sub(t.includedTax(cmp.Or(l.Tax, "0")))))
				refunded[l.Line] += l.Quantity
			}
		}
		o.Refunds = append(o.Refunds, given)
	}
	for _, l := range state.Lines {
		t.addLine(l, refunded[l.ID])
	}
	return o, t.sales
}

// since formats the time of a refund or cancellation, moved up to the order's own time if it is earlier. That happens
// with orders that were migrated from another system.
func (t *translation) since(at time.Time) string {
	return source.Time(slices.MaxFunc([]time.Time{at, t.state.placedAt()}, time.Time.Compare))
}

func (t *translation) addLine(l line, refunded int64) {
	quantity := l.Quantity
	// An edit does not lower a line's quantity, only its current quantity. With 5 ordered, 1 refunded and 2 current,
	// the edit took off 2, so the line counts 3.
	if l.Current != nil && t.Status == ledger.Placed {
		quantity = min(quantity, *l.Current+refunded)
	}
	if quantity <= 0 || l.Quantity <= 0 {
		return
	}
	if l.Alias == "" {
		t.LeftOut++
		return
	}
	ordered := decimal.NewFromInt(l.Quantity)
	amount := t.sum(l.Price).Mul(ordered).Sub(t.sum(l.Discounts...)).Sub(t.includedTax(l.Taxes...))
	t.Lines = append(t.Lines, t.line(l, quantity, amount.Mul(decimal.NewFromInt(quantity)).Div(ordered)))
}

func (t *translation) line(of line, quantity int64, amount decimal.Decimal) *order.Line {
	if quantity < 0 || quantity > math.MaxInt32 {
		t.Problem = fmt.Sprintf("%d is not a usable quantity", quantity)
	}
	l := &order.Line{ProductID: field.ShortID(of.Alias), Quantity: int32(quantity), Amount: decimal.Max(amount, decimal.Zero).String()}
	l.Shelf = &of.Shelf
	t.sales = append(t.sales, sale{l, of})
	return l
}

func (t *translation) includedTax(amounts ...string) decimal.Decimal {
	if !t.state.TaxIncluded {
		return decimal.Zero
	}
	return t.sum(amounts...)
}

func (t *translation) sum(amounts ...string) (sum decimal.Decimal) {
	for _, text := range amounts {
		amount, ok := source.Amount(text)
		if !ok || amount.IsNegative() {
			t.Problem = fmt.Sprintf("%.40q is not a usable amount", text)
		}
		sum = sum.Add(amount)
	}
	return sum
}

package woocommerce

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// lineProducts has the product or variation of each of an order's lines, by the line's ID. The store forgets
// it when the product is deleted.
type lineProducts map[int64]int64

// plain undoes the escaping in which WordPress keeps names.
func plain(name gjson.Result) string {
	return strings.TrimSpace(html.UnescapeString(source.Text(name)))
}

// translation is an order being read.
type translation struct {
	*source.OrderUpdate
	products lineProducts
	sold     []source.Sold
}

// translateOrder returns an order's state, and what its lines say of their products.
func (w *worker) translateOrder(item gjson.Result, refunds []gjson.Result, known lineProducts) (*source.OrderUpdate, []source.Sold) {
	o := &source.OrderUpdate{Number: idOf(item), Currency: source.Text(item.Get("currency"))}
	o.ID = idText(o.Number)
	o.Status = w.statusOf(item)
	o.StoreStatus = statusName(item.Get("status"))
	o.Parent = parentOf(item)
	o.Rate = rateOf(item, w.Shop.Currency.Code)
	created, _ := timeOf(item.Get("date_created_gmt"))
	modified, _ := timeOf(item.Get("date_modified_gmt"))
	placed := cmp.Or(created, modified)
	o.PlacedAt = source.Time(placed)
	o.UpdatedAt = source.Time(cmp.Or(modified, created))
	switch {
	case item.Get("status").Str == "" || o.Status != ledger.Void && placed.IsZero():
		o.Problem = "the store gave it no status or no date"
		o.Status = ledger.Placed
		return o, nil
	case o.Status != ledger.Void && !item.Get("line_items").IsArray():
		o.Problem = "the store gave it without its lines"
		return o, nil
	case w.lacksRefund(item, refunds):
		o.Problem = "the store lists a refund on it, but did not give that refund when asked"
		return o, nil
	}
	if customer := item.Get("customer_id").Int(); customer > 0 {
		o.MemberID = new(idText(customer))
	}
	o.GuestKey = new(source.Text(item.Get("billing.email")))
	if country := cmp.Or(source.Text(item.Get("shipping.country")), source.Text(item.Get("billing.country"))); country != "" {
		o.Market = &country
	}

	t := &translation{OrderUpdate: o, products: lineProducts{}}
	for _, line := range item.Get("line_items").Array() {
		t.addLine(line, known[idOf(line)])
	}
	if item.Get("line_items").IsArray() {
		o.Notes = t.products
	}
	if o.Status == ledger.Void {
		o.Lines = nil
		o.Market = nil
		o.LeftOut = 0
		o.Problem = ""
		return o, nil
	}
	// The order of refunds decides which one is cut if together they exceed a line.
	slices.SortFunc(refunds, func(a, b gjson.Result) int { return cmp.Compare(idOf(a), idOf(b)) })
	var last time.Time
	for _, refund := range refunds {
		// Staff can move an order's date to after its refund.
		at, _ := timeOf(refund.Get("date_created_gmt"))
		at = slices.MaxFunc([]time.Time{at, placed}, time.Time.Compare)
		t.addRefund(refund, at)
		if at.After(last) {
			last = at
		}
	}
	// The store does not record when an order was cancelled, so that counts against the order's own day.
	if item.Get("status").Str == "refunded" && len(refunds) > 0 {
		o.CancelledAt = new(source.Time(last))
	}
	return o, t.sold
}

func productOf(line gjson.Result) int64 {
	return cmp.Or(line.Get("variation_id").Int(), line.Get("product_id").Int())
}

func (t *translation) addLine(line gjson.Result, had int64) {
	product := productOf(line)
	if product > 0 {
		sold := source.Sold{Number: product, ID: idText(product), Name: source.Clipped(plain(line.Get("name")), field.MaxName)}
		if parent := line.Get("product_id").Int(); parent > 0 && parent != product {
			sold.Number = parent
			sold.ParentID = idText(parent)
			t.sold = append(t.sold, source.Sold{Number: parent, ID: sold.ParentID})
		}
		t.sold = append(t.sold, sold)
	}
	product = cmp.Or(product, had)
	if product > 0 && idOf(line) > 0 {
		t.products[idOf(line)] = product
	}
	// Some plugins write a discount or a deposit as a negative line.
	if quantity, amount := t.figures(line); product > 0 && quantity.IsPositive() && !amount.IsNegative() {
		sale := t.line(product, quantity, amount)
		sale.Shelf = new(source.Text(line.Get(`meta_data.#(key=="` + source.ShelfProperty + `").value`)))
		t.Lines = append(t.Lines, sale)
	} else if !quantity.IsZero() || !amount.IsZero() {
		t.LeftOut++
	}
}

func (t *translation) addRefund(refund gjson.Result, at time.Time) {
	if !refund.Get("line_items").IsArray() {
		t.Problem = fmt.Sprintf("the store gave its refund %d without its lines", idOf(refund))
	}
	r := &order.Refund{RefundedAt: source.Time(at)}
	for _, line := range refund.Get("line_items").Array() {
		product := cmp.Or(t.products[line.Get(`meta_data.#(key=="_refunded_item_id").value`).Int()], productOf(line))
		if quantity, amount := t.figures(line); product > 0 && !amount.IsPositive() {
			r.Lines = append(r.Lines, t.line(product, quantity.Abs(), amount.Abs()))
		}
	}
	t.Refunds = append(t.Refunds, r)
}

// figures reads a line's quantity, and its total after discounts and without tax.
func (t *translation) figures(line gjson.Result) (quantity, amount decimal.Decimal) {
	quantity, isQuantity := source.Amount(source.Text(line.Get("quantity")))
	amount, isAmount := source.Amount(source.Text(line.Get("total")))
	if !isQuantity || !isAmount || quantity.Abs().GreaterThan(decimal.NewFromInt(math.MaxInt32)) {
		t.Problem = fmt.Sprintf("line %d has no usable quantity or total", idOf(line))
	}
	return quantity, amount
}

// line counts a part of a unit, as of goods sold by weight, as a whole one.
func (t *translation) line(product int64, quantity, amount decimal.Decimal) *order.Line {
	return &order.Line{ProductID: idText(product), Quantity: int32(quantity.Ceil().IntPart()), Amount: amount.String()}
}

package record

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
)

// lineDiscount returns what a row's own cells take off its amount.
func (r *row) lineDiscount() int64 {
	return max(0, abs(r.moneyOrZero(column.Discount))-abs(r.moneyOrZero(column.DiscountTax)))
}

// collectPartsDiscounts sums the discounts that stand on rows which are left out as parts of another line.
func collectPartsDiscounts(ctx context.Context, s *sheet) (map[string]int64, error) {
	if l := s.layout; !l.Has(column.Item) || !l.Has(column.ParentItem) || !l.Has(column.Discount) {
		return nil, nil
	}
	sums := map[string]int64{}
	for r, err := range s.rows(ctx) {
		if err != nil {
			return nil, err
		}
		parent := r.cell(r.index(column.ParentItem))
		if !r.checkShape() || strings.Trim(parent, "0") == "" {
			continue
		}
		discount := r.lineDiscount()
		if discount == 0 || r.err != nil {
			continue
		}
		sums[strings.Clone(parent)] += discount
		s.file.held += shareBytes + len(parent)
		if err := s.file.hold(nil); err != nil {
			return nil, err
		}
	}
	return sums, nil
}

// discountShares holds what comes off a line for a discount on its whole order, by the line's number in the sheet.
type discountShares map[int]int64

// discountedOrder is an order that an export gives a discount, with no word of which lines it was for.
type discountedOrder struct {
	discount, shipping int64
	// subtotal is nil if the export has none.
	subtotal *int64
	lines    []discountedLine
}

type discountedLine struct {
	number  int
	product string
	// amount is after ownDiscount, which the order's discount includes.
	amount, ownDiscount int64
}

// shareDiscounts reads the sheet once for the orders that have a discount, and again for their lines,
// which a spreadsheet may have sorted apart.
func shareDiscounts(ctx context.Context, s *sheet) (discountShares, error) {
	if !s.layout.Has(column.OrderDiscount) {
		return nil, nil
	}
	orders, err := collectDiscounted(ctx, s)
	if err != nil || len(orders) == 0 {
		return nil, err
	}
	if err := collectDiscountedLines(ctx, s, orders); err != nil {
		return nil, err
	}
	shares := discountShares{}
	for _, order := range orders {
		if order.isFreeShipping() {
			s.file.Notice(1, "whose order's discount equals its shipping, so it is taken for free shipping and comes off no line")
		} else {
			order.shareOut(shares)
		}
	}
	return shares, nil
}

// readDiscountedOrder returns nil for a row that gives its order no discount.
func (r *row) readDiscountedOrder() *discountedOrder {
	order := &discountedOrder{discount: abs(r.moneyOrZero(column.OrderDiscount))}
	if order.discount == 0 {
		return nil
	}
	order.shipping = r.moneyOrZero(column.OrderShipping)
	if r.has(column.OrderSubtotal) {
		order.subtotal = new(r.moneyOrZero(column.OrderSubtotal))
	}
	return order
}

func collectDiscounted(ctx context.Context, s *sheet) (map[string]*discountedOrder, error) {
	orders := map[string]*discountedOrder{}
	for r, err := range s.rows(ctx) {
		if err != nil {
			return nil, err
		}
		if !r.checkShape() {
			continue
		}
		id := r.id(column.Order)
		order := r.readDiscountedOrder()
		if order == nil || id == "" || r.err != nil {
			continue
		}
		orders[strings.Clone(id)] = order
		s.file.held += orderBytes + len(id)
		if err := s.file.hold(nil); err != nil {
			return nil, err
		}
	}
	return orders, nil
}

func collectDiscountedLines(ctx context.Context, s *sheet, orders map[string]*discountedOrder) error {
	a := newActivityRows(s, Sink{})
	for r, err := range s.rows(ctx) {
		if err != nil {
			return err
		}
		order := orders[r.id(column.Order)]
		if order == nil || !r.checkShape() || a.omission(r) != nil {
			continue
		}
		line := discountedLine{number: r.Line, product: strings.Clone(r.product()), ownDiscount: r.lineDiscount()}
		_, line.amount, _ = a.figures(r)
		if r.err != nil || line.amount < 0 {
			continue
		}
		order.lines = append(order.lines, line)
		s.file.held += shareBytes + len(line.product)
		if err := s.file.hold(nil); err != nil {
			return err
		}
	}
	return nil
}

// isFreeShipping is a guess, for an order that has no subtotal to tell by.
func (o *discountedOrder) isFreeShipping() bool { return o.subtotal == nil && o.discount == o.shipping }

// offLines returns the part of the discount that is neither the lines' own nor free shipping.
func (o *discountedOrder) offLines(total int64) int64 {
	if o.subtotal != nil {
		return min(o.discount, total-*o.subtotal, total)
	}
	rest := o.discount
	for _, line := range o.lines {
		rest -= line.ownDiscount
	}
	return min(rest, total)
}

// shareOut divides the discount by the lines' amounts. The shares add up to it exactly, in whatever order the rows stand.
func (o *discountedOrder) shareOut(shares discountShares) {
	var total int64
	for _, line := range o.lines {
		total += line.amount
	}
	discount := o.offLines(total)
	if discount <= 0 {
		return
	}
	slices.SortFunc(o.lines, func(a, b discountedLine) int {
		return cmp.Or(cmp.Compare(a.product, b.product), cmp.Compare(a.amount, b.amount))
	})
	var amountSoFar, sharedSoFar int64
	for _, line := range o.lines {
		amountSoFar += line.amount
		shared := decimal.NewFromInt(discount).Mul(decimal.NewFromInt(amountSoFar)).DivRound(decimal.NewFromInt(total), 0).IntPart()
		shares[line.number] = shared - sharedSoFar
		sharedSoFar = shared
	}
}

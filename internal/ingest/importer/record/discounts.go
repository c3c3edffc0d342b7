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
	err := s.readAhead(ctx, func(r *row) error {
		parent, discount := r.partDiscount()
		if discount > 0 && r.err == nil {
			sums[strings.Clone(parent)] += discount
			s.file.held += shareBytes + len(parent)
		}
		return nil
	})
	return sums, err
}

// partDiscount returns the line that a row is a part of, and the row's discount. That is 0 if it is no part.
func (r *row) partDiscount() (parent string, discount int64) {
	parent = r.cell(r.index(column.ParentItem))
	if strings.Trim(parent, "0") == "" {
		return "", 0
	}
	return parent, r.lineDiscount()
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
	err := s.readAhead(ctx, func(r *row) error {
		id := r.id(column.Order)
		order := r.readDiscountedOrder()
		if order != nil && id != "" && r.err == nil {
			orders[strings.Clone(id)] = order
			s.file.held += orderBytes + len(id)
		}
		return nil
	})
	return orders, err
}

func collectDiscountedLines(ctx context.Context, s *sheet, orders map[string]*discountedOrder) error {
	a := newActivityRows(s, Sink{})
	return s.readAhead(ctx, func(r *row) error {
		order := orders[r.id(column.Order)]
		if order == nil || a.omission(r) != nil {
			return nil
		}
		line := discountedLine{number: r.Line, product: strings.Clone(r.product()), ownDiscount: r.lineDiscount()}
		_, line.amount, _ = a.figures(r)
		if r.err == nil && line.amount >= 0 {
			order.lines = append(order.lines, line)
			s.file.held += shareBytes + len(line.product)
		}
		return nil
	})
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

package column

import (
	"math"
	"regexp"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// This file tells an order's figures from a line's by the first rows. An export repeats them on each line, or has them on one.

// ordersFigure matches the headings that say so themselves.
var ordersFigure = regexp.MustCompile(`^(order|grand|invoice|cart|basket)(sub)?(total|amount|value|discount)|^total(order|paid)`)

// lineAmounts returns the best candidates for the amount, but for those that hold the order's total where lines have prices.
func (l *Layout) lineAmounts() []int {
	for {
		found := l.candidates(Amount)
		totals := slices.DeleteFunc(slices.Clone(found), func(index int) bool { return !l.Has(Price) || !l.isOrdersOwn(index) && !l.includesShipping(index) })
		if len(totals) == 0 {
			return found
		}
		l.OrderTotals = append(l.OrderTotals, totals...)
	}
}

// NamesLineTotal reports whether the amount's heading says that it is a line's, as "Line total" does.
func (l *Layout) NamesLineTotal() bool {
	rank, usual := l.rank(Amount, l.Index[Amount])
	return usual && rank == 0
}

func (l *Layout) findLineDiscount() int {
	index := l.Named("discount discountamount 할인 할인금액")
	if index != None && l.isOrdersOwn(index) {
		return None
	}
	return index
}

// isOrdersOwn reports whether a column's figure is surely the whole order's. It is if no order has two different ones, and
// some order has the same on lines that differ in quantity times price, or has one only, with a blank or 0 on the others,
// which is more than tax could make of that line.
func (l *Layout) isOrdersOwn(index int) bool {
	if ordersFigure.MatchString(l.heading(index).word) {
		return true
	}
	order := l.first(Order)
	if order == None {
		return l.coversNeighbours(index)
	}
	firstLines := map[string][]string{}
	proven := false
	var id string
	for _, row := range l.sample {
		// A row with neither an order nor a time goes on with the order above it.
		if cell(row, order) != "" || cell(row, l.Index[Time]) != "" {
			id = cell(row, order)
		}
		first := firstLines[id]
		if id == "" || l.worth(row) <= 0 {
			continue
		} else if first == nil {
			firstLines[id] = row
			continue
		}
		mine, firsts := l.figure(row, index), l.figure(first, index)
		switch {
		case mine == 0:
			proven = proven || firsts > 1.3*l.worth(first)
		case firsts == 0:
			proven = proven || mine > 1.3*l.worth(row)
		case mine != firsts:
			return false
		default:
			proven = proven || math.Abs(l.worth(row)-l.worth(first)) > 0.01 && !l.explains(row, index) && !l.explains(first, index)
		}
	}
	return proven
}

// coversNeighbours is isOrdersOwn for a sheet with no order IDs. It looks for two lines in a row, of one time, that share a figure
// which is at least the worth of both.
func (l *Layout) coversNeighbours(index int) bool {
	for i := 1; i < len(l.sample); i++ {
		above, row := l.sample[i-1], l.sample[i]
		time, total := cell(row, l.Index[Time]), l.figure(above, index)
		together := l.Has(Time) && (time == "" || time == cell(above, l.Index[Time]))
		shared := l.figure(row, index) == total && l.worth(row) != l.worth(above) || l.figure(row, index) == 0 && total > 1.3*l.worth(above)
		if together && shared && l.worth(above) > 0 && l.worth(row) > 0 && total > l.worth(above)+l.worth(row)-0.01 {
			return true
		}
	}
	return false
}

var shippingCost = regexp.MustCompile(`^(order|total)?(shipping|postage|delivery|freight|versand|livraison|fraisdeport|envío|spedizione|frete|배송비|送料)` +
	`(andhandling|handling|andpackaging)?(costs?|fees?|charges?|amount|price|total|kosten)?$`)

// shipping returns the first column of shipping costs that has one, or None.
func (l *Layout) shipping() int {
	for i, h := range l.headings {
		if shippingCost.MatchString(h.word) && slices.ContainsFunc(l.sample, func(row []string) bool { return l.figure(row, i) > 0 }) {
			return i
		}
	}
	return None
}

// includesShipping reports whether a figure is the line's worth plus its shipping, perhaps with tax and less a discount,
// on half or more of the rows that have shipping.
func (l *Layout) includesShipping(index int) bool {
	shipping := l.shipping()
	taxes, discounts := l.Named("tax taxes taxamount totaltax salestax vat mwst tva iva"), l.Named("discount discounts discountamount")
	shipped, included := 0, 0
	for _, row := range l.sample {
		cost := l.figure(row, shipping)
		if cost <= 0 {
			continue
		}
		shipped++
		rest := l.figure(row, index) - l.worth(row) - cost
		tax, discount := l.figure(row, taxes), math.Abs(l.figure(row, discounts))
		adds := slices.ContainsFunc([]float64{0, tax, -discount, tax - discount}, func(sum float64) bool { return math.Abs(rest-sum) < 0.015 })
		if adds && !l.explains(row, index) {
			included++
		}
	}
	return included > 0 && 2*included >= shipped
}

// findIncludedShipping returns the column of shipping costs beside a bare total, where no price can show whether they are in it.
func (l *Layout) findIncludedShipping() int {
	isTotal := l.Has(Amount) && l.Index[Amount] == l.Named("total totalamount totalprice 합계 총액 결제금액")
	if !isTotal || l.Has(Price) || l.Settled(Amount) || l.Chosen(Discount) {
		return None
	}
	return l.shipping()
}

// worth returns about a sampled row's quantity times its price, or 0 if it has no price.
func (l *Layout) worth(row []string) float64 {
	price := l.figure(row, l.Index[Price])
	if !l.Has(Quantity) {
		return price
	}
	return price * l.figure(row, l.Index[Quantity])
}

// explains reports whether a figure is the line's own worth, as when a dearer line was discounted to the same sum.
func (l *Layout) explains(row []string, index int) bool {
	return math.Abs(l.figure(row, index)-l.worth(row)) < 0.01
}

// figure reads a sampled number roughly, before the file's decimal mark is known. Of two readings it takes the smaller.
func (l *Layout) figure(row []string, index int) float64 {
	n, _ := value.ParseNumber(cell(row, index))
	var readings []float64
	for _, mark := range []int{value.Point, value.Comma} {
		if n.Possible.Has(mark) {
			readings = append(readings, n.Values[mark].Exact().InexactFloat64())
		}
	}
	if readings == nil {
		return 0
	} else if l.InMinorUnits(index) {
		return slices.Min(readings) / 100
	}
	return slices.Min(readings)
}

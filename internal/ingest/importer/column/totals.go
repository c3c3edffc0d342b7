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
		totals := slices.DeleteFunc(slices.Clone(found), func(index int) bool { return !l.Has(Price) || !l.isOrdersOwn(index) })
		if len(totals) == 0 {
			return found
		}
		l.OrderTotals = append(l.OrderTotals, totals...)
	}
}

func (l *Layout) findLineDiscount() int {
	index := l.Named("discount discountamount itempromotiondiscount 할인 할인금액")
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

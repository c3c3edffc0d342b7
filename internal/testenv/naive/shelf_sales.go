package naive

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// ShelfSales adds to totals what an ID's reports sold from the shelves, under each shelf and day, and
// under each shelf and product. Each total has its lines, units and money.
func ShelfSales(totals map[string][3]int64, reports []*Report, shelves ...string) {
	for _, events := range eventsByOrder(reports) {
		for _, product := range []string{"A", "B", "C"} {
			var lines []Event
			var refunded Event
			for _, e := range events {
				if !slices.Contains(shelves, e.Shelf) {
					e.Shelf = ""
				}
				if e.Product == product && e.Type == "ORDER" {
					lines = append(lines, e)
				} else if e.Product == product {
					refunded.Quantity += e.Quantity
					refunded.Amount += e.Amount
				}
			}
			for _, l := range lessRefund(lines, refunded) {
				if l.Shelf == "" || l.Quantity+l.Amount == 0 {
					continue
				}
				for _, by := range []string{l.At.UTC().Format(time.DateOnly), product} {
					key := fmt.Sprint(l.Shelf, " ", by)
					totals[key] = [3]int64{totals[key][0] + 1, totals[key][1] + l.Quantity, totals[key][2] + l.Amount}
				}
			}
		}
	}
}

// lessRefund returns what a refund leaves of a product's lines, which all have one unit price. Each in turn
// gives its rounded share of what is still to be given, and those with no shelf come last.
func lessRefund(lines []Event, refund Event) []Event {
	if len(lines) == 0 {
		return nil
	}
	day := func(e Event) time.Time { return e.At.Truncate(24 * time.Hour) }
	slices.SortFunc(lines, func(a, b Event) int {
		return cmp.Or(cmp.Compare(b.Shelf, a.Shelf), day(a).Compare(day(b)), cmp.Compare(a.Quantity, b.Quantity))
	})
	var units int64
	for _, l := range lines {
		units += l.Quantity
	}
	first := lines[0]
	share := func(of, most int64) int64 {
		return min(most, int64(math.Round(float64(of*lines[0].Quantity)/float64(units))))
	}
	first.Quantity -= share(refund.Quantity, first.Quantity)
	first.Amount -= share(refund.Amount, first.Amount)
	refund.Quantity -= lines[0].Quantity - first.Quantity
	refund.Amount -= lines[0].Amount - first.Amount
	return append(lessRefund(lines[1:], refund), first)
}

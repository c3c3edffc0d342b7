package ledger

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// Room finds the events that would take a product's total for a day past its bound. It counts duplicates
// as if they were new, so it is asked only where a total is known to be near that bound.
type Room struct {
	stored, added map[productDay]posting.Figures
}

type productDay struct {
	product string
	day     calendar.Date
}

// Admit reports for each item whether its events fit, on top of those that were admitted before.
func (r *Room) Admit(ctx context.Context, q *dbgen.Queries, items [][]Event) (fits []bool, err error) {
	if r.stored == nil {
		r.stored = map[productDay]posting.Figures{}
		r.added = map[productDay]posting.Figures{}
	}
	var days []calendar.Date
	var products []string
	for _, events := range items {
		eachCell(events, func(c productDay, _ posting.Figures) {
			days = append(days, c.day)
			products = append(products, c.product)
		})
	}
	rows, err := q.MetricsRead(ctx, days, products)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		r.stored[productDay{row.ID, row.Day}] = posting.Figures{
			posting.Units: row.Units, posting.Revenue: row.Revenue, posting.UnitsShift: row.UnitsShift, posting.RevenueShift: row.RevenueShift,
		}
	}
	return column(items, r.admit), nil
}

func (r *Room) admit(events []Event) bool {
	added := map[productDay]posting.Figures{}
	fits := true
	eachCell(events, func(c productDay, figures posting.Figures) {
		sum, known := added[c]
		if !known {
			sum = r.added[c]
		}
		fits = fits && sum.Add(&figures) == nil
		added[c] = sum
	})
	for c, sum := range added {
		// The database checks what a statement adds, as well as the result.
		for f := posting.Units; f <= posting.RevenueShift; f++ {
			total := sum[f] + r.stored[c][f]
			fits = fits && max(sum[f], -sum[f], total, -total) <= money.Max
		}
	}
	for c, sum := range added {
		if fits {
			r.added[c] = sum
		}
	}
	return fits
}

func eachCell(events []Event, visit func(productDay, posting.Figures)) {
	for i := range events {
		e := events[i].entry()
		e.post(0, func(day calendar.Date, figures posting.Figures) { visit(productDay{e.Product, day}, figures) })
	}
}

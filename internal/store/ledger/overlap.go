package ledger

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// Disputed returns an order for which it matters whether a file is an old export or a correction, or ""
// if there is none. The file must then be new to the shop, be older than one from an earlier import, and
// have other quantities, amounts or statuses for that order.
func Disputed(ctx context.Context, q *dbgen.Queries, zone *time.Location, f *File) (orderID string, err error) {
	if err := recognise(ctx, q, []*File{f}); err != nil {
		return "", err
	}
	byBook := f.byBook()
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(byBook)), isLoose)
	books, err := readBooks(ctx, q, ids)
	if err != nil {
		return "", err
	}
	for _, id := range ids {
		b := books[id].Book
		// The files of one import go by their ages, with no question.
		if f.Filing.Import != 0 {
			b.undo(f.Filing.Import)
		}
		if len(b.Reports) > 0 && !b.cameBeforeUpgrade(f.Filing, byBook[id]) && b.disputes(f.report(b, byBook[id]), zone) {
			return id, nil
		}
	}
	return "", nil
}

// disputes reports whether the book's files would give other totals with a new report at its own age,
// than with that report as the newest.
func (b *Book) disputes(r *Report, zone *time.Location) bool {
	files := slices.DeleteFunc(slices.Clone(b.Reports), func(old *Report) bool { return old.Origin != FromFile })
	if slices.ContainsFunc(files, func(old *Report) bool { return old.hasFile(r.Filings[0].File) }) {
		return false
	}
	type total struct {
		typ     Type
		product string
	}
	totalsAt := func(age Instant) map[total]goods {
		aged := *r
		aged.Filings = []Filing{{Import: math.MaxInt64, Age: age}}
		trial := Book{ID: b.ID, Reports: append(slices.Clip(files), &aged)}
		totals := map[total]goods{}
		for _, e := range trial.entries(zone) {
			t := total{e.Type, e.Product}
			totals[t] = totals[t].plus(goods{e.Quantity, e.Amount})
		}
		return totals
	}
	return !maps.Equal(totalsAt(r.Filings[0].Age), totalsAt(math.MaxInt64))
}

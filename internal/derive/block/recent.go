package block

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// Hours is a recent window that need not begin at midnight.
type Hours struct {
	// Since and Until are the edges of slots, and Days the days that they touch.
	Since, Until time.Time
	Days         calendar.Range
}

// Read returns a signal other than revenue by product key, with variants rolled up, in a market or in
// all. A cancellation counts at the time of its order.
func (h Hours) Read(ctx context.Context, q *dbgen.Queries, signal score.Signal, market string) (map[int32]int64, error) {
	sums := map[int32]int64{}
	if signal == score.Orders || signal == score.Units || signal == score.Buyers {
		for day := range h.Days.All() {
			if err := h.addSales(ctx, q, sums, day, signal, market); err != nil {
				return nil, err
			}
		}
		return sums, nil
	}
	if market != "" {
		return sums, nil
	}
	rows, err := q.InterestRead(ctx, dbgen.InterestReadParams{Signal: string(signal), Since: h.Since, Until: h.Until})
	if err != nil {
		return nil, err
	}
	var keys []int32
	for _, row := range rows {
		for i, key := range row.ProductKeys {
			if _, known := sums[key]; !known {
				keys = append(keys, key)
			}
			sums[key] += row.Counts[i]
		}
	}
	parents, err := Parents(ctx, q, keys)
	for variant, parent := range parents {
		sums[parent] += sums[variant]
		delete(sums, variant)
	}
	return sums, err
}

func (h Hours) addSales(ctx context.Context, q *dbgen.Queries, sums map[int32]int64, day calendar.Date, signal score.Signal, market string) error {
	first, end := posting.SlotOf(h.Since), posting.SlotOf(h.Until)
	var postings []posting.Posting
	var keys []int32
	err := posting.Read(ctx, q, []calendar.Date{day}, nil, func(p *posting.Posting) {
		if p.Buyer != 0 && first <= p.Slot && p.Slot < end && (market == "" || p.Market == market) {
			postings = append(postings, *p)
			keys = append(keys, p.Product)
		}
	})
	if err != nil {
		return err
	}
	parents, err := Parents(ctx, q, SortedSet(keys))
	if err != nil {
		return err
	}
	var bought purchases
	for i := range postings {
		p := &postings[i]
		key := family(parents).countsFor(p.Product)
		switch signal {
		case score.Buyers:
			bought.add(int(key), p)
		case score.Units:
			sums[key] += p.Figures[posting.Bought] + p.Figures[posting.Gifts]
		default:
			sums[key] += p.Figures[posting.Orders]
		}
	}
	bought.eachKept(func(key int, _ int64) { sums[int32(key)]++ })
	return nil
}

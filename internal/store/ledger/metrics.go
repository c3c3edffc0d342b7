package ledger

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// ErrOverflow is the error of a write that would take a product's figures for a day past money.Max.
var ErrOverflow = posting.ErrOverflow

// postingsOf returns the net postings of some movements.
func postingsOf(movements []movement, keys map[string]int32) ([]posting.Posting, error) {
	size := 0
	for _, m := range movements {
		size += len(m.entries)
	}
	postings := make([]posting.Posting, 0, size)
	// An order's lines nearly always share their buyer, whose digest is then made once.
	var last buyer
	var digest int64
	for _, m := range movements {
		gifts := giftsAmong(m.entries)
		for i := range m.entries {
			e := &m.entries[i]
			p := posting.Posting{Product: keys[e.Product]}
			if e.Type.movesGoods() {
				if who := e.buyer(m.bookID); who != last {
					last = who
					digest = who.digest()
				}
				bought := e.purchase()
				p.Buyer = digest
				p.Slot = posting.SlotOf(bought.at.Time())
				p.Market = bought.market
			}
			e.post(gifts.of(i), func(day calendar.Date, figures posting.Figures) {
				p.Day = day
				for f, n := range figures {
					p.Figures[f] = m.sign * n
				}
				postings = append(postings, p)
			})
		}
	}
	return posting.Net(postings)
}

func appendPostings(ctx context.Context, tx postgres.Tx, postings []posting.Posting) error {
	if len(postings) == 0 {
		return nil
	}
	if err := tx.LockShared(ctx, postgres.RestoreLock); err != nil {
		return err
	}
	return posting.Append(ctx, tx, postings)
}

// addToMetrics adds postings to the metrics, which marks their days. A sum of 0 is written too, since
// the day's buyers or markets have changed. If entries were taken back, it drops the rows that have come to nothing.
func addToMetrics(ctx context.Context, tx postgres.Tx, postings []posting.Posting, takenBack bool) error {
	if len(postings) == 0 {
		return nil
	}
	type cell struct {
		day     calendar.Date
		product int32
	}
	var p dbgen.MetricsAddParams
	sums := make([]posting.Figures, 0, len(postings))
	index := make(map[cell]int, len(postings))
	for i := range postings {
		c := cell{postings[i].Day, postings[i].Product}
		at, known := index[c]
		if !known {
			at = len(sums)
			index[c] = at
			sums = append(sums, posting.Figures{})
			p.Days = append(p.Days, int32(c.day))
			p.ProductKeys = append(p.ProductKeys, c.product)
		}
		if err := sums[at].Add(&postings[i].Figures); err != nil {
			return err
		}
	}
	figure := func(f int) []int64 {
		values := make([]int64, len(sums))
		for i := range sums {
			values[i] = sums[i][f]
		}
		return values
	}
	p.Views = figure(posting.Views)
	p.Carts = figure(posting.Carts)
	p.Likes = figure(posting.Likes)
	p.Orders = figure(posting.Orders)
	p.Units = figure(posting.Units)
	p.Revenue = figure(posting.Revenue)
	p.UnitsShift = figure(posting.UnitsShift)
	p.RevenueShift = figure(posting.RevenueShift)
	err := tx.MetricsAdd(ctx, p)
	if code := postgres.Code(err); code == postgres.CheckViolation || code == postgres.OutOfRange {
		return ErrOverflow
	} else if err != nil {
		return err
	}

	var days, keys []int32
	for i, sum := range sums {
		sum[posting.Bought] = 0
		sum[posting.Gifts] = 0
		if sum == (posting.Figures{}) || takenBack && sum[posting.Orders] <= 0 {
			days = append(days, p.Days[i])
			keys = append(keys, p.ProductKeys[i])
		}
	}
	if len(days) == 0 {
		return nil
	}
	return tx.MetricsDropEmpty(ctx, days, keys)
}

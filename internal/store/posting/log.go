package posting

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Append adds postings, as Net returns them, to the shop's log.
func Append(ctx context.Context, tx postgres.Tx, postings []Posting) error {
	return insert(ctx, tx, postings, false)
}

func insert(ctx context.Context, tx postgres.Tx, postings []Posting, merged bool) error {
	if len(postings) == 0 {
		return nil
	}
	rows := dbgen.PostingsAddParams{Merged: merged}
	for len(postings) > 0 {
		day := postings[0].Day
		keyRange := postings[0].Product / rangeSize
		n := 1
		for n < len(postings) && postings[n].Day == day && postings[n].Product/rangeSize == keyRange {
			n++
		}
		rows.Days = append(rows.Days, int32(day))
		rows.KeyRanges = append(rows.KeyRanges, keyRange)
		rows.Data = append(rows.Data, pack(postings[:n]))
		postings = postings[n:]
	}
	return tx.PostingsAdd(ctx, rows)
}

// Read visits the postings of some days, in no order. They are of the products with these keys and
// of their neighbours, or with nil keys of all products. Several may be of one buyer and product,
// and only their sum has a meaning. Each is valid until visit returns.
func Read(ctx context.Context, q *dbgen.Queries, days []calendar.Date, keys []int32, visit func(*Posting)) error {
	args := dbgen.PostingsReadParams{Days: days, FirstRanges: []int32{0}, EndRanges: []int32{math.MaxInt32}}
	if keys != nil {
		args.FirstRanges, args.EndRanges = stretches(keys)
	}
	rows, err := q.PostingsRead(ctx, args)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if err := unpack(row.Day, row.KeyRange, row.Data, visit); err != nil {
			return fmt.Errorf("the postings of %s: %w", row.Day, err)
		}
	}
	return nil
}

// stretches returns the ranges that hold the keys, as runs from a first range to before an end.
func stretches(keys []int32) (firsts, ends []int32) {
	for _, key := range slices.Sorted(slices.Values(keys)) {
		keyRange := key / rangeSize
		if last := len(ends) - 1; last >= 0 && ends[last] >= keyRange {
			ends[last] = keyRange + 1
		} else {
			firsts = append(firsts, keyRange)
			ends = append(ends, keyRange+1)
		}
	}
	return firsts, ends
}

// mergeBatch is how many days and ranges one transaction merges.
const mergeBatch = 200

// Merge leaves one row for each day and range, without the postings that have come to nothing.
func Merge(ctx context.Context, db *postgres.DB, shopID int32) error {
	for more := true; more; {
		err := db.InShop(ctx, shopID, func(tx postgres.Tx) error {
			if err := tx.Lock(ctx, postgres.MergeLock); err != nil {
				return err
			}
			rows, err := tx.PostingsTakeUnmerged(ctx, mergeBatch)
			if err != nil {
				return err
			}
			taken := map[[2]int32]bool{}
			var postings []Posting
			for _, row := range rows {
				taken[[2]int32{int32(row.Day), row.KeyRange}] = true
				if err := unpack(row.Day, row.KeyRange, row.Data, func(p *Posting) { postings = append(postings, *p) }); err != nil {
					return err
				}
			}
			more = len(taken) == mergeBatch
			net, err := Net(postings)
			if err != nil {
				return err
			}
			return insert(ctx, tx, net, true)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

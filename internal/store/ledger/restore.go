package ledger

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// RestoreDay brings back the metrics of the last of some purged days that has postings, and has the shop
// keep them. That is all but live views, carts and likes. The days must end where the kept ones begin,
// and have no metrics left. It returns the first day that is now kept.
func RestoreDay(ctx context.Context, tx postgres.Tx, purged calendar.Range) (kept calendar.Date, err error) {
	// A writer leaves out the metrics of a purged day. It has now committed its postings, or will see the day as kept.
	if err := tx.Lock(ctx, postgres.RestoreLock); err != nil {
		return 0, err
	}
	kept, err = tx.PostingsLastDay(ctx, purged.First, purged.Last)
	if postgres.NoRows(err) {
		kept = purged.First
	} else if err != nil {
		return 0, err
	}
	if err := tx.PurgedBeforeLower(ctx, kept); err != nil {
		return 0, err
	}
	var postings []posting.Posting
	err = posting.Read(ctx, tx.Queries, []calendar.Date{kept}, nil, func(p *posting.Posting) { postings = append(postings, *p) })
	if err != nil {
		return 0, err
	}
	return kept, addToMetrics(ctx, tx, postings, true)
}

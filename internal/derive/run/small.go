package run

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
)

// A usual minute's change takes less time to rank than to hand over to other jobs. So a run that is one small step is
// planned, ranked and published in one transaction.
const (
	// smallScores bounds its lists × products: 160 lists of 100,000 products, as after a refund of three weeks back.
	smallScores = 16_000_000
	// smallRows bounds the rows of metrics that it packs.
	smallRows = 20_000
)

// publishIfSmall does all of a run, and returns its ID. It returns 0 if the plan is for partitions to work.
func (p *planner) publishIfSmall(ctx context.Context, next *plan) (runID int64, err error) {
	if p.partitions > 0 || next.More || next.scores() > smallScores {
		return 0, nil
	}
	stale, err := block.ReadStale(ctx, p.tx.Queries, next.Days)
	if err != nil || stale.Size(next.Products) > smallRows {
		return 0, err
	}
	runID, err = p.tx.RunInsertPublished(ctx, dbgen.RunInsertPublishedParams{FromDate: next.dates.First, ToDate: next.dates.Last, StartedAt: p.now()})
	if err != nil {
		return 0, err
	}
	heads, err := next.rank(ctx, p.tx.Queries, stale, 0, next.Products)
	if err != nil {
		return 0, err
	}
	if err := engine.NewSorter(p.tx.Queries).Cut(ctx, heads, next.entries); err != nil {
		return 0, err
	}
	if err := p.publish(ctx, runID, &step{plan: next}, heads); err != nil {
		return 0, err
	}
	return runID, p.end(ctx, runID, nil)
}

package block

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// manyProducts is so many that looking each up on each day costs more than assuming it was active.
const manyProducts = 2000

// ActiveDays returns the days of the range that have activity, in order.
func ActiveDays(ctx context.Context, q *dbgen.Queries, within calendar.Range) ([]calendar.Date, error) {
	return activeDays(ctx, q, within, nil)
}

// ActiveDaysOf returns the days of the range on which the products or their variants may have
// had activity.
func ActiveDaysOf(ctx context.Context, q *dbgen.Queries, within calendar.Range, keys []int32) ([]calendar.Date, error) {
	if len(keys) > manyProducts {
		return activeDays(ctx, q, within, nil)
	}
	variants, err := variantsOfKeys(ctx, q, keys)
	if err != nil {
		return nil, err
	}
	return activeDays(ctx, q, within, append(variants.variantsOf(keys), keys...))
}

func activeDays(ctx context.Context, q *dbgen.Queries, within calendar.Range, keys []int32) ([]calendar.Date, error) {
	extent, err := q.ActivityExtent(ctx)
	if postgres.NoRows(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	within = within.Intersect(calendar.Range{First: extent.FirstDay, Last: extent.LastDay})
	return q.MetricDays(ctx, dbgen.MetricDaysParams{FirstDay: within.First, LastDay: within.Last, ProductKeys: keys})
}

// Regroup marks, within the days, products that gained or lost a variant or a parent. Call it
// after adding the days whose activity changed: a variant's rows on those may be gone, while its
// former parent's figures still hold them.
func (s *Stale) Regroup(ctx context.Context, q *dbgen.Queries, within calendar.Range, keys []int32) error {
	keys = SortedSet(keys)
	if len(keys) == 0 {
		return nil
	}
	days, err := ActiveDaysOf(ctx, q, within, keys)
	if len(keys) > manyProducts {
		keys = nil
	}
	for _, day := range append(days, s.Days()...) {
		s.Add(day, keys)
	}
	return err
}

package main

import (
	"context"
	"fmt"
)

// denseRace races a dense shop against the usual batch, and against one that has daily totals ready and counts no buyers.
func (l *lab) denseRace(ctx context.Context, sz size) (*race, error) {
	s, err := l.sample(ctx, sz)
	if err != nil {
		return nil, err
	}
	return s.newRace(ctx, s.usualBatch(), baseline{"that batch from daily totals, with no buyers", "revenue", s.totalsBatch})
}

// runSelling is run with every product sold once more in each round.
func (r *race) runSelling(ctx context.Context, rounds int) error {
	return r.run(ctx, rounds, func(ctx context.Context) error { return r.sellOnceMore(ctx, r.server) })
}

func firstBuild(ctx context.Context, l *lab) error {
	r, err := l.denseRace(ctx, large)
	if err != nil {
		return err
	}
	defer l.profile(ctx, r.server, "first-build", 3)()
	// This leaves what loading the orders did: their marks, and nothing derived.
	return r.run(ctx, l.rounds, func(ctx context.Context) error {
		return r.exec(ctx, fmt.Sprintf(`TRUNCATE metric_blocks, metric_sums, mv_product_rank; UPDATE ranking_state SET covered_through = NULL;
			INSERT INTO changes (kind, first_day, last_day) SELECT 'activity', date '%[1]s' - age, date '%[1]s' - age FROM generate_series(0, %[2]d) age`, r.today, r.days-1))
	})
}

func refresh(ctx context.Context, l *lab) error {
	r, err := l.denseRace(ctx, large)
	if err != nil {
		return err
	}
	defer l.profile(ctx, r.server, "refresh", 6*l.rounds)()
	if err := r.runSelling(ctx, l.rounds); err != nil {
		return err
	}
	atLeast("faster than the usual batch", r.lead(), 12)
	return nil
}

func refreshMillion(ctx context.Context, l *lab) error {
	r, err := l.denseRace(ctx, million)
	if err != nil {
		return err
	}
	// Each round of the baselines takes over a minute.
	if err := r.runSelling(ctx, min(l.rounds, 3)); err != nil {
		return err
	}
	atLeast("faster than the usual batch", r.lead(), 15)
	r.server.reportMemory(350)
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// race is shelfrank's refresh and its baselines, taking turns on the same figures.
type race struct {
	*sample
	server *process
	// batchOf and bestOf are the baselines, which give a date's two lists.
	batchOf, bestOf   func(ctx context.Context, date string) (list, error)
	ours, batch, best times
}

func (l *lab) newRace(ctx context.Context, sz size) (r *race, err error) {
	r = &race{}
	r.sample, err = l.sample(ctx, sz)
	if err != nil {
		return nil, err
	}
	r.batchOf, r.bestOf = r.usualBatch, r.bestSelect
	r.server, err = r.serveReady(ctx)
	return r, err
}

// run has, for each round, prepare change the figures, and every side publish the lists.
func (r *race) run(ctx context.Context, rounds int, prepare func(context.Context) error) error {
	for round := -1; round < rounds; round++ {
		if round == 0 {
			// That round warmed up each side's connections.
			r.ours, r.batch, r.best = nil, nil, nil
		}
		if err := prepare(ctx); err != nil {
			return err
		}
		var ours, batch, best list
		if err := errors.Join(
			timed(&r.ours, func() (err error) {
				err = r.publish(ctx)
				if err == nil {
					ours, err = r.bothLists(ctx, r.server, r.today)
				}
				return err
			}),
			timed(&r.batch, func() (err error) { batch, err = r.batchOf(ctx, r.today); return err }),
			timed(&r.best, func() (err error) { best, err = r.bestOf(ctx, r.today); return err }),
		); err != nil {
			return err
		}
		if err := errors.Join(ours.same(batch), ours.same(best)); err != nil {
			return err
		}
	}
	return nil
}

// lead is how many times faster than the usual batch shelfrank was.
func (r *race) lead() float64 { return ratio(r.batch.median(), r.ours.median()) }

func (r *race) report(ctx context.Context) error {
	var lists int
	if err := r.db.QueryRow(ctx, "SELECT lists FROM ranking_runs ORDER BY id DESC LIMIT 1").Scan(&lists); err != nil {
		return err
	}
	reportTime(fmt.Sprintf("shelfrank, %d lists", lists), r.ours, r.server.memory())
	reportTime("the usual batch, weekly and monthly", r.batch)
	reportTime("the best SQL, one SELECT for both", r.best)
	return nil
}

func firstBuild(ctx context.Context, l *lab) error {
	r, err := l.newRace(ctx, large)
	if err != nil {
		return err
	}
	defer l.profile(ctx, r.server, "first-build", 3)()
	// This leaves what loading the metrics did: their marks, and nothing derived.
	if err := r.run(ctx, l.rounds, func(ctx context.Context) error {
		return r.exec(ctx, `TRUNCATE metric_blocks, metric_sums, mv_product_rank; UPDATE ranking_state SET covered_through = NULL;
			INSERT INTO changes (kind, first_day, last_day) SELECT DISTINCT 'activity', day, day FROM usual.metrics`)
	}); err != nil {
		return err
	}
	if err := r.report(ctx); err != nil {
		return err
	}
	report("faster than the usual batch for just those two", fmt.Sprintf("%.2f×", r.lead()))

	// The usual batch knows no carry-over, calendar or second formula, so it is spared those lists.
	var all times
	for age := range r.days {
		date := r.shop.Day(time.Now().AddDate(0, 0, -age)).String()
		var batch list
		if err := timed(&all, func() (err error) { batch, err = r.usualBatch(ctx, date); return err }); err != nil {
			return err
		}
		if ours, err := r.bothLists(ctx, r.server, date); err != nil {
			return err
		} else if err := ours.same(batch); err != nil {
			return err
		}
	}
	total := mean(all) * time.Duration(len(all))
	report(fmt.Sprintf("the usual batch for %d of the same lists, once", 2*len(all)), short(total))
	atLeast("faster than that", ratio(total, r.ours.median()), 1)
	return nil
}

func refresh(ctx context.Context, l *lab) error {
	r, err := l.newRace(ctx, large)
	if err != nil {
		return err
	}
	defer l.profile(ctx, r.server, "refresh", 6*l.rounds)()
	if err := r.run(ctx, l.rounds, r.changeToday); err != nil {
		return err
	}
	if err := r.report(ctx); err != nil {
		return err
	}
	atLeast("faster than the usual batch", r.lead(), 10)
	l.refreshTime = r.ours.median()

	events := newEvents(r.sample, "refresh")
	if err := r.run(ctx, l.rounds, func(ctx context.Context) error {
		if err := r.record(ctx, r.server, events.next(1000)); err != nil {
			return err
		}
		return r.copyToday(ctx)
	}); err != nil {
		return err
	}
	reportTime("shelfrank, after 1,000 events", r.ours)
	atMost("of its time when all products changed", ratio(r.ours.median(), l.refreshTime), 1)
	return nil
}

func refreshMillion(ctx context.Context, l *lab) error {
	smaller, err := l.refreshTimeOf(ctx, large)
	if err != nil {
		return err
	}
	r, err := l.newRace(ctx, million)
	if err != nil {
		return err
	}
	// Each round of the baselines takes most of a minute.
	if err := r.run(ctx, min(l.rounds, 3), r.changeToday); err != nil {
		return err
	}
	if err := r.report(ctx); err != nil {
		return err
	}
	atLeast("faster than the usual batch", r.lead(), 20)
	r.server.reportMemory(350)
	atMost("of its time with 100,000 products", ratio(r.ours.median(), smaller), 12)
	return nil
}

// refreshTimeOf returns shelfrank's median for a shop whose newest day changes for every product.
func (l *lab) refreshTimeOf(ctx context.Context, sz size) (time.Duration, error) {
	if sz == large && l.refreshTime > 0 {
		return l.refreshTime, nil
	}
	r, err := l.newRace(ctx, sz)
	if err != nil {
		return 0, err
	}
	if err := r.run(ctx, l.rounds, r.changeToday); err != nil {
		return 0, err
	}
	return r.ours.median(), l.stopProcesses()
}

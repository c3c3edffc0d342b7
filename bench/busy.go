package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

func busy(ctx context.Context, l *lab) error {
	s, err := l.sample(ctx, million)
	if err != nil {
		return err
	}
	var workers [2]*process
	workers[0], err = s.serveReady(ctx, "--only", "worker")
	if err != nil {
		return err
	}
	workers[1], err = s.serve(ctx, "--only", "worker")
	if err != nil {
		return err
	}
	api, err := s.serve(ctx, "--only", "api")
	if err != nil {
		return err
	}
	reads := newLoad(api, s.storefront, 4, requests(s.pages(), page.forShelfrank)...)
	quiet, err := reads.runFor(ctx, roundTime)
	if err != nil {
		return err
	}

	start := time.Now()
	today := s.shop.Day(start)
	if err := s.rebuild(ctx, api, (today - 6).String(), s.today); err != nil {
		return err
	}
	var done atomic.Bool
	var loaded times
	var sent int
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer done.Store(true)
		return s.await(groupCtx, "NOT EXISTS (SELECT FROM stale_lists) OR EXISTS (SELECT FROM ranking_runs WHERE state = 'FAILED')")
	})
	group.Go(func() (err error) {
		loaded, err = reads.run(groupCtx, func() bool { return !done.Load() })
		return err
	})
	group.Go(func() (err error) {
		for stream := newEvents(s, "busy"); err == nil && !done.Load(); sent += ingestBatch {
			err = s.recordForBoth(groupCtx, api, stream.next(ingestBatch))
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	took := time.Since(start)

	rows, _ := s.db.Query(ctx, `SELECT count(*) FROM river_job WHERE kind = 'ranking_partition' AND created_at >= $1 GROUP BY attempted_by`, start)
	spread, err := pgx.CollectRows(rows, pgx.RowTo[int])
	if err != nil {
		return err
	}
	report("a rebuild of 7 dates of 1,000,000 products", short(took), fmt.Sprint("partitions by worker: ", spread), workers[0].memory(), workers[1].memory())
	report("events accepted meanwhile, from one client", fmt.Sprintf("%.0f/s", float64(sent)/took.Seconds()))
	report("an uncached page, 4 connections, when quiet", short(quiet.median()), "p99 "+short(quiet.quantile(0.99)))
	report("during the run and the events", short(loaded.median()), "p99 "+short(loaded.quantile(0.99)), api.memory())
	if len(spread) != len(workers) {
		return errors.New("the partitions did not spread over both workers")
	}
	return s.checkLists(ctx, api)
}

// checkLists publishes what events have marked, and compares the lists with the baselines'.
func (s *sample) checkLists(ctx context.Context, server *process) error {
	if err := s.publish(ctx); err != nil {
		return err
	}
	for _, b := range []baseline{{"daily totals", "revenue", s.totalsSelect}, s.usualBatch()} {
		ours, err := s.bothLists(ctx, server, b.formula, s.today)
		theirs, otherErr := b.lists(ctx, s.today)
		if err := errors.Join(err, otherErr); err != nil {
			return err
		}
		if err := ours.same(theirs); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"
)

// baseline gives a date's weekly and monthly lists of a formula.
type baseline struct {
	name, formula string
	lists         func(ctx context.Context, date string) (list, error)
}

func (s *sample) usualBatch() baseline {
	return baseline{"the usual batch, weekly and monthly", "bestsellers", s.salesBatch}
}

// race is shelfrank's refresh and its baselines, taking turns on the same figures.
type race struct {
	*sample
	server    *process
	baselines []baseline
	ours      times
	theirs    []times
}

func (s *sample) newRace(ctx context.Context, baselines ...baseline) (*race, error) {
	server, err := s.serveReady(ctx)
	return &race{sample: s, server: server, baselines: baselines}, err
}

// run has, for each round, prepare change the figures, and every side publish the lists. Then it reports their times.
func (r *race) run(ctx context.Context, rounds int, prepare func(context.Context) error) error {
	// The round before the first warms up each side's connections.
	for round := -1; round < rounds; round++ {
		if round <= 0 {
			r.ours = nil
			r.theirs = make([]times, len(r.baselines))
		}
		if err := prepare(ctx); err != nil {
			return err
		}
		if err := r.round(ctx); err != nil {
			return err
		}
	}
	var lists int
	if err := r.db.QueryRow(ctx, "SELECT lists FROM ranking_runs ORDER BY id DESC LIMIT 1").Scan(&lists); err != nil {
		return err
	}
	reportTime(fmt.Sprintf("shelfrank, %d lists", lists), r.ours, r.server.memory())
	for i, b := range r.baselines {
		reportTime(b.name, r.theirs[i], fmt.Sprintf("%.1f× shelfrank's time", ratio(r.theirs[i].median(), r.ours.median())))
	}
	return nil
}

func (r *race) round(ctx context.Context) error {
	err := timed(&r.ours, func() error {
		if err := r.publish(ctx); err != nil {
			return err
		}
		_, err := r.bothLists(ctx, r.server, "bestsellers", r.today)
		return err
	})
	if err != nil {
		return err
	}
	for i, b := range r.baselines {
		var theirs list
		err := timed(&r.theirs[i], func() (err error) {
			theirs, err = b.lists(ctx, r.today)
			return err
		})
		ours, ourErr := r.bothLists(ctx, r.server, b.formula, r.today)
		if err := errors.Join(err, ourErr); err != nil {
			return err
		}
		if err := ours.same(theirs); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}

// lead is how many times faster than the first baseline shelfrank was.
func (r *race) lead() float64 { return ratio(r.theirs[0].median(), r.ours.median()) }

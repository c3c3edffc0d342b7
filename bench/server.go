package main

import (
	"context"
	"fmt"

	"github.com/riverqueue/river"
)

// serve starts `shelfrank serve` for the shop.
func (s *sample) serve(ctx context.Context, args ...string) (*process, error) {
	return s.listen(ctx, "SHELFRANK_LISTEN", s.environ, s.binary, append([]string{"serve"}, args...)...)
}

// serveReady is serve, once all lists are published and the jobs of the start are done.
func (s *sample) serveReady(ctx context.Context, args ...string) (*process, error) {
	var before int64
	if err := s.db.QueryRow(ctx, "SELECT coalesce(max(id), 0) FROM river_job").Scan(&before); err != nil {
		return nil, err
	}
	server, err := s.serve(ctx, args...)
	if err != nil {
		return nil, err
	}
	if err := s.publish(ctx); err != nil {
		return nil, err
	}
	return server, s.await(ctx, `EXISTS (SELECT FROM river_job WHERE kind = 'board_check' AND id > $1)
		AND NOT EXISTS (SELECT FROM river_job WHERE state IN ('available', 'running'))`, before)
}

// refreshJob is the job that a server enqueues every minute.
type refreshJob struct{}

func (refreshJob) Kind() string { return "ranking_refresh" }

func (s *sample) trigger(ctx context.Context) error {
	_, err := s.queue.Insert(ctx, refreshJob{}, &river.InsertOpts{Queue: refreshJob{}.Kind(), MaxAttempts: 1})
	return err
}

// rebuild starts a rebuild of some dates.
func (s *sample) rebuild(ctx context.Context, server *process, from, to string) error {
	_, err := server.post(ctx, s.admin, graphQL(`mutation($from: Date!, $to: Date!) { rankingsRebuild(from: $from, to: $to) { run { id } } }`, variables{"from": from, "to": to}))
	return err
}

// publish triggers a refresh, and returns when the servers have published every list that is due.
func (s *sample) publish(ctx context.Context) error {
	if err := s.trigger(ctx); err != nil {
		return err
	}
	return s.published(ctx)
}

func (s *sample) published(ctx context.Context) error {
	var failure *string
	err := until(ctx, func() (done bool, err error) {
		err = s.db.QueryRow(ctx, `SELECT NOT EXISTS (SELECT FROM changes WHERE planned_at IS NULL) AND NOT EXISTS (SELECT FROM stale_lists),
			(SELECT error FROM ranking_runs ORDER BY id DESC LIMIT 1)`).Scan(&done, &failure)
		return done || failure != nil, err
	})
	if failure != nil {
		return fmt.Errorf("the run failed: %s", *failure)
	}
	return err
}

// forget makes the servers compute every list again, as a publication does.
func (s *sample) forget(ctx context.Context) error {
	return s.exec(ctx, "UPDATE ranking_state SET version = version + 1")
}

func (s *sample) await(ctx context.Context, condition string, args ...any) error {
	return until(ctx, func() (holds bool, err error) {
		err = s.db.QueryRow(ctx, "SELECT "+condition, args...).Scan(&holds)
		return holds, err
	})
}

// list reads a top 100 by the default formula.
func (s *sample) list(ctx context.Context, server *process, arguments string) (list, error) {
	return s.listOf(ctx, server, `rankings(size: 100, `+arguments+`)`)
}

// listOf reads a field that has entries with scores.
func (s *sample) listOf(ctx context.Context, server *process, field string) (list, error) {
	return s.listBy(ctx, server, "", field, nil)
}

// listBy is listOf for a field that uses the variables of a declaration.
func (s *sample) listBy(ctx context.Context, server *process, declaration, field string, vars variables) (list, error) {
	var data struct {
		Rankings struct {
			Entries []struct {
				Score   float64
				Product struct{ ID string }
			}
		}
	}
	err := server.ask(ctx, s.backend, graphQL(`query`+declaration+` { rankings: `+field+` { entries { score product { id } } } }`, vars), &data)
	var l list
	for _, e := range data.Rankings.Entries {
		l = append(l, entry{e.Product.ID, e.Score})
	}
	return l, err
}

// bothLists reads a date's weekly list, followed by the monthly one.
func (s *sample) bothLists(ctx context.Context, server *process, formula, date string) (list, error) {
	weekly, err := s.list(ctx, server, fmt.Sprintf("period: WEEKLY, formula: %q, date: %q", formula, date))
	if err != nil {
		return nil, err
	}
	monthly, err := s.list(ctx, server, fmt.Sprintf("period: MONTHLY, formula: %q, date: %q", formula, date))
	return append(weekly, monthly...), err
}

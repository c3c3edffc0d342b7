package run

import (
	"context"
	"strconv"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// Refresh starts a run if anything is marked, or a day has turned over, and no run is under way.
// Otherwise it reads one row and writes nothing.
func (s *Service) Refresh(ctx context.Context, sh *shop.Shop) error {
	if due, err := s.db.Shop(sh.ID).RefreshDue(ctx, sh.Day(s.now())); err != nil || !due {
		return err
	}
	_, _, err := s.refresh(ctx, sh)
	return err
}

// refresh returns the shop's run that is running or that it has just done, or 0, and whether it is its own.
func (s *Service) refresh(ctx context.Context, sh *shop.Shop) (runID int64, started bool, err error) {
	// A small run that fails leaves no trace. It is then left to jobs, which try again and record the cause.
	for _, atOnce := range []bool{true, false} {
		err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) (err error) {
			if err := tx.PlanOnce(ctx); err != nil {
				return err
			}
			runID, started, err = s.start(ctx, tx, atOnce)
			return err
		})
		if err == nil {
			break
		}
	}
	return runID, started, err
}

// RefreshIn starts a run in the transaction that marked something, and leaves all of its work to jobs.
func (s *Service) RefreshIn(ctx context.Context, tx postgres.Tx) error {
	_, _, err := s.start(ctx, tx, false)
	return err
}

// start is refresh in a transaction. With atOnce, it does a small run itself.
func (s *Service) start(ctx context.Context, tx postgres.Tx, atOnce bool) (runID int64, started bool, err error) {
	p, err := s.lock(ctx, tx)
	if err != nil {
		return 0, false, err
	}
	runID, err = p.running(ctx)
	if err != nil || runID != 0 {
		return runID, false, err
	}
	if err := p.takeChanges(ctx); err != nil {
		return 0, false, err
	}
	next, err := p.nextPlan(ctx)
	if err != nil || next == nil {
		return 0, false, err
	}
	if atOnce {
		runID, err = p.publishIfSmall(ctx, next)
		if err != nil || runID != 0 {
			return runID, true, err
		}
	}
	runID, err = tx.RunInsert(ctx, dbgen.RunInsertParams{FromDate: next.dates.First, ToDate: next.dates.Last, StartedAt: s.now()})
	if err != nil {
		return 0, false, err
	}
	return runID, true, p.begin(ctx, runID, next)
}

// Rebuild publishes the lists of the dates again, from the metrics. If a run is under way, that
// run takes the dates on, and is returned.
func (s *Service) Rebuild(ctx context.Context, sh *shop.Shop, actor string, dates calendar.Range) (r *Run, err error) {
	if err := field.Dates(dates); err != nil {
		return nil, err
	}
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		p, err := s.lock(ctx, tx)
		if err != nil {
			return err
		}
		running, err := p.running(ctx)
		if err != nil {
			return err
		}
		runID, err := p.rebuild(ctx, running, dates)
		if err != nil {
			return err
		}
		r, err = get(ctx, tx.Queries, runID)
		if err != nil {
			return err
		}
		r.joined = running != 0
		return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "rankingsRebuild", TargetID: strconv.FormatInt(runID, 10), Detail: dates})
	})
	return r, err
}

func (p *planner) rebuild(ctx context.Context, running int64, dates calendar.Range) (runID int64, err error) {
	if kept := dates.Intersect(calendar.Range{First: shop.Epoch, Last: p.today}); kept.Days() > 0 {
		if err := p.tx.RebuildMark(ctx, kept.First, kept.Last); err != nil {
			return 0, err
		}
	}
	if running != 0 {
		return running, p.tx.RunJoin(ctx, dbgen.RunJoinParams{ID: running, FromDate: dates.First, ToDate: dates.Last})
	}
	runID, err = p.tx.RunInsert(ctx, dbgen.RunInsertParams{FromDate: dates.First, ToDate: dates.Last, Rebuild: true, StartedAt: p.now()})
	if err != nil {
		return 0, err
	}
	return runID, p.proceed(ctx, runID, true)
}

// Restart has a failed run, which Lock returned, publish whatever is still stale. If a later run
// has already done so, it completes at once.
func (s *Service) Restart(ctx context.Context, tx postgres.Tx, _ *shop.Shop, r *Run) (*Run, error) {
	p, err := s.lock(ctx, tx)
	if err != nil {
		return nil, err
	}
	if r.State != Failed {
		return nil, fault.New(fault.WrongState, "id", "run %d is %s; only a FAILED run can be retried", r.ID, r.State)
	}
	if other, err := p.running(ctx); err != nil {
		return nil, err
	} else if other != 0 {
		return nil, fault.New(fault.WrongState, "id", "run %d is under way, and has taken on this run's lists", other)
	}
	if err := tx.RunRestart(ctx, r.ID); err != nil {
		return nil, err
	}
	if err := p.proceed(ctx, r.ID, true); err != nil {
		return nil, err
	}
	return get(ctx, tx.Queries, r.ID)
}

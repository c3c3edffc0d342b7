package run

import (
	"context"
	"encoding/json"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// planner is a transaction that holds a shop's ranking lock. It may take changes and begin a step
// only while no step is under way, since partitions read what it writes.
type planner struct {
	*Service
	tx       postgres.Tx
	shop     *shop.Shop
	formulas *formula.Set
	covered  *calendar.Date
	today    calendar.Date
}

func (s *Service) lock(ctx context.Context, tx postgres.Tx) (p *planner, err error) {
	p = &planner{Service: s, tx: tx}
	covered, lockErr := tx.RankingLock(ctx)
	// The shop is read under the lock, since its retention decides which lists exist.
	if lockErr == nil || postgres.NoRows(lockErr) {
		p.shop, err = shop.Current(ctx, tx.Queries)
	}
	if err != nil {
		return nil, err
	} else if lockErr != nil {
		return nil, lockErr
	}
	p.covered = covered
	p.today = p.shop.Day(s.now())
	// Another process, whose clock is ahead of ours, may already have begun tomorrow's lists. Today never goes back.
	if covered != nil {
		p.today = max(p.today, *covered)
	}
	p.formulas, err = formula.Load(ctx, tx.Queries)
	return p, err
}

// running returns the ID of the shop's run that is running, or 0.
func (p *planner) running(ctx context.Context) (int64, error) {
	id, err := p.tx.RunRunning(ctx)
	if postgres.NoRows(err) {
		return 0, nil
	}
	return id, err
}

// begin starts the next step of a run.
func (p *planner) begin(ctx context.Context, runID int64, next *plan) error {
	encoded, err := json.Marshal(next)
	if err != nil {
		return err
	}
	firsts, ends := split(next.Products, p.partitions)
	ref := StepRef{ShopID: p.shop.ID, RunID: runID}
	ref.Step, err = p.tx.RunStepBegin(ctx, dbgen.RunStepBeginParams{
		ID: runID, Plan: encoded, Partitions: int32(len(firsts)), FromDate: next.dates.First, ToDate: next.dates.Last,
	})
	if err != nil {
		return err
	}
	if err := p.tx.PartitionsInsert(ctx, dbgen.PartitionsInsertParams{RunID: runID, Step: ref.Step, FirstKeys: firsts, EndKeys: ends}); err != nil {
		return err
	}
	partitions := make([]int32, len(firsts))
	for i := range partitions {
		partitions[i] = int32(i + 1)
	}
	return p.enqueuePartitions(ctx, p.tx, ref, next, partitions)
}

// proceed begins a run's next step, or completes it if nothing is stale.
func (p *planner) proceed(ctx context.Context, runID int64, takeChanges bool) error {
	if takeChanges {
		if err := p.takeChanges(ctx); err != nil {
			return err
		}
	}
	next, err := p.nextPlan(ctx)
	if err != nil {
		return err
	}
	if next == nil {
		return p.end(ctx, runID, nil)
	}
	return p.begin(ctx, runID, next)
}

// end completes a run, or fails it with a cause.
func (p *planner) end(ctx context.Context, runID int64, cause *string) error {
	state := Completed
	if cause != nil {
		state = Failed
	}
	stored, err := p.tx.RunEnd(ctx, dbgen.RunEndParams{ID: runID, State: string(state), Error: cause, Now: p.now()})
	if err != nil {
		return err
	}
	// A run that fails may have published its earlier steps.
	if stored != nil {
		if err := p.announceOutcome(ctx, runID, stored); err != nil {
			return err
		}
	}
	if cause != nil {
		if err := p.announceFailure(ctx, runID); err != nil {
			return err
		}
	}
	p.ended.WithLabelValues(p.shop.Slug, string(state)).Inc()
	return nil
}

package run

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// StallTime is how long a step may go without ending before Revive looks for lost jobs.
const StallTime = 30 * time.Second

// Fail ends a run whose step cannot be done. Its lists stay as they were, and stay marked, so the
// next refresh tries them again.
func (s *Service) Fail(ctx context.Context, ref StepRef, cause error) error {
	return s.db.InShop(ctx, ref.ShopID, func(tx postgres.Tx) error {
		// No partition may still be storing blocks when the next run begins.
		if err := tx.PartitionsAwait(ctx, ref.RunID, ref.Step); err != nil {
			return err
		}
		p, err := s.lock(ctx, tx)
		if err != nil {
			return err
		}
		if current, err := currentStep(ctx, tx, ref); current == nil {
			return err
		}
		// The step may have failed on deleting its partitions' rows. So this is tried in a savepoint and its error
		// ignored: the run must end even so, and Purge deletes the rows later.
		_ = pgx.BeginFunc(ctx, tx.Tx, func(pgx.Tx) error { return tx.PartitionsDrop(ctx, ref.RunID) })
		return p.end(ctx, ref.RunID, new(fault.Clip(cause.Error())))
	})
}

// Revive enqueues again the partitions that no worker holds, once a step has lasted for StallTime. A worker locks its
// partition's row, and the lock ends with its connection. So a slow worker is never taken for a dead one.
func (s *Service) Revive(ctx context.Context, sh *shop.Shop) error {
	return s.revive(ctx, sh, StallTime)
}

func (s *Service) revive(ctx context.Context, sh *shop.Shop, idle time.Duration) error {
	if _, err := s.db.Shop(sh.ID).RunRunning(ctx); postgres.NoRows(err) {
		return nil
	}
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		if _, err := tx.RankingLock(ctx); err != nil {
			return err
		}
		row, err := tx.RunRevive(ctx, idle.Seconds())
		if postgres.NoRows(err) {
			return nil
		} else if err != nil {
			return err
		}
		ref := StepRef{ShopID: sh.ID, RunID: row.ID, Step: row.Step}
		p := &plan{}
		if err := json.Unmarshal(row.Plan, p); err != nil {
			return err
		}
		partitions, err := tx.PartitionsIdle(ctx, ref.RunID, ref.Step)
		if err != nil {
			return err
		}
		if err := s.enqueuePartitions(ctx, tx, ref, p, partitions); err != nil {
			return err
		}
		return s.enqueueMergeIfReady(ctx, tx, ref)
	})
}

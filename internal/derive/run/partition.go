package run

import (
	"cmp"
	"context"
	"errors"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// maxStarts is how often a partition may be started before its run fails. MaxAttempts does not cover a partition that
// crashes its worker: no attempt is recorded as failed, and Revive enqueues a new job each time.
const maxStarts = 2 * MaxAttempts

var errKeepsDying = errors.New("a partition was started again and again, and never finished; its workers may be running out of memory")

// Partition ranks one range of products for every list of a step. It works in one transaction
// that holds the partition's row, so a dead worker leaves nothing behind, not even the lock.
func (s *Service) Partition(ctx context.Context, args PartitionArgs) error {
	row := dbgen.PartitionAttemptParams{RunID: args.RunID, Step: args.Step, Partition: args.Partition}
	if starts, err := s.db.Shop(args.ShopID).PartitionAttempt(ctx, row); postgres.NoRows(err) {
		return nil
	} else if err != nil {
		return err
	} else if starts > maxStarts {
		return s.Fail(ctx, args.StepRef, errKeepsDying)
	}
	return s.db.InShop(ctx, args.ShopID, func(tx postgres.Tx) error {
		keys, err := tx.PartitionLock(ctx, dbgen.PartitionLockParams(row))
		if postgres.NoRows(err) {
			return nil
		} else if err != nil {
			return err
		}
		current, err := currentStep(ctx, tx, args.StepRef)
		if err != nil || current == nil {
			return err
		}
		if err := cmp.Or(tx.PlanOnce(ctx), tx.Redoable(ctx)); err != nil {
			return err
		}
		stale, err := block.ReadStale(ctx, tx.Queries, current.Days)
		if err != nil {
			return err
		}
		heads, err := current.rank(ctx, tx.Queries, stale, keys.FirstKey, keys.EndKey)
		if err != nil {
			return err
		}
		var result []byte
		for _, head := range heads {
			result = head.AppendTo(result)
		}
		if err := tx.PartitionFinish(ctx, dbgen.PartitionFinishParams{RunID: row.RunID, Step: row.Step, Partition: row.Partition, Result: result}); err != nil {
			return err
		}
		if _, err := tx.RankingLock(ctx); err != nil {
			return err
		}
		return s.enqueueMergeIfReady(ctx, tx, args.StepRef)
	})
}

// rank returns the unsorted heads of the plan's lists, over the keys from first to before end. On its way it packs their
// stale days again, and stores them.
func (p *plan) rank(ctx context.Context, q *dbgen.Queries, stale *block.Stale, first, end int32) ([]*engine.Head, error) {
	hidden, err := q.HiddenKeys(ctx, first, end)
	if err != nil {
		return nil, err
	}
	targets := p.targets()
	repack := func(ctx context.Context, q *dbgen.Queries, days calendar.Range, _ engine.Filter, visit func(*block.Chunk) error) error {
		return block.NewLoader(q, days, p.Products, stale).Repack(ctx, first, end, engine.Stretches(targets), visit)
	}
	pipeline := engine.Pipeline{Days: repack, Filter: engine.Between(first, end).Hiding(hidden), Score: engine.ByFormula(targets...)}
	return pipeline.Candidates(ctx, q, p.entries)
}

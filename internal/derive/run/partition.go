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
		if current.Only == nil {
			if err := cmp.Or(tx.PlanOnce(ctx), tx.Redoable(ctx)); err != nil {
				return err
			}
		}
		result, err := rank(ctx, tx.Queries, current.plan, keys.FirstKey, keys.EndKey)
		if err != nil {
			return err
		}
		if err := tx.PartitionFinish(ctx, dbgen.PartitionFinishParams{RunID: row.RunID, Step: row.Step, Partition: row.Partition, Result: result}); err != nil {
			return err
		}
		if current.Only != nil {
			// A rescoring step has only this one partition, so it is merged at once.
			return s.merge(ctx, tx, args.StepRef)
		}
		if _, err := tx.RankingLock(ctx); err != nil {
			return err
		}
		return s.enqueueMergeIfReady(ctx, tx, args.StepRef)
	})
}

// rank returns the stored heads of the plan's lists, over the keys from first to before end.
func rank(ctx context.Context, q *dbgen.Queries, p *plan, first, end int32) ([]byte, error) {
	hidden, err := q.HiddenKeys(ctx, first, end)
	if err != nil {
		return nil, err
	}
	var heads []*engine.Head
	if p.Only != nil {
		heads, err = p.rescore(ctx, q, hidden)
	} else {
		pipeline := engine.Pipeline{Days: p.packing(first, end), Filter: engine.Between(first, end).Hiding(hidden), Score: engine.ByFormula(p.targets()...)}
		heads, err = pipeline.Candidates(ctx, q, p.entries)
	}
	var result []byte
	for _, head := range heads {
		result = head.AppendTo(result)
	}
	return result, err
}

// packing reads the stored blocks for the keys from first to before end. It packs their stale days again, and stores
// them.
func (p *plan) packing(first, end int32) engine.Scan {
	return func(ctx context.Context, q *dbgen.Queries, days calendar.Range, _ engine.Filter, visit func(*block.Chunk) error) error {
		stale, err := block.ReadStale(ctx, q, days)
		if err != nil {
			return err
		}
		loader := block.NewLoader(q, days, p.Products, stale)
		stretches := engine.Stretches(p.targets())
		for b := first / block.Size; first < end && b*block.Size < end; b++ {
			// Of the partitions that share a block, the one with its first key stores it.
			chunk, err := loader.LoadSummed(ctx, b, stretches, b*block.Size >= first)
			if err != nil {
				return err
			}
			if err := visit(chunk); err != nil {
				return err
			}
		}
		return nil
	}
}

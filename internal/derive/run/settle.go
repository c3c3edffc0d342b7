package run

import (
	"context"
	"fmt"
	"time"

	"github.com/shelfrank/shelfrank/internal/shop"
)

const settlePoll = 10 * time.Millisecond

// Settle returns once every change made before the call is published, or with the error of the run that failed to
// publish it. Some worker must be working the service's queue.
func (s *Service) Settle(ctx context.Context, sh *shop.Shop) error {
	// A run that was under way before the call may have missed the latest changes. So its end is awaited, and the
	// result is that of the next run.
	for round := 0; ; round++ {
		runID, started, err := s.refresh(ctx, sh)
		if err != nil || runID == 0 {
			return err
		}
		r, err := s.await(ctx, sh, runID, !started)
		if err != nil {
			return err
		}
		if started || round > 0 {
			return r.Err()
		}
	}
}

// Finish returns a run that Rebuild gave, once it has ended.
func (s *Service) Finish(ctx context.Context, sh *shop.Shop, r *Run) (*Run, error) {
	return s.await(ctx, sh, r.ID, r.joined)
}

// await waits for a run to end. adopt is for a run that another process started, which may have died: its idle
// partitions are enqueued again at once, not after StallTime.
func (s *Service) await(ctx context.Context, sh *shop.Shop, runID int64, adopt bool) (*Run, error) {
	if adopt {
		if err := s.revive(ctx, sh, 0); err != nil {
			return nil, err
		}
	}
	poll, stall := time.NewTicker(settlePoll), time.NewTicker(StallTime/2)
	defer poll.Stop()
	defer stall.Stop()
	for {
		r, err := get(ctx, s.db.Shop(sh.ID), runID)
		if err != nil || r.State != Running {
			return r, err
		}
		if s.startWorker != nil {
			if err := s.startWorker(); err != nil {
				return nil, err
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-stall.C:
			if err := s.Revive(ctx, sh); err != nil {
				return nil, err
			}
		case <-poll.C:
		}
	}
}

// Err returns the cause of a failed run, else nil.
func (r *Run) Err() error {
	if r.State != Failed {
		return nil
	}
	return fmt.Errorf("ranking run %d failed, and the earlier lists stay: %s", r.ID, *r.Error)
}

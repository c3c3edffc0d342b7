package run

import (
	"cmp"
	"context"
	"strconv"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Long backlogs have a queue of their own, so that they hold up no shop's refresh.
const (
	RefreshQueue = "ranking"
	BacklogQueue = "ranking_backlog"
)

// MaxAttempts is how often a job is tried before its run fails.
const MaxAttempts = 6

// StepRef names a step of a run.
type StepRef struct {
	ShopID int32 `json:"shop_id"`
	RunID  int64 `json:"run_id"`
	Step   int32 `json:"step"`
}

// PartitionArgs ask for one partition of a step to be ranked.
type PartitionArgs struct {
	StepRef
	Partition int32 `json:"partition"`
}

// Kind implements river.JobArgs.
func (PartitionArgs) Kind() string { return "ranking_partition" }

// MergeArgs ask for a step to be published.
type MergeArgs struct{ StepRef }

// Kind implements river.JobArgs.
func (MergeArgs) Kind() string { return "ranking_merge" }

func (s *Service) enqueuePartitions(ctx context.Context, tx postgres.Tx, ref StepRef, p *plan, partitions []int32) error {
	if len(partitions) == 0 {
		return nil
	}
	batch := make([]river.InsertManyParams, len(partitions))
	for i, partition := range partitions {
		batch[i] = river.InsertManyParams{Args: PartitionArgs{ref, partition}, InsertOpts: s.insertOpts(ref, p.isBacklog())}
	}
	_, err := s.jobs.InsertManyTx(ctx, tx.Tx, batch)
	return err
}

// enqueueMergeIfReady enqueues the step's merge if no partition's row is unfinished. The caller must hold the ranking
// lock. Without it, the last two partitions could finish together and each see the other as unfinished.
func (s *Service) enqueueMergeIfReady(ctx context.Context, tx postgres.Tx, ref StepRef) error {
	if left, err := tx.PartitionsLeft(ctx, ref.RunID, ref.Step); err != nil || left > 0 {
		return err
	}
	_, err := s.jobs.InsertTx(ctx, tx.Tx, MergeArgs{ref}, s.insertOpts(ref, false))
	return err
}

func (s *Service) insertOpts(ref StepRef, backlog bool) *river.InsertOpts {
	queue := RefreshQueue
	if backlog {
		queue = BacklogQueue
	}
	return &river.InsertOpts{Queue: cmp.Or(s.queue, queue), MaxAttempts: MaxAttempts, Tags: []string{jobTag(ref.RunID)}}
}

// JobTag returns the tag by which River UI finds the run's jobs.
func (r *Run) JobTag() string { return jobTag(r.ID) }

func jobTag(runID int64) string { return "ranking-run-" + strconv.FormatInt(runID, 10) }

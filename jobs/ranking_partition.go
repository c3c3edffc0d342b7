package jobs

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/ranking/run"
)

type partitionWorker struct{ stepWorker[run.PartitionArgs] }

func (w *partitionWorker) Work(ctx context.Context, job *river.Job[run.PartitionArgs]) error {
	return w.attempt(ctx, job, job.Args.StepRef, func() error { return w.runs.Partition(ctx, job.Args) })
}

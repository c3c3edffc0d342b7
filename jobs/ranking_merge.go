package jobs

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/ranking/run"
)

type mergeWorker struct{ stepWorker[run.MergeArgs] }

func (w *mergeWorker) Work(ctx context.Context, job *river.Job[run.MergeArgs]) error {
	return w.attempt(ctx, job, job.Args.StepRef, func() error { return w.runs.Merge(ctx, job.Args.StepRef) })
}

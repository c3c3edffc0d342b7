package jobs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/ranking/run"
)

// stepWorker is what the jobs of a run's step have in common.
type stepWorker[T river.JobArgs] struct {
	river.WorkerDefaults[T]
	runs *run.Service
}

// Timeout can be long, since it is Revive and not River that finds a dead worker's partition.
func (*stepWorker[T]) Timeout(*river.Job[T]) time.Duration { return 10 * time.Minute }

// NextRetry doubles from a quarter of a second. River makes a job that is due within 5 seconds
// available itself; a later one would need a leader, which a command working alone does not have.
func (*stepWorker[T]) NextRetry(job *river.Job[T]) time.Time {
	return time.Now().Add(min(125*time.Millisecond<<job.Attempt, 4*time.Second))
}

// attempt does the work, and fails the run with the cause if this was the last try.
func (w *stepWorker[T]) attempt(ctx context.Context, job *river.Job[T], ref run.StepRef, work func() error) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v", panicked)
		}
		if err = unlessDeleted(err); err != nil && lastAttempt(job.JobRow) && !errors.Is(ctx.Err(), context.Canceled) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
			defer cancel()
			err = errors.Join(err, w.runs.Fail(ctx, ref, fmt.Errorf("%s: %w", job.Kind, err)))
		}
	}()
	return work()
}

package jobs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/platform/backoff"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// giveUpTimeout is the time to record a failure, whose cause may be that the job's own time ran out.
const giveUpTimeout = time.Minute

// task says how one kind of job is worked. The state of the work is in its domain's own rows, and a job only wakes a
// worker. So a duplicate job does no harm, and a periodic sweep enqueues again what a dead worker lost. Timeouts can be
// long, since they are not how a dead worker is found.
type task[T river.JobArgs] struct {
	river.WorkerDefaults[T]
	// work does the job. An error that says that the job's shop has been deleted counts as success.
	work func(context.Context, T) error
	// timeout is 0 for River's minute.
	timeout time.Duration
	// backoff has the waits between attempts. Past its end, River's own apply.
	backoff backoff.Schedule
	// giveUp, if set, is told the cause when the last attempt has failed.
	giveUp func(ctx context.Context, args T, cause error) error
}

func addTask[T river.JobArgs](s *Set, t task[T]) { river.AddWorker(s.workers, &t) }

func (t *task[T]) Timeout(*river.Job[T]) time.Duration { return t.timeout }

func (t *task[T]) NextRetry(job *river.Job[T]) time.Time {
	if wait, ok := t.backoff.After(int32(max(job.Attempt, 1)), 0); ok {
		return time.Now().Add(wait)
	}
	return time.Time{}
}

func (t *task[T]) Work(ctx context.Context, job *river.Job[T]) error {
	err := attempt(func() error { return t.work(ctx, job.Args) })
	_, snoozed := errors.AsType[*river.JobSnoozeError](err)
	if err == nil || snoozed || t.giveUp == nil || job.Attempt < job.MaxAttempts || errors.Is(ctx.Err(), context.Canceled) {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), giveUpTimeout)
	defer cancel()
	return errors.Join(err, t.giveUp(ctx, job.Args, fmt.Errorf("%s: %w", job.Kind, err)))
}

// attempt turns a panic into an error, and the deletion of the shop into success.
func attempt(work func() error) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
		}
	}()
	err = work()
	if f := fault.As(err); f != nil && f.Code == fault.NotFound && f.Field == "shop" {
		return nil
	}
	return err
}

package jobs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// A chore is a periodic job with no arguments. Its type T supplies its kind.
type choreWorker[T river.JobArgs] struct {
	river.WorkerDefaults[T]
	shops *shop.Service
	do    func(context.Context, *shop.Shop) error
}

// chore runs do for every shop at each interval, on a queue of its own so that no other work
// delays it. It is not retried: the next one will come.
func chore[T river.JobArgs](s *Set, interval time.Duration, do func(context.Context, *shop.Shop) error) {
	var args T
	river.AddWorker(s.workers, &choreWorker[T]{shops: s.shops, do: do})
	// One slot is spare, in case a slow round is still running.
	s.queues[args.Kind()] = river.QueueConfig{MaxWorkers: 2, FetchPollInterval: time.Second}
	s.every(interval, args, river.InsertOpts{Queue: args.Kind(), MaxAttempts: 1})
}

// Work goes on after a shop fails. The order is random, so that if time runs out, it is not
// always the same shops that miss their turn.
func (w *choreWorker[T]) Work(ctx context.Context, _ *river.Job[T]) error {
	shops, err := w.shops.List(ctx)
	if err != nil {
		return err
	}
	var errs []error
	for _, i := range rand.Perm(len(shops)) {
		if err := unlessDeleted(w.do(ctx, shops[i])); err != nil {
			errs = append(errs, fmt.Errorf("shop %s: %w", shops[i].Slug, err))
		}
		if ctx.Err() != nil {
			break
		}
	}
	return errors.Join(errs...)
}

func unlessDeleted(err error) error {
	if f := fault.As(err); f != nil && f.Code == fault.NotFound && f.Field == "shop" {
		return nil
	}
	return err
}

// lastAttempt reports whether River will give the job up if it fails now.
func lastAttempt(job *rivertype.JobRow) bool { return job.Attempt >= job.MaxAttempts }

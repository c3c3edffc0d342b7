package jobs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/shop"
)

// choreShops is how many shops a chore works on at once, so that one that is slow, or whose lock is
// held, does not hold up the others.
const choreShops = 4

// chorePoll is the longest that a chore waits if its notification is lost.
const chorePoll = 15 * time.Second

// periodically runs do at each interval, on a queue of its own so that no other work delays it. It
// is not retried: the next one will come. The type T has no fields, and supplies the job's kind.
func periodically[T river.JobArgs](s *Set, interval time.Duration, do func(context.Context) error) {
	var args T
	addTask(s, task[T]{work: func(ctx context.Context, _ T) error { return do(ctx) }})
	// One slot is spare, in case a slow round is still running.
	s.queues[args.Kind()] = river.QueueConfig{MaxWorkers: 2, FetchPollInterval: min(max(interval, serverPoll), chorePoll)}
	s.every(interval, args, river.InsertOpts{Queue: args.Kind(), MaxAttempts: 1})
}

// chore periodically runs do for the shops that are due, and goes on after one fails. The order is random,
// so that if time runs out, it is not always the same shops that miss their turn.
func chore[T river.JobArgs](s *Set, interval time.Duration, do func(context.Context, *shop.Shop) error) {
	periodically[T](s, interval, func(ctx context.Context) error {
		shops, err := s.shops.Due(ctx, s.now(), interval)
		if err != nil {
			return err
		}
		var group errgroup.Group
		group.SetLimit(choreShops)
		errs := make([]error, len(shops))
		for _, i := range rand.Perm(len(shops)) {
			if ctx.Err() != nil {
				break
			}
			group.Go(func() error {
				if err := attempt(func() error { return do(ctx, shops[i]) }); err != nil {
					errs[i] = fmt.Errorf("shop %s: %w", shops[i].Slug, err)
				}
				return nil
			})
		}
		return errors.Join(append(errs, group.Wait())...)
	})
}

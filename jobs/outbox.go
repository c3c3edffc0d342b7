package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/serve/outbox"
)

// deliveryWorkers mostly wait for receivers. They are more than one shop's webhooks can occupy.
const deliveryWorkers = 200

type (
	outboxSweep struct{}
	outboxPurge struct{}
)

func (outboxSweep) Kind() string { return "outbox_sweep" }
func (outboxPurge) Kind() string { return "outbox_purge" }

// AddOutbox adds the jobs that deliver events, find those that were dropped, and purge old ones.
func (s *Set) AddOutbox(events *outbox.Service) {
	addTask(s, task[outbox.DeliverArgs]{work: func(ctx context.Context, args outbox.DeliverArgs) error {
		wait, again, err := events.Deliver(ctx, args)
		if again && err == nil {
			// A snooze spends none of River's own attempts.
			return river.JobSnooze(wait)
		}
		return err
	}})
	s.queue(outbox.Queue, deliveryWorkers)
	chore[outboxSweep](s, 30*time.Second, events.Sweep)
	chore[outboxPurge](s, time.Hour, events.Purge)
}

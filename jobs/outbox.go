package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/outbox"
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
	river.AddWorker(s.workers, &deliverWorker{events: events})
	s.queue(outbox.Queue, deliveryWorkers)
	chore[outboxSweep](s, 30*time.Second, events.Sweep)
	chore[outboxPurge](s, time.Hour, events.Purge)
}

type deliverWorker struct {
	river.WorkerDefaults[outbox.DeliverArgs]
	events *outbox.Service
}

// Work snoozes until the next attempt, which spends none of River's own.
func (w *deliverWorker) Work(ctx context.Context, job *river.Job[outbox.DeliverArgs]) error {
	wait, again, err := w.events.Deliver(ctx, job.Args)
	if again && err == nil {
		return river.JobSnooze(wait)
	}
	return err
}

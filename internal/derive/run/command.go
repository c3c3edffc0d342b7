package run

import (
	"context"
	"strconv"
	"time"

	"github.com/shelfrank/shelfrank/internal/shop"
)

// commandQueuePrefix begins the name of each shop's own queue, which no server works.
const commandQueuePrefix = "ranking_shop_"

// ForCommand returns the service with all its jobs going to the shop's own queue, and that queue.
// A command that works just this queue neither waits behind other shops' jobs nor takes them.
// startWorker is called whenever a run is waited for. A small run is published with no jobs, and needs no worker.
func (s *Service) ForCommand(sh *shop.Shop, startWorker func() error) (own *Service, queue string) {
	own = new(*s)
	own.startWorker = startWorker
	own.queue = commandQueuePrefix + strconv.Itoa(int(sh.ID))
	return own, own.queue
}

// HandOver gives servers the jobs that a command leaves unworked on its queue.
func (s *Service) HandOver(ctx context.Context) error { return s.handOver(ctx, s.queue, 0) }

// AdoptAbandoned gives servers the jobs that have waited for StallTime on a command's queue, as happens when the
// command is killed.
func (s *Service) AdoptAbandoned(ctx context.Context) error {
	return s.handOver(ctx, commandQueuePrefix+"%", StallTime)
}

// handOver moves waiting jobs to the backlog queue. It is in plain SQL, since River has no call that moves a job and
// sqlc does not know its tables.
func (s *Service) handOver(ctx context.Context, queuePattern string, idle time.Duration) error {
	_, err := s.db.Pool().Exec(ctx, `UPDATE river_job SET queue = $1
		WHERE queue LIKE $2 AND state IN ('available', 'retryable', 'scheduled') AND created_at <= now() - $3::interval`,
		BacklogQueue, queuePattern, idle)
	return err
}

// Package run publishes lists. A run takes what is marked and publishes it in steps, newest first.
// Each step splits the products into partitions, ranks each in a job of its own, then merges their
// heads and publishes in one transaction.
//
// A shop has one run at a time. Its ranking lock orders planning, merging and failing, and every
// job checks that its step is still the current one, so any job may run twice or late.
package run

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Service starts runs and does their work.
type Service struct {
	// OnReordered, if set, is called in the transaction that ends a run, if the run changed the
	// order of some list.
	OnReordered func(ctx context.Context, tx postgres.Tx, sh *shop.Shop, runID int64, o Outcome) error
	// OnFailed, if set, is called in the transaction that fails a run.
	OnFailed func(ctx context.Context, tx postgres.Tx, sh *shop.Shop, r *Run) error

	db         *postgres.DB
	jobs       *river.Client[pgx.Tx]
	now        func() time.Time
	partitions int
	// queue, if set, takes all jobs in place of the usual queues.
	queue string
	ended *prometheus.CounterVec
}

// NewService returns the service. Partitions is 0 to choose their number from the size of a run.
func NewService(db *postgres.DB, jobs *river.Client[pgx.Tx], now func() time.Time, partitions int, metrics prometheus.Registerer) *Service {
	return &Service{db: db, jobs: jobs, now: now, partitions: partitions, ended: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_ranking_runs_total", Help: "Ranking runs that this process ended, by their state.",
	}, []string{"shop", "state"})}
}

// OnQueue returns the service with all its jobs going to one queue, for a process that works
// just that one.
func (s *Service) OnQueue(queue string) *Service {
	on := *s
	on.queue = queue
	return &on
}

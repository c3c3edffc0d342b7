// Package run publishes lists. A run takes what is marked and publishes it in steps, newest first.
// Each step splits the products into partitions, ranks each in a job of its own, then merges their
// heads and publishes in one transaction. A small run does all that in the transaction that plans it.
//
// A shop has one run at a time. Its ranking lock orders planning, merging and failing, and every
// job checks that its step is still the current one, so any job may run twice or late.
package run

import (
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Options are what the service needs.
type Options struct {
	DB          *postgres.DB
	Queue       *river.Client[pgx.Tx]
	OnPublished Announcer
	OnFailed    Announcer
	Now         func() time.Time
	// Partitions is 0 to choose their number from the size of a run.
	Partitions int
	Metrics    prometheus.Registerer
}

// Service starts runs and does their work.
type Service struct {
	db          *postgres.DB
	jobs        *river.Client[pgx.Tx]
	onPublished Announcer
	onFailed    Announcer
	now         func() time.Time
	partitions  int
	// queue, if set, takes all jobs in place of the usual queues.
	queue string
	// startWorker is set with queue, and makes sure that it is worked.
	startWorker func() error
	ended       *prometheus.CounterVec
}

// NewService returns the service.
func NewService(o Options) *Service {
	return &Service{
		db: o.DB, jobs: o.Queue, onPublished: o.OnPublished, onFailed: o.OnFailed, now: o.Now, partitions: o.Partitions,
		ended: promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_ranking_runs_total", Help: "Ranking runs that this process ended, by their state.",
		}, []string{"shop", "state"}),
	}
}

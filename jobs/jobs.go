// Package jobs holds the River workers, their queues and their schedule. A worker translates and
// delegates; the domain that enqueues a job declares its arguments.
package jobs

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// With River's default, a chain of three jobs spends most of a second waiting.
	fetchCooldown = 2 * time.Millisecond
	// A notification announces each new job. Polling finds only retries, and jobs whose notification was lost. Each
	// queue's poll is a transaction, so a server, which is idle most of its life, polls less often than a command.
	serverPoll  = time.Second
	commandPoll = 100 * time.Millisecond

	// River rescues a dead worker's job after this, or after the job's own timeout if that is longer.
	rescueAfter = 70 * time.Second
	// drainTime is how long running jobs have to finish at shutdown.
	drainTime = 20 * time.Second
)

// Client enqueues jobs, and works them if it is started.
type Client = river.Client[pgx.Tx]

// NewEnqueuer returns a client that only enqueues.
func NewEnqueuer(db *postgres.DB, log *slog.Logger) (*Client, error) {
	return river.NewClient(newDriver(db), &river.Config{FetchCooldown: fetchCooldown, Logger: log})
}

// Set collects workers, queues and periodic jobs.
type Set struct {
	shops    *shop.Service
	now      func() time.Time
	workers  *river.Workers
	queues   map[string]river.QueueConfig
	periodic []*river.PeriodicJob
}

// NewSet returns a set with no jobs.
func NewSet(shops *shop.Service, now func() time.Time) *Set {
	return &Set{shops: shops, now: now, workers: river.NewWorkers(), queues: map[string]river.QueueConfig{}}
}

// Client returns a client that works the set. Of all those on a database, one runs the schedule.
// A set with no schedule makes a client that never offers to.
func (s *Set) Client(db *postgres.DB, log *slog.Logger) (*Client, error) {
	poll := serverPoll
	if len(s.periodic) == 0 {
		poll = commandPoll
	}
	return river.NewClient(newDriver(db), &river.Config{
		Workers: s.workers, Queues: s.queues, PeriodicJobs: s.periodic, Logger: log, ErrorHandler: failureLog{log},
		LeaderElectionDisabled: len(s.periodic) == 0,
		FetchCooldown:          fetchCooldown,
		FetchPollInterval:      poll,
		RescueStuckJobsAfter:   rescueAfter,
		SoftStopTimeout:        drainTime,
		// Only a table's owner may reindex it, and the service's role owns nothing.
		ReindexerSchedule: river.NeverSchedule(),
	})
}

// queue has the set work a queue, with so many jobs at once.
func (s *Set) queue(name string, workers int) {
	s.queues[name] = river.QueueConfig{MaxWorkers: workers}
}

// every enqueues the job at each interval, and at the start, since River forgets what fell due
// in a downtime.
func (s *Set) every(interval time.Duration, args river.JobArgs, opts river.InsertOpts) {
	s.periodic = append(s.periodic, river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return args, &opts },
		&river.PeriodicJobOpts{RunOnStart: true}))
}

// inShop calls work with the job's shop.
func (s *Set) inShop(ctx context.Context, shopID int32, work func(*shop.Shop) error) error {
	sh, err := s.shops.ByID(ctx, shopID)
	if err != nil {
		return err
	}
	return work(sh)
}

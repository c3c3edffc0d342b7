// Package statistics tells where a member or a brand stands among the others.
//
// A run counts the ledger and stores every standing in one transaction, which also makes it the
// shop's version. So a version's figures never change, and they can be cached under it with
// nothing to invalidate.
package statistics

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/platform/cache"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// cacheTime is the length of the longest day, when the clocks go back, so an entry lasts until the next daily run.
const cacheTime = 25 * time.Hour

// Options are what the service needs.
type Options struct {
	DB *postgres.DB
	// Redis may be nil.
	Redis   redis.UniversalClient
	Queue   *river.Client[pgx.Tx]
	Now     func() time.Time
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// OnErase, if set, removes a member from the rejected messages in the erasure's transaction, and returns their number.
	OnErase func(ctx context.Context, tx postgres.Tx, memberID string) (int64, error)
}

// Service runs, serves and erases statistics.
type Service struct {
	db      *postgres.DB
	jobs    *river.Client[pgx.Tx]
	now     func() time.Time
	log     *slog.Logger
	onErase func(context.Context, postgres.Tx, string) (int64, error)
	cache   *cache.Cache[[]Standing]
	runs    *prometheus.CounterVec
}

// NewService returns the service.
func NewService(o Options) *Service {
	return &Service{
		db: o.DB, jobs: o.Queue, now: o.Now, log: o.Log, onErase: o.OnErase,
		cache: cache.New[[]Standing](cache.Options{Name: "statistics", TTL: cacheTime, Redis: o.Redis, Log: o.Log, Metrics: o.Metrics}),
		runs: promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_statistics_runs_total", Help: "Statistics runs, by the state that they ended in.",
		}, []string{"shop", "state"}),
	}
}

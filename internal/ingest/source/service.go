package source

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/platform/backoff"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/ratelimit"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Settings are the operator's choices.
type Settings struct {
	PollInterval time.Duration `env:"SOURCE_POLL_INTERVAL" envDefault:"1m"`
	// The last of RetryDelays is repeated for as long as the store fails.
	RetryDelays backoff.Schedule `env:"SOURCE_RETRY_DELAYS" envDefault:"2s,5s,15s,1m,2m,5m"`
}

// SweepInterval is how often to look for sources that are due.
func (s Settings) SweepInterval() time.Duration { return min(s.PollInterval/6, 10*time.Second) }

// Options are what the service is made of.
type Options struct {
	Settings   Settings
	Connectors map[Platform]Connector
	DB         *postgres.DB
	Queue      *river.Client[pgx.Tx]
	Shops      *shop.Service
	Orders     *order.Service
	PublicURL  string
	Now        func() time.Time
	Log        *slog.Logger
	Metrics    prometheus.Registerer
	// OnConnect runs in the transaction that connects a store, or gives it new credentials.
	OnConnect func(ctx context.Context, tx postgres.Tx, platform Platform, actor string) error

	// Bodies holds webhooks until their signatures are checked.
	Bodies *memory.Bodies
	// RateLimit is in webhooks a second from each client; 0 is off.
	RateLimit int64
	Proxies   ratelimit.Proxies
}

// Service connects stores, takes their webhooks, and has their connectors work.
type Service struct {
	Options
	receivers *memo.Cache[address, *receiver]
	gate      *ratelimit.Gate[address]
	limiter   *ratelimit.Limiter
	webhooks  *prometheus.CounterVec
}

// NewService returns the service.
func NewService(o Options) *Service {
	return &Service{
		Options: o, receivers: memo.New[address, *receiver](memo.Brief, 10_000, nil),
		gate: ratelimit.NewGate[address](o.Now), limiter: ratelimit.New(o.RateLimit, nil, o.Now),
		webhooks: promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_source_webhooks_total", Help: "Stores' webhooks, by whether they were accepted, ignored, wrongly signed or crowded out.",
		}, []string{"shop", "platform", "result"}),
	}
}

// Queue is River's queue for sources' work.
const Queue = "sources"

// WorkArgs asks for a turn at a source. What there is to do is in the source's rows.
type WorkArgs struct {
	ShopID   int32 `json:"shopId"`
	SourceID int64 `json:"sourceId"`
}

// Kind implements river.JobArgs.
func (WorkArgs) Kind() string { return "source_work" }

// InsertOpts gives the job one attempt, since the source keeps its own count of failures.
func (WorkArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: Queue, MaxAttempts: 1} }

func (s *Service) enqueue(ctx context.Context, tx postgres.Tx, sh *shop.Shop, id int64) error {
	_, err := s.Queue.InsertTx(ctx, tx.Tx, WorkArgs{sh.ID, id}, nil)
	return err
}

// Sweep enqueues a turn for each of the shop's sources that has work and no worker.
func (s *Service) Sweep(ctx context.Context, sh *shop.Shop) error {
	due, err := s.DB.Shop(sh.ID).SourcesDue(ctx, s.Now())
	for _, id := range due {
		if _, err := s.Queue.Insert(ctx, WorkArgs{sh.ID, id}, nil); err != nil {
			return err
		}
	}
	return err
}

// EraseMember takes a member's ID out of the orders that connectors keep.
func EraseMember(ctx context.Context, q *dbgen.Queries, memberID string) error {
	return q.SourceMemberErase(ctx, memberID)
}

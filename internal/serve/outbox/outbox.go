// Package outbox tells a shop's webhooks of changes, at least once each.
//
// An event's row is the truth about its delivery. A River job only wakes a worker for a webhook,
// and the worker claims whichever of its events is due. So a job too many does no harm, and
// Sweep replaces one that is lost.
package outbox

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/platform/backoff"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/webhook"
)

// Queue is River's queue for deliveries. It is theirs alone, so receivers cannot delay other work.
const Queue = "webhooks"

// Settings are the operator's choices.
type Settings struct {
	RetryDelays backoff.Schedule `env:"OUTBOX_RETRY_DELAYS" envDefault:"5s,5m,30m,2h,5h,10h,10h"`
	Allowed     webhook.Allowed  `env:"WEBHOOK_ALLOW_CIDRS"`
}

// Service manages webhooks, and writes, delivers and reviews their events.
type Service struct {
	db       *postgres.DB
	jobs     *river.Client[pgx.Tx]
	log      *slog.Logger
	schedule backoff.Schedule
	sender   *webhook.Sender
	attempts *prometheus.CounterVec
}

// NewService returns the service.
func NewService(db *postgres.DB, jobs *river.Client[pgx.Tx], log *slog.Logger, metrics prometheus.Registerer, settings Settings) *Service {
	return &Service{
		db: db, jobs: jobs, log: log, schedule: settings.RetryDelays,
		sender: webhook.NewSender(settings.Allowed),
		attempts: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_webhook_attempts_total", Help: "Attempts at deliveries, by the state that they led to.",
		}, []string{"state"}),
	}
}

// DeliverArgs wake a worker for a webhook.
type DeliverArgs struct {
	ShopID    int32 `json:"shopId"`
	WebhookID int64 `json:"webhookId"`
}

// Kind implements river.JobArgs.
func (DeliverArgs) Kind() string { return "outbox_deliver" }

// InsertOpts implements river.JobArgsWithInsertOpts. River retries only faults of our own, such
// as a lost database.
func (DeliverArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: Queue, MaxAttempts: 3}
}

// wake enqueues a job for each of the webhooks.
func (s *Service) wake(ctx context.Context, tx postgres.Tx, shopID int32, webhookIDs ...int64) error {
	if len(webhookIDs) == 0 {
		return nil
	}
	jobs := make([]river.InsertManyParams, len(webhookIDs))
	for i, id := range webhookIDs {
		jobs[i].Args = DeliverArgs{ShopID: shopID, WebhookID: id}
	}
	_, err := s.jobs.InsertManyTx(ctx, tx.Tx, jobs)
	return err
}

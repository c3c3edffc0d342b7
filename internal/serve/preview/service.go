// Package preview keeps products' images: the private original, the marked preview that follows
// it, and the retries in between, which always end.
//
//	queued ─► running ─► done ──(the mark changes)──► queued
//	  ▲          ├─► failed ──(an admin retries)────► queued
//	  └─ sweep ◄─┴─► retry
//
// River only carries each attempt to a worker. The count of retries lives in the image's row.
package preview

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// Settings are read from the environment, each named by its tag after SHELFRANK_IMAGE_.
type Settings struct {
	SweepInterval time.Duration `env:"SWEEP_INTERVAL" envDefault:"10m"`
	SweepBatch    int32         `env:"SWEEP_BATCH" envDefault:"20"`
	StuckAfter    time.Duration `env:"STUCK_AFTER" envDefault:"30m"`
	MaxRetries    int32         `env:"MAX_RETRIES" envDefault:"3"`
	Workers       int           `env:"WORKERS" envDefault:"2"`
}

// Check names the first setting that is out of range.
func (s Settings) Check() error {
	switch {
	case s.SweepInterval <= 0:
		return errors.New("SHELFRANK_IMAGE_SWEEP_INTERVAL must be above 0, such as 10m")
	case s.SweepBatch < 1:
		return errors.New("SHELFRANK_IMAGE_SWEEP_BATCH must be 1 or more")
	case s.StuckAfter <= 0:
		return errors.New("SHELFRANK_IMAGE_STUCK_AFTER must be above 0, such as 30m")
	case s.MaxRetries < 0:
		return errors.New("SHELFRANK_IMAGE_MAX_RETRIES must be 0 or more")
	case s.Workers < 1 || s.Workers > 1024:
		return errors.New("SHELFRANK_IMAGE_WORKERS must be from 1 to 1024")
	}
	return nil
}

// Options are what the service works with.
type Options struct {
	Settings
	DB *postgres.DB
	// Blobs may be nil in a process that neither serves nor works images.
	Blobs  *blobstore.Store
	Queue  *river.Client[pgx.Tx]
	Outbox *outbox.Service
	// Memory is the budget that pictures are decoded in.
	Memory *memory.Budget
	// PublicURL is the base of preview URLs, with no closing slash.
	PublicURL string
	Log       *slog.Logger
	Metrics   prometheus.Registerer
}

// Service stores images and makes and serves their previews.
type Service struct {
	settings  Settings
	db        *postgres.DB
	blobs     *blobstore.Store
	queue     *river.Client[pgx.Tx]
	outbox    *outbox.Service
	publicURL string
	log       *slog.Logger
	memory    *memory.Budget
	attempts  *prometheus.CounterVec
}

// NewService returns the service.
func NewService(o Options) *Service {
	return &Service{
		settings: o.Settings, db: o.DB, blobs: o.Blobs, queue: o.Queue, outbox: o.Outbox,
		publicURL: o.PublicURL, log: o.Log, memory: o.Memory,
		attempts: promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_preview_attempts_total", Help: "Attempts to make a preview, by outcome: completed, refused or failed.",
		}, []string{"outcome"}),
	}
}

// record adds a change to the audit log, unless it has no actor.
func record(ctx context.Context, tx postgres.Tx, change audit.Change) error {
	if change.Actor == "" {
		return nil
	}
	return audit.Record(ctx, tx, change)
}

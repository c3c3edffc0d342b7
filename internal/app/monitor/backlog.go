package monitor

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// scrapeTimeout leaves room within the ten seconds that Prometheus waits by default.
const scrapeTimeout = 8 * time.Second

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}

func gauge(desc *prometheus.Desc, value float64, labels ...string) prometheus.Metric {
	return prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
}

func upGauge(desc *prometheus.Desc, err error) prometheus.Metric {
	if err != nil {
		return gauge(desc, 0)
	}
	return gauge(desc, 1)
}

var (
	backlogUp     = describe("shelfrank_backlog_up", "1 if this scrape could read the backlog from PostgreSQL.")
	unpublished   = describe("shelfrank_unpublished_change_age_seconds", "Age of the oldest change that published lists do not show yet; 0 if none.", "shop")
	listsDue      = describe("shelfrank_lists_due", "Lists that a run has yet to publish.", "shop")
	lastRunFailed = describe("shelfrank_ranking_last_run_failed", "1 if the newest ranking run that ended has failed.", "shop")
	outboxEvents  = describe("shelfrank_outbox_events", "Webhook events that are waiting for delivery, or under review.", "shop", "state")
	images        = describe("shelfrank_images", "Product images that are processing, or have failed.", "shop", "state")
	queueJobs     = describe("shelfrank_queue_jobs", "Unfinished jobs, by queue and state.", "queue", "state")
	queueWait     = describe("shelfrank_queue_wait_seconds", "How long the queue's oldest available job has waited.", "queue")
)

// Backlog reports the work that waits in the database. Every instance reports the same.
type Backlog struct {
	DB  *postgres.DB
	Log *slog.Logger
}

// Describe implements prometheus.Collector.
func (Backlog) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{backlogUp, unpublished, listsDue, lastRunFailed, outboxEvents, images, queueJobs, queueWait, sourceQuiet, sourceFailures, sourceItems} {
		out <- desc
	}
}

// Collect implements prometheus.Collector. A failure leaves the process's other metrics standing,
// since they are most needed then.
func (b Backlog) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	err := b.queues(ctx, out)
	if err == nil {
		err = b.shops(ctx, out)
	}
	if err != nil {
		b.Log.Warn("the backlog could not be read for /metrics", "error", err)
	}
	out <- upGauge(backlogUp, err)
}

// shops asks for each shop in turn, as row-level security lets no query see two.
func (b Backlog) shops(ctx context.Context, out chan<- prometheus.Metric) error {
	shops, err := b.DB.Global().ShopList(ctx)
	if err != nil {
		return err
	}
	for _, sh := range shops {
		var row dbgen.ShopBacklogRow
		row, err = b.DB.Shop(sh.ID).ShopBacklog(ctx)
		if err != nil {
			return err
		}
		out <- gauge(unpublished, row.UnpublishedSeconds, sh.Slug)
		out <- gauge(listsDue, row.ListsDue, sh.Slug)
		out <- gauge(lastRunFailed, row.LastRunFailed, sh.Slug)
		out <- gauge(outboxEvents, row.EventsWaiting, sh.Slug, "waiting")
		out <- gauge(outboxEvents, row.EventsUnderReview, sh.Slug, "review_required")
		out <- gauge(images, row.ImagesProcessing, sh.Slug, "processing")
		out <- gauge(images, row.ImagesFailed, sh.Slug, "failed")
		if err := b.sources(ctx, out, sh); err != nil {
			return err
		}
	}
	return nil
}

// queueDepths is not sqlc's, which does not know River's tables. A queue that workers serve is
// reported even when empty, and commands' queues, one for each shop, are reported as one.
const queueDepths = `
	SELECT regexp_replace(coalesce(j.queue, q.name), '_\d+$', ''),
	       count(*) FILTER (WHERE j.state = 'available')::float8,
	       count(*) FILTER (WHERE j.state = 'running')::float8,
	       count(*) FILTER (WHERE j.state IN ('scheduled', 'retryable'))::float8,
	       greatest(extract(epoch FROM now() - min(j.scheduled_at) FILTER (WHERE j.state = 'available')), 0)::float8
	FROM (SELECT queue, state, scheduled_at FROM river_job WHERE state IN ('available', 'running', 'scheduled', 'retryable')) j
	FULL JOIN river_queue q ON q.name = j.queue
	GROUP BY 1`

func (b Backlog) queues(ctx context.Context, out chan<- prometheus.Metric) error {
	rows, err := b.DB.Pool().Query(ctx, queueDepths)
	if err != nil {
		return err
	}
	var queue string
	var available, running, scheduled, wait float64
	_, err = pgx.ForEachRow(rows, []any{&queue, &available, &running, &scheduled, &wait}, func() error {
		out <- gauge(queueJobs, available, queue, "available")
		out <- gauge(queueJobs, running, queue, "running")
		out <- gauge(queueJobs, scheduled, queue, "scheduled")
		out <- gauge(queueWait, wait, queue)
		return nil
	})
	return err
}

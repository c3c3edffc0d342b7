package app

import (
	"github.com/shelfrank/shelfrank/internal/derive/board"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/run"
	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/kafka"
	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/ingest/tracking"
	"github.com/shelfrank/shelfrank/internal/ingest/upload"
	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/serve/insight"
	"github.com/shelfrank/shelfrank/internal/serve/insight/check"
	"github.com/shelfrank/shelfrank/internal/serve/insight/experiment"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
	"github.com/shelfrank/shelfrank/internal/serve/together"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
	"github.com/shelfrank/shelfrank/internal/shop/retry"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/jobs"
)

// buildServices builds each service from the stores and from the services above it.
func (a *App) buildServices(blobs *blobstore.Store) (err error) {
	a.Queue, err = jobs.NewEnqueuer(a.DB, a.riverLog())
	if err != nil {
		return err
	}
	a.Shops = shop.NewService(a.DB, formula.Furnish)
	a.Audit = audit.NewLog(a.DB)
	a.Retries = retry.NewHistory(a.DB)
	a.Outbox = outbox.NewService(a.DB, a.Queue, a.Log, a.Metrics, a.Settings.Outbox)

	// The ways in.
	a.Catalog = catalog.NewService(a.DB)
	a.Activity = activity.NewService(a.DB, a.Now, a.Metrics)
	a.Tracking = tracking.NewService(a.DB, a.Now, a.Metrics)
	a.Orders = order.NewService(a.DB, a.Now, a.Metrics)
	a.Imports = importer.NewService(a.DB, a.Now)
	a.Uploads = &upload.Service{DB: a.DB, Blobs: blobs, Queue: a.Queue, Imports: a.Imports, Memory: a.workMemory, Publish: a.AfterImport, Now: a.Now, Log: a.Log}
	a.Stores = a.sources()
	a.Rejections = kafka.NewRejections(a.DB, a.Now)
	a.kafka, err = a.kafkaSource()
	if err != nil {
		return err
	}

	// What is derived from them.
	a.Runs = run.NewService(run.Options{
		DB: a.DB, Queue: a.Queue, Now: a.Now, Partitions: a.Settings.Partitions, Metrics: a.Metrics,
		OnPublished: a.Outbox.Emitter(outbox.RankingsPublished), OnFailed: a.Outbox.Emitter(outbox.RankingRunFailed),
	})
	a.Formulas = formula.NewService(a.DB, a.Now, a.Runs.RefreshIn)
	boards := board.New(a.DB, a.Redis, a.Log, a.Metrics)
	a.closers = append(a.closers, boards.Close)
	a.Stats = statistics.NewService(statistics.Options{
		DB: a.DB, Redis: a.Redis, Queue: a.Queue, Now: a.Now, Log: a.Log, Metrics: a.Metrics, OnErase: eraseElsewhere,
	})
	a.Images = preview.NewService(preview.Options{
		Settings: a.Settings.Images, DB: a.DB, Blobs: blobs, Queue: a.Queue, Outbox: a.Outbox, Memory: a.workMemory,
		PublicURL: a.PublicURL(), Log: a.Log, Metrics: a.Metrics,
	})

	// The ways out.
	a.Rankings = ranking.NewService(a.DB, a.Formulas, boards, a.Now)
	a.Experiments = experiment.NewService(a.DB, a.Rankings.Budget())
	a.Pairings = together.NewService(a.DB, a.Catalog, a.Rankings, a.Now)
	a.Shelving = shelf.NewService(a.DB, a.Catalog, a.Formulas, a.Rankings, a.Pairings, a.Now)
	a.Insight = insight.NewService(a.Rankings)
	a.Checks = check.NewService(check.Options{DB: a.DB, Formulas: a.Formulas, Rankings: a.Rankings, Backtests: a.Insight, Now: a.Now})
	return nil
}

// kafkaSource returns nil if there is nothing to consume. Commands consume nothing, so they need no
// access to the certificates.
func (a *App) kafkaSource() (*kafka.Subscriber, error) {
	settings := a.Settings.Kafka
	if a.listener == nil {
		return nil, nil
	}
	if len(settings.Brokers) == 0 {
		if len(settings.Topics) > 0 {
			a.Log.Warn("SHELFRANK_KAFKA_TOPICS is set, but without SHELFRANK_KAFKA_BROKERS nothing is consumed")
		}
		return nil, nil
	}
	return kafka.NewSubscriber(kafka.Options{
		Settings: settings, Shops: a.Shops, Activity: a.Activity, Rejections: a.Rejections, Log: a.Log, Metrics: a.Metrics,
	})
}

// jobs returns everything that a serving worker works.
func (a *App) jobs() *jobs.Set {
	set := jobs.NewSet(a.Shops, a.Now)
	set.AddRest()
	set.AddLeases(a.DB)
	set.AddActivity(a.Activity)
	set.AddTracking(a.Tracking)
	set.AddUploads(a.Uploads)
	set.AddSources(a.Stores, a.Stats.AfterImport)
	set.AddRejections(a.Rejections)
	set.AddRankings(a.Runs, a.Rankings, a.Settings.RefreshInterval)
	set.AddStatistics(a.Stats)
	set.AddImages(a.Images, a.Settings.Images)
	set.AddOutbox(a.Outbox)
	return set
}

// Package app wires the services together, once, for the commands and for tests alike.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/graph"
	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/catalog"
	"github.com/shelfrank/shelfrank/internal/importer"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/ranking/formula"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/jobs"
)

// Options are what the caller supplies besides settings.
type Options struct {
	Log *slog.Logger
	// Listener is set for an app that will serve. Only such an app uses Redis.
	Listener net.Listener
	// Now is the clock; nil is the real one.
	Now func() time.Time
	// Tracer, if set, sees every SQL statement.
	Tracer pgx.QueryTracer
}

// App is one process's services.
type App struct {
	// Resolver holds the services, and the clock.
	graph.Resolver

	Settings Settings
	Log      *slog.Logger
	Metrics  *prometheus.Registry
	DB       *postgres.DB
	// Redis is nil if there is none.
	Redis redis.UniversalClient
	// Queue enqueues jobs.
	Queue *jobs.Client
	// Imports is for commands alone: the API takes no files.
	Imports *importer.Service

	listener net.Listener
	// sources run beside a worker's jobs until their context ends.
	sources []func(context.Context) error
	closers []func() error
}

// Open connects to the stores, starting private ones where no URL is set, and wires the services.
func Open(ctx context.Context, settings Settings, o Options) (*App, error) {
	a := &App{Settings: settings, Log: o.Log, Metrics: prometheus.NewRegistry(), listener: o.Listener}
	if a.Now = o.Now; a.Now == nil {
		a.Now = time.Now
	}
	if err := a.open(ctx, o); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) open(ctx context.Context, o Options) (err error) {
	if err := a.openPostgres(ctx, o.Tracer); err != nil {
		return err
	}
	if a.listener != nil {
		if err := a.openRedis(ctx); err != nil {
			return err
		}
	}
	if a.Queue, err = jobs.NewEnqueuer(a.DB, a.riverLog()); err != nil {
		return err
	}
	a.Shops = shop.NewService(a.DB, formula.Furnish)
	a.Catalog = catalog.NewService(a.DB)
	a.Activity = activity.NewService(a.DB, a.Now, a.Metrics)
	a.openRankings()
	a.Imports = importer.NewService(a.DB, a.Now)
	a.openStatistics()
	if err := a.openSources(); err != nil {
		return err
	}
	a.openOutbox()
	if err := a.openImages(ctx); err != nil {
		return err
	}
	return nil
}

// jobs returns everything that a serving worker works.
func (a *App) jobs() *jobs.Set {
	set := jobs.NewSet(a.Shops)
	set.AddActivity(a.Activity)
	set.AddRankings(a.Runs, a.Rankings, a.Settings.RefreshInterval)
	set.AddStatistics(a.Standings)
	set.AddRejections(a.Rejections)
	set.AddOutbox(a.Outbox)
	set.AddImages(a.Images, a.Settings.Images)
	return set
}

// DeleteShop removes a shop and all that it owns.
func (a *App) DeleteShop(ctx context.Context, sh *shop.Shop) error {
	return a.Shops.Delete(ctx, sh, func(tx postgres.Tx) error { return a.Images.Forget(ctx, tx, sh) })
}

// Close gives up what Open took, in reverse.
func (a *App) Close() error {
	var errs []error
	for _, closer := range slices.Backward(a.closers) {
		errs = append(errs, closer())
	}
	a.closers = nil
	return errors.Join(errs...)
}

// Package app wires the services together, once, for the commands and for tests alike.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/graph"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/kafka"
	"github.com/shelfrank/shelfrank/internal/platform/https"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/jobs"
)

// Options are what the caller supplies besides settings.
type Options struct {
	Log *slog.Logger
	// Listener is set for an app that will serve. Only such an app uses Redis.
	Listener net.Listener
	// PlainListener is set too if it will serve a domain.
	PlainListener net.Listener
	// Now is the clock; nil is the real one.
	Now func() time.Time
	// DB, if set, is the database of the settings, which the caller has opened and will close.
	DB *postgres.DB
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
	// Imports stores a file during the call, as the command line needs. The API goes through Uploads, which queues a
	// job.
	Imports *importer.Service

	listener, plainListener net.Listener
	// keeper is nil unless the app serves a domain.
	keeper *https.Keeper
	// workMemory is shared by pictures and large requests, and bodies by webhooks and storefronts.
	workMemory *memory.Budget
	bodies     *memory.Bodies
	// kafka is nil unless the app consumes topics.
	kafka *kafka.Subscriber
	// closers undo what Open did, last first.
	closers []func() error
}

// Open connects to the stores, starting private ones where no URL is set, and wires the services.
func Open(ctx context.Context, settings Settings, o Options) (*App, error) {
	a := newApp(settings, o)
	blobs, err := a.openStores(ctx)
	if err == nil {
		err = a.buildServices(blobs)
	}
	if err == nil {
		err = a.openKeeper()
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// Wire only wires the services, on o.DB. It starts and changes nothing.
func Wire(settings Settings, o Options) (*App, error) {
	a := newApp(settings, o)
	return a, a.buildServices(nil)
}

func newApp(settings Settings, o Options) *App {
	a := &App{Settings: settings, Log: o.Log, DB: o.DB, Metrics: prometheus.NewRegistry(), listener: o.Listener, plainListener: o.PlainListener}
	a.ConfiguredURL = strings.TrimRight(settings.PublicURL, "/")
	a.Now = o.Now
	if a.Now == nil {
		a.Now = time.Now
	}
	a.workMemory = memory.NewBudget(settings.Memory.Work())
	a.bodies = memory.NewBodies(memory.BodiesBytes)
	return a
}

// DeleteShop removes a shop and all that it owns.
func (a *App) DeleteShop(ctx context.Context, sh *shop.Shop) error {
	return a.Shops.Delete(ctx, sh, func(tx postgres.Tx) error { return a.Images.Forget(ctx, tx, sh) })
}

// Close releases what Open acquired, in reverse order.
func (a *App) Close() error {
	var errs []error
	for _, closer := range slices.Backward(a.closers) {
		errs = append(errs, closer())
	}
	a.closers = nil
	return errors.Join(errs...)
}

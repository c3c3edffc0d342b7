package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// Part is what a process serves.
type Part string

// The parts. A worker still answers on the operator's routes.
const (
	Everything Part = ""
	API        Part = "api"
	Worker     Part = "worker"
)

// drainTime is how long requests have to finish at shutdown.
const drainTime = 20 * time.Second

// PublicURL returns the address at which clients reach the service, with no closing slash.
func (a *App) PublicURL() string {
	address := a.Settings.Listen
	if a.listener != nil {
		address = a.listener.Addr().String()
	}
	return strings.TrimRight(cmp.Or(a.Settings.PublicURL, "http://"+address), "/")
}

// Serve answers requests and works jobs until ctx ends, then lets those under way finish.
func (a *App) Serve(ctx context.Context, part Part) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	routes, err := a.routes(ctx, part)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	if part != API {
		group.Go(func() error { return a.work(ctx) })
		for _, source := range a.sources {
			group.Go(func() error { return source(ctx) })
		}
	}
	server := &http.Server{
		Handler: routes, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	group.Go(func() error {
		if err := server.Serve(a.listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
		defer cancel()
		return server.Shutdown(ctx)
	})
	return group.Wait()
}

func (a *App) work(ctx context.Context) error {
	client, err := a.jobs().Client(a.DB, a.riverLog())
	if err != nil {
		return err
	}
	if err := client.Start(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	<-ctx.Done()
	return client.Stop(context.WithoutCancel(ctx))
}

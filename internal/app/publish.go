package app

import (
	"context"
	"errors"
	"sync"

	"github.com/shelfrank/shelfrank/internal/derive/run"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/jobs"
)

// AfterImport brings a shop's lists and statistics up to date, with or without a server. Neither
// reads the other, so they are worked side by side.
func (a *App) AfterImport(ctx context.Context, sh *shop.Shop) error {
	counted := make(chan error, 1)
	go func() { counted <- a.Stats.AfterImport(ctx, sh) }()
	return errors.Join(a.WorkOff(ctx, sh), <-counted)
}

// WorkOff publishes all of a shop's pending changes, whether or not a server is running.
func (a *App) WorkOff(ctx context.Context, sh *shop.Shop) error {
	// With no server, nobody else would finish the file of an import that was killed.
	if err := a.Imports.Finish(ctx, sh); err != nil {
		return err
	}
	return a.withOwnWorker(ctx, sh, func(runs *run.Service) error { return runs.Settle(ctx, sh) })
}

// Rebuild publishes the lists of the dates again, with or without a server.
func (a *App) Rebuild(ctx context.Context, sh *shop.Shop, actor string, dates calendar.Range) (done *run.Run, err error) {
	err = a.withOwnWorker(ctx, sh, func(runs *run.Service) error {
		started, err := runs.Rebuild(ctx, sh, actor, dates)
		if err != nil {
			return err
		}
		done, err = runs.Finish(ctx, sh, started)
		if err != nil {
			return err
		}
		return done.Err()
	})
	return done, err
}

// withOwnWorker works the shop's ranking jobs in this process while do runs. If do is interrupted, the unfinished jobs
// move to the servers' queue.
func (a *App) withOwnWorker(ctx context.Context, sh *shop.Shop, do func(*run.Service) error) error {
	// The worker is stopped below, in order, and not by the signal that ends ctx.
	ctx = context.WithoutCancel(ctx)
	var client *jobs.Client
	start := sync.OnceValue(func() error { return client.Start(ctx) })
	runs, queue := a.Runs.ForCommand(sh, start)
	set := jobs.NewSet(a.Shops, a.Now)
	set.AddRuns(runs, queue)
	client, err := set.Client(a.DB, a.riverLog())
	if err != nil {
		return err
	}
	// Stop and StopAndCancel do nothing to a client that was never started.
	stop := client.Stop
	err = do(runs)
	if err != nil {
		stop = client.StopAndCancel
	}
	return errors.Join(err, stop(ctx), runs.HandOver(ctx))
}

package app

import (
	"context"
	"errors"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/ranking"
	"github.com/shelfrank/shelfrank/internal/ranking/board"
	"github.com/shelfrank/shelfrank/internal/ranking/formula"
	"github.com/shelfrank/shelfrank/internal/ranking/run"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/jobs"
)

func (a *App) openRankings() {
	boards := board.New(a.DB, a.Redis, a.Log, a.Metrics)
	a.closers = append(a.closers, boards.Close)
	a.Runs = run.NewService(a.DB, a.Queue, a.Now, a.Settings.Partitions, a.Metrics)
	a.Formulas = formula.NewService(a.DB, a.Runs.RefreshIn)
	a.Rankings = ranking.NewService(a.DB, a.Formulas, boards, a.Now)
}

// WorkOff publishes everything that is marked in a shop, with or without a server.
func (a *App) WorkOff(ctx context.Context, sh *shop.Shop) error {
	return a.withOwnWorker(ctx, sh, func(runs *run.Service) error { return runs.Settle(ctx, sh) })
}

// Rebuild publishes the lists of the dates again, with or without a server.
func (a *App) Rebuild(ctx context.Context, sh *shop.Shop, actor string, dates calendar.Range) (done *run.Run, err error) {
	err = a.withOwnWorker(ctx, sh, func(runs *run.Service) error {
		started, err := runs.Rebuild(ctx, sh, actor, dates)
		if err != nil {
			return err
		}
		if done, err = runs.Finish(ctx, sh, started); err != nil {
			return err
		}
		return done.Err()
	})
	return done, err
}

// withOwnWorker works a queue that holds only this shop's ranking jobs, so that a command neither
// waits behind other shops' jobs nor takes them. If it dies, a server revives its run.
func (a *App) withOwnWorker(ctx context.Context, sh *shop.Shop, do func(*run.Service) error) error {
	queue := "ranking_shop_" + strconv.Itoa(int(sh.ID))
	runs, set := a.Runs.OnQueue(queue), jobs.NewSet(a.Shops)
	set.AddRuns(runs, queue)
	client, err := set.Client(a.DB, a.riverLog())
	if err != nil {
		return err
	}
	if err := client.Start(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	if err = do(runs); err != nil {
		return errors.Join(err, client.StopAndCancel(context.WithoutCancel(ctx)))
	}
	return client.Stop(context.WithoutCancel(ctx))
}

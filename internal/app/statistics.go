package app

import (
	"context"
	"errors"

	"github.com/shelfrank/shelfrank/internal/kafka"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/statistics"
)

func (a *App) openStatistics() {
	a.Standings = statistics.NewService(statistics.Options{
		DB: a.DB, Redis: a.Redis, Queue: a.Queue, Now: a.Now, Log: a.Log, Metrics: a.Metrics, OnErase: kafka.EraseMember,
	})
}

// AfterImport brings a shop's lists and statistics up to date, with or without a server. Neither
// reads the other, so they are worked side by side.
func (a *App) AfterImport(ctx context.Context, sh *shop.Shop) error {
	counted := make(chan error, 1)
	go func() { counted <- a.Standings.AfterImport(ctx, sh) }()
	return errors.Join(a.WorkOff(ctx, sh), <-counted)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const idleTime = time.Minute

func idle(ctx context.Context, l *lab) error {
	return errors.Join(idleInstallation(ctx, l), l.stopProcesses(), idleShopsBeside(ctx, l))
}

// idleInstallation measures a server with no shops for a minute: its own processor time and its connections', and its transactions.
func idleInstallation(ctx context.Context, l *lab) error {
	environ, _, err := l.database(ctx, "empty")
	if err != nil {
		return err
	}
	server, err := l.listen(ctx, "SHELFRANK_LISTEN", append(environ, "SHELFRANK_REFRESH_INTERVAL=1m"), l.binary, "serve")
	if err != nil {
		return err
	}
	var busy [2]time.Duration
	var transactions [2]float64
	// PostgreSQL reports a connection's counts up to ten seconds late.
	for i, wait := range []time.Duration{15 * time.Second, idleTime} {
		time.Sleep(wait)
		var backends []int
		err := l.postgresAdmin.QueryRow(ctx, `SELECT xact_commit + xact_rollback, ARRAY(SELECT pid FROM pg_stat_activity WHERE datname = 'empty')
			FROM pg_stat_database WHERE datname = 'empty'`).Scan(&transactions[i], &backends)
		if err != nil {
			return err
		}
		for _, pid := range append(backends, server.cmd.Process.Pid) {
			busy[i] += processorTime(pid)
		}
	}
	rate, share := (transactions[1]-transactions[0])/idleTime.Seconds(), 100*ratio(busy[1]-busy[0], idleTime)
	report("transactions of an empty installation", fmt.Sprintf("%.0f/s", rate), "target at most 20: "+verdict(rate <= 20))
	report("of a core, with its connections to PostgreSQL", fmt.Sprintf("%.2f%%", share), "target at most 1%: "+verdict(share <= 1))
	return nil
}

// idleShopsBeside counts the statements of two servers on which nothing happens, over the same minute.
func idleShopsBeside(ctx context.Context, l *lab) (err error) {
	ctx, stop := context.WithCancel(ctx)
	var servers errgroup.Group
	defer func() { stop(); err = errors.Join(err, servers.Wait()) }()
	sizes := [...]int{10, 1000}
	var counts [len(sizes)]statementCount
	for i, shops := range sizes {
		a, err := l.idleShops(ctx, shops, &counts[i])
		if err != nil {
			return err
		}
		servers.Go(func() error { return errors.Join(a.Serve(ctx, app.Everything), a.Close()) })
		if err := until(ctx, func() (resting bool, err error) {
			time.Sleep(time.Second)
			err = a.DB.Pool().QueryRow(ctx, `SELECT NOT EXISTS (SELECT FROM shop_wakes WHERE due <= now()) AND EXISTS (SELECT FROM river_job WHERE kind = 'outbox_purge')
				AND NOT EXISTS (SELECT FROM river_job WHERE state IN ('available', 'running'))`).Scan(&resting)
			return resting, err
		}); err != nil {
			return err
		}
	}
	for i := range counts {
		counts[i].Store(0)
	}
	time.Sleep(idleTime)
	var rates [len(sizes)]float64
	for i, shops := range sizes {
		rates[i] = float64(counts[i].Load()) / idleTime.Seconds()
		report(fmt.Sprintf("statements with %d idle shops, River's included", shops), fmt.Sprintf("%.0f/s", rates[i]))
	}
	atMost("the statements of 10 shops", rates[1]/rates[0], 2)
	return nil
}

// idleShops returns an app with so many shops and the usual schedule, in this process so that its statements can be counted.
func (l *lab) idleShops(ctx context.Context, shops int, count *statementCount) (*app.App, error) {
	environ, address, err := l.database(ctx, fmt.Sprint("idle_", shops))
	if err != nil {
		return nil, err
	}
	settings, err := app.ReadSettings(append(environ, "SHELFRANK_REFRESH_INTERVAL=1m"))
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	db, err := postgres.Open(ctx, address, count)
	if err != nil {
		return nil, err
	}
	l.onClose(func() error { db.Close(); return nil })
	a, err := app.Open(ctx, settings, app.Options{Log: slog.New(slog.DiscardHandler), Listener: listener, DB: db})
	for n := 0; n < shops && err == nil; n++ {
		_, err = a.Shops.Create(ctx, "bench", shop.Spec{Slug: fmt.Sprint("shop", n), TimeZone: noonZone(), Currency: "USD", WeekStart: time.Monday})
	}
	return a, err
}

// statementCount is a pgx.QueryTracer and a pgx.BatchTracer.
type statementCount struct{ atomic.Int64 }

func (c *statementCount) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	c.Add(1)
	return ctx
}

func (c *statementCount) TraceBatchStart(ctx context.Context, _ *pgx.Conn, data pgx.TraceBatchStartData) context.Context {
	c.Add(int64(data.Batch.Len()))
	return ctx
}

func (*statementCount) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData)     {}
func (*statementCount) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}
func (*statementCount) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData)     {}

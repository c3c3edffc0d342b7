package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

const (
	ingestClients = 4
	ingestBatch   = 500
	ingestRound   = 40_000
)

func ingest(ctx context.Context, l *lab) error {
	s, err := l.sample(ctx, size{large.products, 0})
	if err != nil {
		return err
	}
	if err := s.exec(ctx, `CREATE TABLE usual.event_ids (id text PRIMARY KEY);
		CREATE TABLE usual.totals (product_id text, day date, views bigint, carts bigint, likes bigint, units bigint, revenue bigint,
			PRIMARY KEY (product_id, day))`); err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	var ours, theirs samples[float64]
	stream := newEvents(s, "ingest")
	for range l.rounds {
		events := stream.next(ingestRound)
		var requests [][]byte
		for batch := range slices.Chunk(events, ingestBatch) {
			requests = append(requests, eventsRequest(batch))
		}
		profiled := l.profile(ctx, server, "ingest", 1)
		took, err := shared(ctx, requests, func(ctx context.Context, request []byte) error {
			return s.recordRequest(ctx, server, request, ingestBatch)
		})
		profiled()
		baseline, baselineErr := shared(ctx, events, s.recordAlone)
		if err := errors.Join(err, baselineErr); err != nil {
			return err
		}
		ours, theirs = append(ours, ingestRound/took.Seconds()), append(theirs, ingestRound/baseline.Seconds())
	}
	var differing int
	if err := s.db.QueryRow(ctx, `SELECT count(*) FROM usual.totals t FULL JOIN product_metrics m ON usual.product_id(m.product_key) = t.product_id
		WHERE (t.day, t.views, t.carts, t.likes, t.units, t.revenue) IS DISTINCT FROM (m.day, m.views, m.carts, m.likes, m.units, m.revenue)`,
	).Scan(&differing); err != nil {
		return err
	}
	if differing > 0 {
		return fmt.Errorf("the answers differ for %d products", differing)
	}
	reportRate("shelfrank, batches of 500, 4 clients", ours, server.memory())
	reportRate("one transaction for each event, 4 connections", theirs)
	atLeast("the baseline's events a second", ours.median()/theirs.median(), 10)
	return nil
}

// shared has the clients work off the items, and returns how long they took.
func shared[T any](ctx context.Context, items []T, work func(context.Context, T) error) (time.Duration, error) {
	start := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for client := range ingestClients {
		group.Go(func() error {
			for i := client; i < len(items); i += ingestClients {
				if err := work(ctx, items[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return time.Since(start), err
}

// recordAlone is the baseline: straight to the database, with no HTTP, ledger or marks.
func (s *sample) recordAlone(ctx context.Context, e event) error {
	return pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		inserted, err := tx.Exec(ctx, "INSERT INTO usual.event_ids VALUES ($1) ON CONFLICT DO NOTHING", e.ID)
		if err != nil || inserted.RowsAffected() == 0 {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO usual.totals AS t VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (product_id, day) DO UPDATE SET
			views = t.views + $3, carts = t.carts + $4, likes = t.likes + $5, units = t.units + $6, revenue = t.revenue + $7`,
			e.ProductID, s.today, e.views, e.carts, e.likes, e.Quantity, e.revenue)
		return err
	})
}

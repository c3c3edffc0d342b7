package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

//go:embed ingest.sql
var ingestSQL string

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
	if err := s.exec(ctx, ingestSQL); err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	var ours, theirs, singly samples[float64]
	stream := newEvents(s, "ingest")
	for round := range l.rounds {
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
		baseline, baselineErr := shared(ctx, slices.Collect(slices.Chunk(events, ingestBatch)), s.recordBatch)
		if err := errors.Join(err, baselineErr); err != nil {
			return err
		}
		ours, theirs = append(ours, ingestRound/took.Seconds()), append(theirs, ingestRound/baseline.Seconds())
		if round > 0 {
			continue
		}
		// A round of this takes as long as all the others together.
		took, err = shared(ctx, events, s.recordAlone)
		if err != nil {
			return err
		}
		singly = append(singly, ingestRound/took.Seconds())
		if err := s.sameRows(ctx, "SELECT * FROM usual.totals", "SELECT usual.product_id(product_key), day, views, carts, likes, units, revenue FROM product_metrics"); err != nil {
			return err
		}
	}
	const lines = "SELECT order_id, product_id, member_id, day, quantity, amount FROM "
	if err := errors.Join(s.sameRows(ctx, "TABLE batched.product_metrics", "TABLE product_metrics"), s.sameRows(ctx, lines+"batched.ledger", lines+"ledger")); err != nil {
		return err
	}
	reportRate("shelfrank, batches of 500, 4 clients", ours, server.memory())
	reportRate("one statement for each batch, with no HTTP", theirs)
	reportRate("one transaction for each event, once", singly)
	atLeast("the batched SQL's rate", ours.median()/theirs.median(), 0.7)
	atLeast("the rate of a transaction for each event", ours.median()/singly[0], 10)
	return nil
}

// sameRows fails unless two SELECTs give the same rows.
func (s *sample) sameRows(ctx context.Context, a, b string) error {
	var differing int
	err := s.db.QueryRow(ctx, fmt.Sprintf("SELECT count(*) FROM ((%[1]s EXCEPT ALL %[2]s) UNION ALL (%[2]s EXCEPT ALL %[1]s)) d", a, b)).Scan(&differing)
	if differing > 0 {
		return fmt.Errorf("the answers differ in %d rows of %s", differing, b)
	}
	return err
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

// recordBatch is the best baseline, which writes the rows that shelfrank does.
func (s *sample) recordBatch(ctx context.Context, batch []event) error {
	var ids, types, products, members []string
	var quantities, amounts []int
	for _, e := range batch {
		ids, types, products, members = append(ids, e.ID), append(types, e.Type), append(products, e.ProductID), append(members, e.MemberID)
		quantities, amounts = append(quantities, e.Quantity), append(amounts, e.revenue)
	}
	_, err := s.tuned.Exec(ctx, "CALL batched.record($1, $2, $3, $4, $5, $6, $7, $8)", s.shop.ID, s.today, ids, types, products, members, quantities, amounts)
	return err
}

// recordAlone is the usual baseline: straight to the database, with no HTTP, ledger or marks.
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

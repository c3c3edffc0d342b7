package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"time"
)

//go:embed realistic.sql
var realisticSQL string

// The first index serves a window of all products, and the second a few products' windows.
const realisticIndexes = `CREATE INDEX ON usual.sales (day, product_id, buyer) INCLUDE (quantity, amount);
	CREATE INDEX ON usual.sales (product_id, day, buyer) INCLUDE (quantity, amount)`

// realistic returns the shop that is like a real one. Its default formula is bestsellers, and revenue boosts a category.
func (l *lab) realistic(ctx context.Context) (*sample, error) {
	if l.real != nil {
		return l.real, nil
	}
	log.Printf("  (generating a realistic shop of %d products × %d days)", large.products, l.realisticDays)
	s := &sample{lab: l, size: size{large.products, l.realisticDays}, formula: "bestsellers"}
	if err := s.create(ctx, "realistic"); err != nil {
		return nil, err
	}
	l.real = s
	return s, errors.Join(
		s.exec(ctx, sampleSQL, salesSQL, realisticSQL, fmt.Sprintf("CALL usual.make_catalog(%d, %d)", s.products, s.seed), "CALL usual.make_families()",
			`UPDATE formulas SET spec = spec || '{"boosts": [{"categoryId": "c0", "boost": 0.1}]}' WHERE name = 'revenue'`),
		s.sell(ctx, "realistic_lines"),
		s.exec(ctx, fmt.Sprintf("CALL usual.make_views(%d, '%s', %d, %d)", s.products, s.today, s.days, s.seed), realisticIndexes,
			"VACUUM ANALYZE usual.sales, books, postings, product_metrics, products, product_categories, brands, categories"))
}

// minuteEvents is a busy minute of the realistic shop: 25 of them are order lines, ten times its average.
const minuteEvents = 500

// minute times a refresh of the realistic shop after a minute's events, without and with a refund of an old order.
func minute(ctx context.Context, l *lab) error {
	s, err := l.realistic(ctx)
	if err != nil {
		return err
	}
	r := &race{sample: s, batchOf: s.salesBatch, bestOf: s.salesSelect}
	r.server, err = s.serveReady(ctx)
	if err != nil {
		return err
	}
	defer l.profile(ctx, r.server, "minute", l.rounds)()
	stream := newEvents(s, "minute")
	for _, refunds := range []bool{false, true} {
		if err := r.run(ctx, 2*l.rounds, func(ctx context.Context) error {
			events, since := stream.next(minuteEvents), s.today
			if refunds {
				placed := time.Now().AddDate(0, 0, -21)
				order := stream.orderLines(1)[0]
				refund := order
				order.OccurredAt, refund.ID, refund.Type, refund.OrderedAt = &placed, "refund-"+order.ID, "CANCEL", &placed
				if err := errors.Join(s.record(ctx, r.server, []event{order}), s.publish(ctx), s.record(ctx, r.server, stream.next(1)), s.publish(ctx)); err != nil {
					return err
				}
				events, since = append(events, refund), s.shop.Day(placed).String()
			}
			return errors.Join(s.record(ctx, r.server, events), s.copySales(ctx, s.today), s.copySales(ctx, since), s.exec(ctx, "VACUUM usual.sales"))
		}); err != nil {
			return err
		}
		if refunds {
			fmt.Println("  with a refund of an order of three weeks ago, which the baselines correct in today's lists alone:")
		}
		if err := r.report(ctx); err != nil {
			return err
		}
		atLeast("faster than the usual batch", r.lead(), 20)
		atLeast("faster than the best SQL", ratio(r.best.median(), r.ours.median()), 5)
	}
	return nil
}

// copySales gives the baselines a day's sales as events have left them.
func (s *sample) copySales(ctx context.Context, day string) error {
	return s.exec(ctx, fmt.Sprintf(`DELETE FROM usual.sales WHERE day = '%[1]s';
		INSERT INTO usual.sales SELECT * FROM usual.sales_of_ledger('%[1]s', '%[1]s')`, day))
}

// salesBatch is the usual batch for bestsellers.
func (s *sample) salesBatch(ctx context.Context, date string) (list, error) {
	return s.runBatch(ctx, date, func(condition string) string {
		return fmt.Sprintf("SELECT product_id, %s FROM (%s) net GROUP BY 1", bestsellersOf("true"), netSales(condition))
	})
}

// salesSelect computes both lists of bestsellers in one pass, and stores nothing.
func (s *sample) salesSelect(ctx context.Context, date string) (list, error) {
	return s.bothOf(ctx, fmt.Sprintf("SELECT product_id, %s, %s FROM (%s) net GROUP BY 1",
		bestsellersOf(fmt.Sprintf("day > date '%s' - 7", date)), bestsellersOf("true"), netSales(fmt.Sprintf("day BETWEEN date '%[1]s' - 29 AND '%[1]s'", date))))
}

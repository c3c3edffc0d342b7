package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"time"
)

//go:embed realistic.sql
var realisticSQL string

// salesByProduct serves a few products' windows.
const salesByProduct = "CREATE INDEX ON usual.sales (product_id, day, buyer) INCLUDE (quantity, amount)"

// realistic returns the shop that is like a real one. Its default formula is bestsellers, and revenue boosts a category.
func (l *lab) realistic(ctx context.Context) (*sample, error) {
	if l.real != nil {
		return l.real, nil
	}
	s := &sample{lab: l, size: size{large.products, l.realisticDays}, formula: "bestsellers"}
	l.real = s
	return s, s.open(ctx, fmt.Sprint("realistic_", s.days), func() error {
		return errors.Join(
			s.exec(ctx, realisticSQL, "CALL usual.make_families()",
				`UPDATE formulas SET spec = spec || '{"boosts": [{"categoryId": "c0", "boost": 0.1}]}' WHERE name = 'revenue'`),
			s.sellDays(ctx, "realistic_lines"),
			s.exec(ctx, fmt.Sprintf("CALL usual.make_views(%d, '%s', %d, %d)", s.products, s.today, s.days, s.seed), salesByDay, salesByProduct))
	})
}

// minute times a refresh of the realistic shop after a minute's events. Of 500, 25 are order lines, ten times its average.
func minute(ctx context.Context, l *lab) error {
	s, err := l.realistic(ctx)
	if err != nil {
		return err
	}
	r, err := s.newRace(ctx, s.usualBatch(), baseline{"the best SQL, one SELECT for both", "bestsellers", s.salesSelect})
	if err != nil {
		return err
	}
	defer l.profile(ctx, r.server, "minute", l.rounds)()
	stream := newEvents(s, "minute")
	send := func(ctx context.Context, events []event) error {
		return errors.Join(s.recordForBoth(ctx, r.server, events), s.exec(ctx, "VACUUM usual.sales"))
	}
	for _, events := range []int{500, 2000} {
		fmt.Printf("  after %d events:\n", events)
		if err := r.run(ctx, 3*l.rounds, func(ctx context.Context) error { return send(ctx, stream.next(events)) }); err != nil {
			return err
		}
		atLeast("faster than the usual batch", r.lead(), 4)
	}

	fmt.Println("  after 500 events and a refund of an order of three weeks ago, which the baselines correct in today's lists alone:")
	err = r.run(ctx, l.rounds, func(ctx context.Context) error {
		placed := time.Now().AddDate(0, 0, -21)
		order := stream.orderLines(1)[0]
		refund := order
		order.OccurredAt = &placed
		refund.ID = "refund-" + order.ID
		refund.Type = "CANCEL"
		refund.OrderedAt = &placed
		return errors.Join(send(ctx, []event{order}), s.publish(ctx), send(ctx, stream.next(1)), s.publish(ctx), send(ctx, append(stream.next(500), refund)))
	})
	if err == nil {
		reportRatio("faster than the usual batch", r.lead())
	}
	return err
}

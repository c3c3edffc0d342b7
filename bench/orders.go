package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const linesPerOrder = 4

// syncOrders sends the same order lines as states and as events, under different order IDs.
func syncOrders(ctx context.Context, l *lab) error {
	s, err := l.sample(ctx, size{large.products, 0})
	if err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	var states, events, repeats samples[float64]
	stream := newEvents(s, "orders")
	for range l.rounds {
		var asStates, asEvents [][]byte
		for batch := range slices.Chunk(stream.orderLines(ingestRound), ingestBatch) {
			asStates, asEvents = append(asStates, statesRequest(batch, time.Now())), append(asEvents, eventsRequest(batch))
		}
		send := func(into *samples[float64], applied int) error {
			took, err := shared(ctx, asStates, func(ctx context.Context, request []byte) error {
				var data struct {
					OrdersSync struct{ Applied, Unchanged int }
				}
				err := server.ask(ctx, s.backend, request, &data)
				if got := data.OrdersSync; err == nil && (got.Applied != applied || got.Applied+got.Unchanged != ingestBatch/linesPerOrder) {
					return fmt.Errorf("a batch of states gave %+v", got)
				}
				return err
			})
			*into = append(*into, ingestRound/took.Seconds())
			return err
		}
		profiled := l.profile(ctx, server, "orders", 1)
		err := send(&states, ingestBatch/linesPerOrder)
		profiled()
		before, beforeErr := s.orderVersions(ctx)
		repeatErr := send(&repeats, 0)
		after, afterErr := s.orderVersions(ctx)
		took, eventsErr := shared(ctx, asEvents, func(ctx context.Context, request []byte) error {
			return s.recordRequest(ctx, server, request, ingestBatch)
		})
		if err := errors.Join(err, beforeErr, repeatErr, afterErr, eventsErr); err != nil {
			return err
		}
		events = append(events, ingestRound/took.Seconds())
		if before != after {
			return errors.New("unchanged states wrote or locked rows")
		}
	}
	var differing int
	if err := s.db.QueryRow(ctx, `SELECT count(*) FROM (
		SELECT FROM ledger WHERE order_id LIKE '%orders-%' GROUP BY product_id
		HAVING sum(CASE origin WHEN 'EVENT' THEN amount ELSE -amount END) <> 0 OR sum(CASE origin WHEN 'EVENT' THEN quantity ELSE -quantity END) <> 0) d`,
	).Scan(&differing); err != nil {
		return err
	}
	if differing > 0 {
		return fmt.Errorf("the answers differ for %d products", differing)
	}
	reportRate("ordersSync, lines in batches of 500, 4 clients", states, server.memory())
	reportRate("the same states again, which wrote nothing", repeats)
	reportRate("the same lines through eventsRecord", events)
	atLeast("eventsRecord's lines a second", states.median()/events.median(), 0.5)
	return nil
}

// orderVersions returns a sum that changes if a row that a state can touch is written or locked.
func (s *sample) orderVersions(ctx context.Context) (sum string, err error) {
	return sum, s.db.QueryRow(ctx, `SELECT concat(count(*), ' ', sum(xmin::text::bigint + xmax::text::bigint)) FROM (
		SELECT xmin, xmax FROM books UNION ALL SELECT xmin, xmax FROM product_metrics) versions`).Scan(&sum)
}

// orderLines returns the stream's next order lines, as orders of linesPerOrder each.
func (g *events) orderLines(n int) (lines []event) {
	for len(lines) < n {
		if e := g.next(1)[0]; e.Type == "ORDER" {
			if len(lines)%linesPerOrder > 0 {
				e.OrderID, e.MemberID = lines[len(lines)-1].OrderID, lines[len(lines)-1].MemberID
			}
			lines = append(lines, e)
		}
	}
	return lines
}

func statesRequest(batch []event, at time.Time) []byte {
	var orders []variables
	for order := range slices.Chunk(batch, linesPerOrder) {
		var lines []variables
		for _, e := range order {
			lines = append(lines, variables{"productId": e.ProductID, "quantity": e.Quantity, "amount": e.Amount})
		}
		orders = append(orders, variables{"id": "state-" + order[0].OrderID, "memberId": order[0].MemberID, "placedAt": at, "updatedAt": at, "lines": lines})
	}
	return graphQL(`mutation($orders: [OrderInput!]!) { ordersSync(orders: $orders) { applied unchanged } }`, variables{"orders": orders})
}

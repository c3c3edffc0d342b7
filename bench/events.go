package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"
)

// event is an EventInput, with what it adds to its product's day.
type event struct {
	ID        string `json:"id"`
	Type      string `json:"type"`
	ProductID string `json:"productId"`
	Quantity  int    `json:"quantity,omitempty"`
	Amount    string `json:"amount,omitempty"`
	MemberID  string `json:"memberId,omitempty"`
	OrderID   string `json:"orderId,omitempty"`

	OccurredAt *time.Time `json:"occurredAt,omitempty"`
	OrderedAt  *time.Time `json:"orderedAt,omitempty"`

	views, carts, likes, revenue int
}

// events generates a shop's traffic: 85% views, 6% carts, 4% likes and 5% orders, on products by
// Zipf's law, under which the hottest has about a seventh of it.
type events struct {
	prefix   string
	random   *rand.Rand
	products *rand.Zipf
	size     uint64
}

// newEvents returns a stream whose IDs are unlike those of any other.
func newEvents(s *sample, prefix string) *events {
	random := rand.New(rand.NewPCG(s.seed, 0))
	prefix += strconv.FormatInt(time.Now().Unix(), 36)
	return &events{prefix, random, rand.NewZipf(random, 1.1, 1, uint64(s.products-1)), uint64(s.products)}
}

func (g *events) next(n int) []event {
	batch := make([]event, n)
	for i := range batch {
		// The prime scatters the hot products over the catalog.
		e := event{ID: fmt.Sprintf("%s-%016x", g.prefix, g.random.Uint64()), ProductID: fmt.Sprintf("p%07d", (g.products.Uint64()+1)*7919%g.size)}
		switch kind := g.random.IntN(100); {
		case kind < 85:
			e.Type, e.views = "VIEW", 1
		case kind < 91:
			e.Type, e.carts = "CART", 1
		case kind < 95:
			e.Type, e.likes = "LIKE", 1
		default:
			e.Type, e.Quantity, e.revenue = "ORDER", 1+g.random.IntN(3), 100+g.random.IntN(9900)
			e.Amount, e.MemberID, e.OrderID = fmt.Sprintf("%d.%02d", e.revenue/100, e.revenue%100), fmt.Sprint("m", g.random.IntN(50_000)), e.ID
		}
		batch[i] = e
	}
	return batch
}

func eventsRequest(batch []event) []byte {
	return graphQL(`mutation($events: [EventInput!]!) { eventsRecord(events: $events) { accepted } }`, variables{"events": batch})
}

func (s *sample) record(ctx context.Context, server *process, batch []event) error {
	return s.recordRequest(ctx, server, eventsRequest(batch), len(batch))
}

// recordForBoth is record, and gives the baselines the same events.
func (s *sample) recordForBoth(ctx context.Context, server *process, batch []event) error {
	var days, products, members, orders []string
	var views, likes, quantities, amounts []int
	for _, e := range batch {
		day, sign := s.today, 1
		if e.Type == "CANCEL" {
			day, sign = s.shop.Day(*e.OrderedAt).String(), -1
		} else if e.OccurredAt != nil {
			day = s.shop.Day(*e.OccurredAt).String()
		}
		days = append(days, day)
		products = append(products, e.ProductID)
		members = append(members, e.MemberID)
		orders = append(orders, e.OrderID)
		views = append(views, e.views)
		likes = append(likes, e.likes)
		quantities = append(quantities, sign*e.Quantity)
		amounts = append(amounts, sign*e.revenue)
	}
	_, err := s.db.Exec(ctx, `WITH given AS MATERIALIZED (
			SELECT e.*, (SELECT coalesce(p.parent_key, p.key) FROM products p WHERE p.shop_id = $1 AND p.id = e.product) AS key
			FROM unnest($2::text[]::date[], $3::text[], $4::text[], $5::text[], $6::integer[], $7::integer[], $8::integer[], $9::integer[])
			     e (day, product, member, order_id, views, likes, quantity, amount)),
		sold AS (
			INSERT INTO usual.sales SELECT day, key, hashtextextended(member, 0), '', quantity, amount, -abs(hashtextextended(order_id, 0))
			FROM given WHERE quantity <> 0)
		INSERT INTO usual.metrics AS m SELECT key, day, sum(views), sum(likes), sum(quantity), sum(amount) FROM given GROUP BY 1, 2
		ON CONFLICT (day, product_id) DO UPDATE SET
			views = m.views + excluded.views, likes = m.likes + excluded.likes, units = m.units + excluded.units, revenue = m.revenue + excluded.revenue`,
		s.shop.ID, days, products, members, orders, views, likes, quantities, amounts)
	if err != nil {
		return err
	}
	return s.record(ctx, server, batch)
}

func (s *sample) recordRequest(ctx context.Context, server *process, request []byte, events int) error {
	var data struct{ EventsRecord struct{ Accepted int } }
	if err := server.ask(ctx, s.backend, request, &data); err != nil || data.EventsRecord.Accepted == events {
		return err
	}
	return fmt.Errorf("%d of %d events were accepted", data.EventsRecord.Accepted, events)
}

package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

//go:embed sales.sql
var salesSQL string

// bestsellersOf is the score of the formula bestsellers, over rows that are each one buyer's day with a product.
// Only those that meet the condition count.
func bestsellersOf(condition string) string {
	return fmt.Sprintf(`count(*) FILTER (WHERE units > 0 AND %[1]s) + 0.01 * log(1 + greatest(sum(revenue) FILTER (WHERE %[1]s), 0)::float8)`, condition)
}

// netSales selects each buyer's day with a product, from the sales that meet the condition.
func netSales(condition string) string {
	return `SELECT product_id, day, sum(quantity)::integer AS units, sum(amount)::integer AS revenue FROM usual.sales m
		WHERE ` + condition + ` GROUP BY product_id, day, buyer`
}

// bestsellersSelect ranks the sales that meet the condition.
func bestsellersSelect(condition string) string {
	return fmt.Sprintf(`SELECT usual.product_id(product_id), score FROM (SELECT product_id, %s AS score FROM (%s) net GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 100) best
		WHERE score > 0 ORDER BY score DESC, product_id`, bestsellersOf("true"), netSales(condition))
}

// sell sends the shop an order for each line that a function of the SQL files gives for each day, and gives the baselines the same.
func (s *sample) sell(ctx context.Context, lines string) error {
	for age := s.days - 1; age >= 0; age-- {
		orders, err := s.ordersOf(ctx, lines, age)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(orders, order.MaxOrders) {
			result, err := s.app.Orders.Sync(ctx, s.shop, batch)
			if err != nil {
				return err
			} else if len(result.Refused) > 0 {
				return result.Refused[0]
			}
		}
	}
	return errors.Join(s.app.Activity.Tidy(ctx, s.shop),
		s.exec(ctx, "INSERT INTO usual.sales SELECT * FROM usual.sales_of_ledger('-infinity', 'infinity') ORDER BY 1, 2, 3"))
}

// ordersOf returns the orders of the day that is so many days old, with the refunds that they have had until today.
func (s *sample) ordersOf(ctx context.Context, lines string, age int) ([]*order.Input, error) {
	rows, _ := s.db.Query(ctx, fmt.Sprintf(`
		SELECT n::text, day, buyer::text, market, usual.product_id(key), quantity, usual.amount(l, $4), CASE WHEN refunded_after <= $3 THEN refunded_after END
		FROM usual.%s($1, $2::text::date, $3, $4) l`, lines), s.products, s.today, age, s.seed)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*order.Input, error) {
		line := &order.Line{}
		in := &order.Input{Lines: []*order.Line{line}}
		var day calendar.Date
		var amount int64
		var refundedAfter *int32
		if err := row.Scan(&in.ID, &day, &in.MemberID, &in.Market, &line.ProductID, &line.Quantity, &amount, &refundedAfter); err != nil {
			return nil, err
		}
		line.Amount = s.shop.Currency.Format(amount)
		in.PlacedAt = day.Start(s.shop.Zone).Format(time.RFC3339)
		in.UpdatedAt = in.PlacedAt
		if refundedAfter != nil {
			in.UpdatedAt = (day + calendar.Date(*refundedAfter)).Start(s.shop.Zone).Format(time.RFC3339)
			in.Refunds = []*order.Refund{{RefundedAt: in.UpdatedAt, Lines: in.Lines}}
		}
		return in, nil
	})
}

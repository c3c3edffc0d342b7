package main

import (
	"context"
	"errors"
	"fmt"
)

// The indexes give the rows in the order in which they are grouped, so the SELECTs neither sort nor read the table.
const (
	salesIndexes = `CREATE INDEX ON usual.sales (product_id, day, buyer) INCLUDE (quantity);
		CREATE INDEX ON usual.sales (market, product_id, day, buyer) INCLUDE (quantity, amount)`

	trendingSelect = `WITH kept AS (
			SELECT product_id, day FROM usual.sales WHERE day BETWEEN $1::date - 30 AND $1::date
			GROUP BY product_id, day, buyer HAVING sum(quantity) > 0),
		sums AS MATERIALIZED (
			SELECT product_id, count(*) FILTER (WHERE day > $1::date - 3) AS seen, count(*) FILTER (WHERE day <= $1::date - 3) AS usual FROM kept GROUP BY 1),
		scored AS (
			SELECT product_id, (seen - expected) / sqrt(expected + 1) AS score
			FROM sums, (SELECT sum(seen)::float8 AS all_seen, sum(usual)::float8 AS all_usual FROM sums) totals,
			     LATERAL (SELECT usual * all_seen / all_usual AS expected) e WHERE seen >= 3)
		SELECT usual.product_id(product_id), score FROM (SELECT * FROM scored WHERE score >= 2 ORDER BY 2 DESC, 1 LIMIT 100) best ORDER BY score DESC, product_id`
)

// trends reads lists that no cache holds from a shop with orders, beside the best single SELECT for each.
func trends(ctx context.Context, l *lab) error {
	s := &sample{lab: l, size: size{large.products, 31}, formula: "revenue"}
	if err := s.open(ctx, "trends", func() error { return errors.Join(s.sellDays(ctx, "busy_lines"), s.exec(ctx, salesIndexes)) }); err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	defer l.profile(ctx, server, "trends", 2*l.rounds)()
	marketSelect := bestsellersSelect("market = $2 AND day BETWEEN $1::date - 29 AND $1::date")
	const market = `rankings(size: 100, period: MONTHLY, formula: "bestsellers", market: %q)`
	for _, c := range []struct {
		name, field, sql string
		args             []any
	}{
		{"three days' trending list", "trending(size: 100)", trendingSelect, []any{s.today}},
		{"the largest market's monthly list", fmt.Sprintf(market, "m0"), marketSelect, []any{s.today, "m0"}},
		{"the smallest market's", fmt.Sprintf(market, "m9"), marketSelect, []any{s.today, "m9"}},
	} {
		var first, plain times
		for range 2 * l.rounds {
			var ours, theirs list
			err := errors.Join(s.forget(ctx),
				timed(&first, func() (err error) { ours, err = s.listOf(ctx, server, c.field); return err }),
				timed(&plain, func() (err error) { theirs, err = s.entries(ctx, c.sql, c.args...); return err }))
			if err := errors.Join(err, ours.same(theirs)); err != nil {
				return err
			}
		}
		reportTime(c.name+" over HTTP, first read", first, server.memory())
		reportTime("a single SELECT, with no HTTP", plain)
		atLeast("how much faster", ratio(plain.median(), first.median()), 2)
	}
	return nil
}

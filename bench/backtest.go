package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"

	"github.com/jackc/pgx/v5"
)

// The baseline gets the orders with their buyers and days worked out, and refunds on the day of their order.
// A gift has no units there, so that it makes no buyer.
const (
	plainSales = `CREATE TABLE plain AS
		SELECT product_id, coalesce(bought_day, day) AS day, sign * amount AS amount,
			CASE WHEN sign = 1 AND amount = 0 AND bool_or(sign = 1 AND amount > 0) OVER (PARTITION BY book_id, nth) THEN 0 ELSE sign * quantity END AS quantity,
			hashtextextended(coalesce(CASE type WHEN 'ORDER' THEN member_id ELSE bought_by END, 'order ' || book_id), 0) AS buyer
		FROM ledger, LATERAL (SELECT CASE type WHEN 'ORDER' THEN 1 ELSE -1 END AS sign) s`

	plainBacktest = `WITH net AS (
			SELECT product_id, day, sum(quantity::integer) AS units, sum(amount) AS revenue FROM plain
			WHERE day BETWEEN $1::date - 6 AND $2::date GROUP BY product_id, day, buyer),
		weeks AS MATERIALIZED (
			SELECT product_id, (day - $1::date + 6) / 7 AS week, count(*) FILTER (WHERE units > 0) AS buyers, greatest(sum(revenue), 0)::float8 AS revenue
			FROM net GROUP BY 1, 2),
		ranked AS (
			SELECT *, row_number() OVER (PARTITION BY week ORDER BY buyers + 0.01 * log(1 + revenue) DESC, product_id) AS place
			FROM weeks WHERE buyers > 0 OR revenue > 0)
		SELECT (SELECT sum(n.buyers) FROM ranked r JOIN weeks n ON n.product_id = r.product_id AND n.week = r.week + 1 WHERE r.place <= 20)::float8
			/ (SELECT sum(buyers) FROM ranked WHERE place <= 20 AND week > 0)::float8`
)

// backtest runs a year's weekly backtest of Online Retail, beside the same in one SQL statement.
func backtest(ctx context.Context, l *lab) error {
	files, _ := filepath.Glob(filepath.Join(l.retail, "*.csv"))
	if len(files) == 0 {
		fmt.Printf("  skipped: Online Retail's files are not in %s (see -retail)\n", l.retail)
		return nil
	}
	environ, address, err := l.database(ctx, "backtest")
	if err != nil {
		return err
	}
	var last *process
	for _, args := range [][]string{
		{"shop", "create", "uk", "--time-zone", "Europe/London", "--currency", "GBP"},
		append([]string{"import", "--shop", "uk"}, files...),
		{"key", "create", "--shop", "uk", "--role", "admin"},
	} {
		last, err = l.command(ctx, environ, args...)
		if err != nil {
			return err
		}
	}
	key := regexp.MustCompile(`\w+_uk_\w+`).FindString(last.stdout.String())
	conn, err := pgx.Connect(ctx, address)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, sql := range []string{"SET shelfrank.shop_id = 1; SET work_mem = '256MB'", plainSales, "CREATE INDEX ON plain (product_id, day, buyer) INCLUDE (quantity, amount)", "VACUUM ANALYZE"} {
		if _, err := conn.Exec(ctx, sql); err != nil {
			return err
		}
	}
	server, err := l.listen(ctx, "SHELFRANK_LISTEN", environ, l.binary, "serve", "--only", "api")
	if err != nil {
		return err
	}

	const from, to = "2010-12-12", "2011-12-04"
	query := graphQL(`{ formulaBacktest(from: "`+from+`", to: "`+to+`") { buyersHeld revenueHeld turnover } }`, nil)
	var ours, theirs times
	for range l.rounds {
		var served struct{ FormulaBacktest struct{ BuyersHeld float64 } }
		var held float64
		if err := errors.Join(
			timed(&ours, func() error { return server.ask(ctx, key, query, &served) }),
			timed(&theirs, func() error { return conn.QueryRow(ctx, plainBacktest, from, to).Scan(&held) }),
		); err != nil {
			return err
		}
		if math.Abs(served.FormulaBacktest.BuyersHeld-held) > 1e-12 {
			return fmt.Errorf("the answers differ: %v, and %v from the baseline", served.FormulaBacktest.BuyersHeld, held)
		}
	}
	reportTime("51 weekly steps over HTTP, all three figures", ours, server.memory())
	reportTime("one SQL statement, for the buyers alone", theirs)
	atMost("the time of the statement", ratio(ours.median(), theirs.median()), 0.2)
	return nil
}

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
)

const bareOrders = `CREATE TABLE bare (invoice text, product text, description text, quantity integer, at timestamp, price numeric, customer text, country text)`

// duckLists imports the files, and stores each date's rolling weekly and monthly lists of the formula revenue. It prints the last monthly one.
const duckLists = `CREATE TABLE lines AS FROM read_csv(%q, types = {'InvoiceNo': 'VARCHAR', 'StockCode': 'VARCHAR', 'UnitPrice': 'DECIMAL(12,3)'});
	CREATE TABLE daily AS SELECT trim(StockCode) AS product, InvoiceDate::date AS day, sum(round(Quantity * UnitPrice * 100))::bigint AS revenue FROM lines GROUP BY ALL;
	CREATE TABLE ranks AS SELECT *, row_number() OVER (PARTITION BY days, date ORDER BY revenue DESC, product) AS rank
	FROM (SELECT days, day + n::integer AS date, product, sum(revenue) AS revenue
	      FROM daily, (VALUES (7), (30)) windows (days), range(30) offsets (n) WHERE n < days GROUP BY ALL HAVING sum(revenue) > 0)
	QUALIFY rank <= 100;
	SELECT product FROM ranks WHERE days = 30 AND date = '2011-12-09' ORDER BY rank`

// retailRows returns Online Retail's files, their header and their rows. It has no files if they are missing.
func (l *lab) retailRows() (files []string, header, rows []byte, err error) {
	files, _ = filepath.Glob(filepath.Join(l.retail, "*.csv"))
	if len(files) == 0 {
		fmt.Printf("  skipped: Online Retail's files are not in %s (see -retail)\n", l.retail)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, nil, nil, err
		}
		first, rest, _ := bytes.Cut(content, []byte("\n"))
		header = append(bytes.Clone(first), '\n')
		rows = append(rows, rest...)
	}
	return files, header, rows, nil
}

func importRetail(ctx context.Context, l *lab) error {
	files, _, rows, err := l.retailRows()
	if len(files) == 0 {
		return err
	}
	var year imports
	var ducks times
	for round := range l.rounds {
		if err := year.run(ctx, l, fmt.Sprint("retail_", round), files, rows); err != nil {
			return err
		}
		var duck *process
		stored := filepath.Join(l.dir, "retail.duckdb")
		script := strings.ReplaceAll(fmt.Sprintf(duckLists, filepath.Join(l.retail, "*.csv")), `"`, "'")
		err := timed(&ducks, func() (err error) {
			duck, err = l.commandOf(ctx, nil, "duckdb", "-csv", "-noheader", "-c", script, stored)
			return err
		})
		if err := errors.Join(err, os.Remove(stored)); err != nil {
			return err
		}
		if theirs := strings.Join(strings.Fields(duck.stdout.String()), " "); theirs != year.lastMonth {
			return fmt.Errorf("the answers differ: the last monthly list is %s, and %s from DuckDB", year.lastMonth, theirs)
		}
	}
	reportTime("shelfrank import, until all lists are published", year.ours, year.last.memory())
	reportTime(`\copy into a bare table`, year.copies)
	reportTime("DuckDB, with one formula's rolling lists", ducks)
	atMost(`the time of \copy`, ratio(year.ours.median(), year.copies.median()), 8)
	reportRatio("the time of DuckDB", ratio(year.ours.median(), ducks.median()))
	return nil
}

func importTenfold(ctx context.Context, l *lab) error {
	files, header, rows, err := l.retailRows()
	if len(files) == 0 {
		return err
	}
	// A digit before each invoice number makes every copy's orders new.
	var tenfold []byte
	for digit := range byte(10) {
		for line := range bytes.Lines(rows) {
			tenfold = append(append(tenfold, '0'+digit), line...)
		}
	}
	file := filepath.Join(l.dir, "tenfold.csv")
	if err := os.WriteFile(file, append(header, tenfold...), 0o600); err != nil {
		return err
	}
	var ten imports
	if err := ten.run(ctx, l, "retail_tenfold", []string{file}, tenfold); err != nil {
		return err
	}
	reportTime("shelfrank import, once", ten.ours, ten.last.memory())
	reportRatio(`the time of \copy`, ratio(ten.ours[0], ten.copies[0]))
	return os.Remove(file)
}

type imports struct {
	ours, copies times
	last         *process
	// lastMonth has the IDs of the last monthly list of revenue.
	lastMonth string
}

// run imports the files into a new database, and copies their rows into a table beside them.
func (m *imports) run(ctx context.Context, l *lab, name string, files []string, rows []byte) error {
	environ, address, err := l.database(ctx, name)
	if err != nil {
		return err
	}
	if _, err := l.command(ctx, environ, "shop", "create", "uk", "--time-zone", "Europe/London", "--currency", "GBP", "--default-formula", "revenue"); err != nil {
		return err
	}
	conn, err := pgx.Connect(ctx, address)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, bareOrders+"; ALTER TABLE bare SET (autovacuum_enabled = off); SET shelfrank.shop_id = 1"); err != nil {
		return err
	}
	if err := errors.Join(
		// This is what psql's \copy sends.
		timed(&m.copies, func() error {
			_, err := conn.PgConn().CopyFrom(ctx, bytes.NewReader(rows), "COPY bare FROM STDIN (FORMAT csv)")
			return err
		}),
		timed(&m.ours, func() (err error) {
			m.last, err = l.command(ctx, environ, append([]string{"import", "--shop", "uk"}, files...)...)
			return err
		}),
	); err != nil {
		return err
	}
	var ours, theirs string
	if err := conn.QueryRow(ctx, `SELECT (SELECT (sum(units), sum(revenue), EXISTS (SELECT FROM stale_lists))::text FROM product_metrics),
		(sum(quantity), sum(round(quantity * price * 100)), false)::text FROM bare`).Scan(&ours, &theirs); err != nil {
		return err
	}
	if ours != theirs {
		return fmt.Errorf("the answers differ: units, revenue and lists left over are %s, and %s from the baseline", ours, theirs)
	}
	err = conn.QueryRow(ctx, `SELECT string_agg(p.id, ' ' ORDER BY e.rank) FROM mv_product_rank l JOIN formulas f ON f.id = l.formula_id,
		unnest(l.product_keys[:100]) WITH ORDINALITY e (key, rank) JOIN products p ON p.key = e.key
		WHERE f.name = 'revenue' AND l.span = 'rolling_month' AND l.end_date = '2011-12-09'`).Scan(&m.lastMonth)
	if err != nil {
		return err
	}
	// Autovacuum would work on it during the next round. Failing to stop that is no error.
	_ = conn.Close(ctx)
	_, _ = l.postgresAdmin.Exec(ctx, "DROP DATABASE "+name)
	return nil
}

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"
)

const bareOrders = `CREATE TABLE bare (invoice text, product text, description text, quantity integer, at timestamp, price numeric, customer text, country text)`

func importRetail(ctx context.Context, l *lab) error {
	files, _ := filepath.Glob(filepath.Join(l.retail, "*.csv"))
	if len(files) == 0 {
		fmt.Printf("  skipped: Online Retail's files are not in %s (see -retail)\n", l.retail)
		return nil
	}
	var header, rows []byte
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		first, rest, _ := bytes.Cut(content, []byte("\n"))
		header, rows = append(first[:len(first):len(first)], '\n'), append(rows, rest...)
	}
	var year imports
	for round := range l.rounds {
		if err := year.run(ctx, l, fmt.Sprint("retail_", round), files, rows); err != nil {
			return err
		}
	}
	reportTime("shelfrank import, until all lists are published", year.ours, year.last.memory())
	reportTime(`\copy into a bare table`, year.copies)
	atMost(`the time of \copy`, ratio(year.ours.median(), year.copies.median()), 6)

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
	report("one file with ten times the rows, once", short(ten.ours[0]), fmt.Sprintf("%.1f× the time", ratio(ten.ours[0], year.ours.median())), ten.last.memory())
	return os.Remove(file)
}

type imports struct {
	ours, copies times
	last         *process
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
	// Autovacuum would work on it during the next round. Failing to stop that is no error.
	_ = conn.Close(ctx)
	_, _ = l.admin.Exec(ctx, "DROP DATABASE "+name)
	return nil
}

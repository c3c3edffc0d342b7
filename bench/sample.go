package main

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"log"
	"log/slog"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/shop"
)

//go:embed sample.sql
var sampleSQL string

type size struct{ products, days int }

var (
	large   = size{100_000, 30}
	million = size{1_000_000, 30}
)

// sample is a generated shop, in a database of its own.
type sample struct {
	*lab
	size
	// formula is the default one, or empty for revenue.
	formula string
	environ []string
	// app is for what no command or query does. It works no jobs.
	app  *app.App
	shop *shop.Shop
	// db works for the shop, as the database's owner. So does tuned, on which the best SQL neither
	// spills to disk nor waits to be compiled.
	db, tuned           *pgxpool.Pool
	today               string
	storefront, backend string
	changes             int
}

// sample returns the shop of a size. Workloads share it, since it takes long to make.
func (l *lab) sample(ctx context.Context, sz size) (*sample, error) {
	if s := l.shops[sz]; s != nil {
		return s, nil
	}
	s, err := l.ownSample(ctx, fmt.Sprintf("shop_%d_%d", sz.products, sz.days), sz)
	l.shops[sz] = s
	return s, err
}

// ownSample makes a shop in a new database of the name.
func (l *lab) ownSample(ctx context.Context, database string, sz size) (*sample, error) {
	log.Printf("  (generating %d products × %d days)", sz.products, sz.days)
	s := &sample{lab: l, size: sz}
	if err := s.create(ctx, database); err != nil {
		return nil, err
	}
	return s, s.fill(ctx)
}

// noonZone returns a zone in which it is about noon, so that the day does not turn over during a run.
func noonZone() string { return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) }

func (s *sample) create(ctx context.Context, database string) (err error) {
	var address string
	s.environ, address, err = s.database(ctx, database)
	if err != nil {
		return err
	}
	settings, err := app.ReadSettings(s.environ)
	if err != nil {
		return err
	}
	s.app, err = app.Open(ctx, settings, app.Options{Log: slog.Default()})
	if err != nil {
		return err
	}
	s.onClose(s.app.Close)
	spec := shop.Spec{Slug: "bench", TimeZone: noonZone(), Currency: "USD", WeekStart: time.Monday, DefaultFormula: cmp.Or(s.formula, "revenue")}
	s.shop, err = s.app.Shops.Create(ctx, "bench", spec)
	if err != nil {
		return err
	}
	s.today = s.shop.Day(time.Now()).String()
	s.storefront, err = s.app.Shops.CreateKey(ctx, s.shop, "bench", shop.Storefront, "")
	if err != nil {
		return err
	}
	s.backend, err = s.app.Shops.CreateKey(ctx, s.shop, "bench", shop.Backend, "")
	if err != nil {
		return err
	}
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return err
	}
	config.MaxConns, config.ConnConfig.RuntimeParams["shelfrank.shop_id"] = 8, strconv.Itoa(int(s.shop.ID))
	s.db, err = pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	s.onClose(func() error { s.db.Close(); return nil })
	config = config.Copy()
	config.ConnConfig.RuntimeParams["work_mem"], config.ConnConfig.RuntimeParams["jit"] = "256MB", "off"
	s.tuned, err = pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	s.onClose(func() error { s.tuned.Close(); return nil })
	return nil
}

func (s *sample) fill(ctx context.Context) error {
	if err := s.exec(ctx, sampleSQL, fmt.Sprintf("CALL usual.make_catalog(%d, %d)", s.products, s.seed)); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(2)
	for age := s.days - 1; age >= 0; age-- {
		group.Go(func() error {
			return s.exec(groupCtx, fmt.Sprintf("CALL usual.make_day(%d, '%s', %d, %d)", s.products, s.today, age, s.seed))
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.exec(ctx, "ALTER TABLE usual.metrics ADD PRIMARY KEY (day, product_id)",
		"VACUUM ANALYZE usual.metrics, product_metrics, products, product_categories, brands, categories")
}

func (s *sample) exec(ctx context.Context, statements ...string) error {
	for _, sql := range statements {
		if _, err := s.db.Exec(ctx, sql); err != nil {
			return fmt.Errorf("%.80s: %w", sql, err)
		}
	}
	return nil
}

// changeToday changes the newest day of every product, for shelfrank and the baselines alike.
// It vacuums both, or else autovacuum would do so in the middle of one side's measurement.
func (s *sample) changeToday(ctx context.Context) error {
	s.changes++
	return s.exec(ctx, fmt.Sprintf("CALL usual.change_day('%s', %d, %d)", s.today, s.changes, s.seed), "VACUUM ANALYZE usual.metrics, product_metrics")
}

// copyToday gives the baselines the figures that events have brought.
func (s *sample) copyToday(ctx context.Context) error {
	return s.exec(ctx, fmt.Sprintf(`UPDATE usual.metrics u SET views = m.views, likes = m.likes, units = m.units, revenue = m.revenue
		FROM product_metrics m WHERE u.day = '%s' AND m.day = u.day AND m.product_key = u.product_id
		AND (u.views, u.likes, u.units, u.revenue) <> (m.views, m.likes, m.units, m.revenue)`, s.today))
}

package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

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
	// formula is the default one.
	formula string
	environ []string
	// app is for what no command or query does. It works no jobs.
	app  *app.App
	shop *shop.Shop
	// db works for the shop, as the database's owner. So does tuned, on which the best SQL neither
	// spills to disk nor waits to be compiled.
	db, tuned                  *pgxpool.Pool
	today                      string
	storefront, backend, admin string
	queue                      *river.Client[pgx.Tx]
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

// ownSample makes a dense shop in a database of the name.
func (l *lab) ownSample(ctx context.Context, database string, sz size) (*sample, error) {
	s := &sample{lab: l, size: sz, formula: "revenue"}
	return s, s.open(ctx, database, func() error {
		for age := s.days - 1; age >= 0; age-- {
			if err := s.exec(ctx, fmt.Sprintf("CALL usual.make_dense_views(%d, '%s', %d, %d)", s.products, s.today, age, s.seed)); err != nil {
				return err
			}
		}
		return errors.Join(s.sellDays(ctx, "dense_lines"), s.exec(ctx, salesByDay, "CALL usual.total_sales('-infinity')"))
	})
}

// open makes the shop with its catalog, and has fill give it its past. A shop that an earlier run has kept is used as it is.
func (s *sample) open(ctx context.Context, database string, fill func() error) error {
	var kept bool
	if err := s.postgresAdmin.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", database).Scan(&kept); err != nil {
		return err
	}
	if err := s.create(ctx, database, kept); err != nil || kept {
		return err
	}
	log.Printf("  (generating %d products × %d days)", s.products, s.days)
	if err := s.exec(ctx, sampleSQL, salesSQL, fmt.Sprintf("CALL usual.make_catalog(%d, %d)", s.products, s.seed), "ANALYZE products"); err != nil {
		return err
	}
	return errors.Join(fill(), s.exec(ctx, "VACUUM ANALYZE"))
}

// noonZone returns a zone in which it is about noon, so that the day does not turn over during a run.
func noonZone() string { return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) }

func (s *sample) create(ctx context.Context, database string, kept bool) (err error) {
	if !kept {
		if _, _, err := s.database(ctx, database); err != nil {
			return err
		}
	}
	var address string
	s.environ, address = s.settingsFor(database)
	settings, err := app.ReadSettings(s.environ)
	if err != nil {
		return err
	}
	s.app, err = app.Open(ctx, settings, app.Options{Log: slog.Default()})
	if err != nil {
		return err
	}
	s.onClose(s.app.Close)
	spec := shop.Spec{Slug: "bench", TimeZone: noonZone(), Currency: "USD", WeekStart: time.Monday, DefaultFormula: s.formula}
	if kept {
		s.shop, err = s.app.Shops.BySlug(ctx, spec.Slug)
	} else {
		s.shop, err = s.app.Shops.Create(ctx, "bench", spec)
	}
	if err != nil {
		return err
	}
	s.today = s.shop.Day(time.Now()).String()
	for role, key := range map[shop.Role]*string{shop.Storefront: &s.storefront, shop.Backend: &s.backend, shop.Admin: &s.admin} {
		*key, err = s.app.Shops.CreateKey(ctx, s.shop, "bench", role, "")
		if err != nil {
			return err
		}
	}
	return s.connect(ctx, address, s.shop.ID)
}

// connect opens the connections that the benchmark itself works on.
func (s *sample) connect(ctx context.Context, address string, shopID int32) error {
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return err
	}
	config.MaxConns = 8
	config.ConnConfig.RuntimeParams["shelfrank.shop_id"] = strconv.Itoa(int(shopID))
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
	s.queue, err = river.NewClient(riverpgxv5.New(s.db), &river.Config{FetchCooldown: river.FetchCooldownMin})
	return err
}

func (s *sample) exec(ctx context.Context, statements ...string) error {
	for _, sql := range statements {
		if _, err := s.db.Exec(ctx, sql); err != nil {
			return fmt.Errorf("%.80s: %w", sql, err)
		}
	}
	return nil
}

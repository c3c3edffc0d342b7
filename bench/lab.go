package main

import (
	"context"
	"errors"
	"net/url"
	"os"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/platform/embedded"
)

type options struct {
	binary, released, retail, profiles, keep string
	seed                                     uint64
	rounds, storeOrders, realisticDays       int
}

// lab is one run's servers. PostgreSQL has the settings of every private one, so commits are durable.
type lab struct {
	options
	dir             string
	postgres, redis *embedded.Server
	postgresAdmin   *pgx.Conn
	version         string

	shops     map[size]*sample
	real      *sample
	processes []*process
	closers   []func() error
}

// openLab returns a lab that must be closed, even with an error.
func openLab(ctx context.Context, o options) (l *lab, err error) {
	l = &lab{options: o, shops: map[size]*sample{}}
	l.dir = o.keep
	if o.keep == "" {
		l.dir, err = os.MkdirTemp("", "shelfrank-bench-")
		if err != nil {
			return l, err
		}
		l.onClose(func() error { return os.RemoveAll(l.dir) })
	}
	l.postgres, err = embedded.Postgres(ctx, embedded.Options{Dir: l.dir})
	if err != nil {
		return l, err
	}
	l.onClose(l.postgres.Close)
	l.redis, err = embedded.Redis(ctx, embedded.Options{Dir: l.dir})
	if err != nil {
		return l, err
	}
	l.onClose(l.redis.Close)
	l.postgresAdmin, err = pgx.Connect(ctx, l.postgres.URL())
	if err != nil {
		return l, err
	}
	l.onClose(func() error { return l.postgresAdmin.Close(context.Background()) })
	l.version = l.postgresAdmin.PgConn().ParameterStatus("server_version")
	return l, nil
}

func (l *lab) onClose(closer func() error) { l.closers = append(l.closers, closer) }

func (l *lab) close() error {
	errs := []error{l.stopProcesses()}
	for _, closer := range slices.Backward(l.closers) {
		errs = append(errs, closer())
	}
	return errors.Join(errs...)
}

// database makes an empty database, and returns the settings of a shelfrank that uses it, and its URL.
func (l *lab) database(ctx context.Context, name string) (environ []string, address string, err error) {
	for _, statement := range []string{"DROP DATABASE IF EXISTS ", "CREATE DATABASE "} {
		if _, err := l.postgresAdmin.Exec(ctx, statement+name); err != nil {
			return nil, "", err
		}
	}
	environ, address = l.settingsFor(name)
	return environ, address, nil
}

func (l *lab) settingsFor(database string) (environ []string, address string) {
	u, _ := url.Parse(l.postgres.URL()) // It has been connected to.
	u.Path = "/" + database
	return []string{
		"SHELFRANK_DATABASE_URL=" + u.String(), "SHELFRANK_REDIS_URL=" + l.redis.URL(), "SHELFRANK_DATA_DIR=" + l.dir,
		"SHELFRANK_OPERATOR_PASSWORD=" + operatorPassword,
		// Workloads start refreshes themselves. The rate limit is counted, but never reached.
		"SHELFRANK_REFRESH_INTERVAL=24h", "SHELFRANK_RATE_LIMIT=10000000",
	}, u.String()
}

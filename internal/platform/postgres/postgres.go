// Package postgres opens and migrates the database, and scopes every statement to one shop.
//
// Queries name no shop. Row-level security adds the filter and a column default fills in
// shop_id, so a forgotten condition cannot show or change another shop's rows.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/budget"
)

// DB is a pool of connections, all under a role that cannot bypass row-level security.
type DB struct {
	pool *pgxpool.Pool
	// probe is a separate connection for pings and the heartbeat, so that a full pool is not mistaken for an absent
	// server.
	probe *pgxpool.Pool
	// listening makes the connections that River keeps for LISTEN.
	listening *pgxpool.Pool
	// connections shares the pool between shops, so that one shop's slow work or lock leaves the
	// others some.
	connections *budget.Budget
}

const (
	// unbudgeted connections are kept for River and the list of shops, whose statements are short.
	unbudgeted = 4
	// maxWaiting is how many of a shop's statements may queue for a connection before requests are
	// refused. One request can make several hundred.
	maxWaiting = 1000
)

// Open brings the database's schema up to date, and connects. The tracer may be nil.
func Open(ctx context.Context, url string, tracer pgx.QueryTracer) (*DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		// Jobs hold connections for seconds, and readers must not wait behind them.
		config.MaxConns = int32(16 + 2*runtime.GOMAXPROCS(0))
	}
	var db *DB
	err = migrate(ctx, config.Copy(), func(role string, version int64) (err error) {
		config.ConnConfig.Tracer = tracer
		db, err = connect(ctx, config, role, version)
		return err
	})
	return db, err
}

// connect opens the pools of a process whose schema has the version, and makes its first connection.
func connect(ctx context.Context, config *pgxpool.Config, role string, version int64) (*DB, error) {
	mark := rand.Int32()
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		speedUpArrays(conn.TypeMap())
		if err := enterSchema(ctx, conn); err != nil {
			return err
		}
		// JIT compilation costs more than any of our statements gains from it.
		if _, err := conn.Exec(ctx, "SET ROLE "+pgx.Identifier{role}.Sanitize()+"; SET jit = off; "+keepAliveSQL+"; "+markSQL(mark)); err != nil {
			return err
		}
		return refuseNewerSchema(ctx, conn, version)
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	shared := config.MaxConns - min(unbudgeted, config.MaxConns/4)
	config = config.Copy()
	config.MaxConns = 1
	config.MinConns = 0
	config.MinIdleConns = 0
	probe, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		pool.Close()
		return nil, err
	}
	listening, err := pgxpool.NewWithConfig(ctx, config.Copy())
	if err != nil {
		probe.Close()
		pool.Close()
		return nil, err
	}
	db := &DB{pool, probe, listening, budget.New("database statements", int(shared), maxWaiting)}
	if err := pool.Ping(ctx); err != nil {
		db.Close()
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	return db, nil
}

// Close waits for the connections in use, and closes all.
func (db *DB) Close() {
	db.listening.Close()
	db.probe.Close()
	db.pool.Close()
}

// Ping checks that the server answers.
func (db *DB) Ping(ctx context.Context) error { return db.probe.Ping(ctx) }

// Pool is for River. It sees no shop's rows.
func (db *DB) Pool() *pgxpool.Pool { return db.pool }

// Listening is for River's listener, which never gives its connection back. If it took one from Pool,
// the statements prepared on that connection would have to be prepared again.
func (db *DB) Listening() *pgxpool.Pool { return db.listening }

// Budget returns the shops' budget of connections, for metrics.
func (db *DB) Budget() *budget.Budget { return db.connections }

// Global returns queries that see the list of shops, and no shop's rows.
func (db *DB) Global() *dbgen.Queries { return dbgen.New(db.pool) }

// Shop returns queries that each run alone, for the shop, in one round trip.
func (db *DB) Shop(shopID int32) *dbgen.Queries { return dbgen.New(scoped{db, shopID}) }

// NoRows reports whether a query for one row found none.
func NoRows(err error) bool { return errors.Is(err, pgx.ErrNoRows) }

// The SQLSTATE codes that callers act on.
const (
	OutOfRange      = "22003"
	UniqueViolation = "23505"
	CheckViolation  = "23514"
	QueryCanceled   = "57014"
)

// Code returns the SQLSTATE of err, or "" if it did not come from the server.
func Code(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code
	}
	return ""
}

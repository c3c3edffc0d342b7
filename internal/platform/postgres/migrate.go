package postgres

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/shelfrank/shelfrank/db"
)

// migrationLock is the advisory lock under which one process at a time migrates: "shelfrnk".
const migrationLock = 0x7368656c66726e6b

// migratorLifetime is longer than any migration.
const migratorLifetime = 365 * 24 * time.Hour

// migrate applies River's migrations and ours as the configured user. It then calls connect with the role that
// the service works under and the schema's version. That is still under the lock, so that a newer
// process which starts at the same moment finds this one connected.
func migrate(ctx context.Context, config *pgxpool.Config, connect func(role string, version int64) error) error {
	// All of it takes one connection, which lasts until the pool is closed, and so gives up the lock.
	config.MaxConns = 1
	config.MinConns = 0
	config.MinIdleConns = 0
	config.MaxConnLifetime = migratorLifetime
	config.MaxConnIdleTime = migratorLifetime
	config.ConnConfig.RuntimeParams["application_name"] = migratorName
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock($1)", migrationLock); err != nil {
			return err
		}
		return enterSchema(ctx, conn)
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer pool.Close()
	if err := pool.Ping(ctx); err != nil {
		return fmt.Errorf("connect to PostgreSQL: %w", err)
	}

	version, err := migrateSchema(ctx, pool)
	if err != nil {
		return err
	}
	if err := migrateRiver(ctx, pool); err != nil {
		return fmt.Errorf("migrate River's tables: %w", err)
	}
	return pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		role, err := ensureRole(ctx, conn.Conn())
		if err != nil {
			return fmt.Errorf("set up the service's database role (the user must own the database and have CREATEROLE): %w", err)
		}
		return connect(role, version)
	})
}

// migrateSchema applies our migrations, and returns the version of the last.
func migrateSchema(ctx context.Context, pool *pgxpool.Pool) (int64, error) {
	files, err := fs.Sub(db.Migrations, "migrations")
	if err != nil {
		return 0, err
	}
	sqlDB := stdlib.OpenDBFromPool(pool)
	defer sqlDB.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, sqlDB, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return 0, err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return 0, fmt.Errorf("read the schema's version: %w", err)
	}
	err = pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		if 0 < stored && stored < known {
			return refuseOlderProcesses(ctx, conn.Conn(), stored, known)
		}
		return refuseNewerSchema(ctx, conn.Conn(), known)
	})
	if err != nil {
		return 0, err
	}
	if _, err := provider.Up(ctx); err != nil {
		return 0, fmt.Errorf("migrate the schema: %w", err)
	}
	return known, nil
}

func migrateRiver(ctx context.Context, pool *pgxpool.Pool) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

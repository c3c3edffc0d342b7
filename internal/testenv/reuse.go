package testenv

import (
	"context"
	_ "embed"
	"fmt"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Creating and dropping a database costs more than most tests do, so apps take turns in a few
// databases named reused_0, reused_1 and so on. They outlive the process, for the next one to use.
// A new connection must read the catalog afresh, which is slow too, so each database's pool passes from one app to the next.

// keptName is the application_name of such a pool.
const keptName = "kept"

var (
	//go:embed reuse_empty.sql
	emptySQL string
	//go:embed reuse_fingerprint.sql
	fingerprintSQL string
	//go:embed reuse_worn.sql
	wornSQL string
)

// reusable is a database that this process has to itself.
type reusable struct {
	name string
	// conn is a superuser's connection to it, or nil.
	conn *pgx.Conn
	// pool is for its apps, or nil.
	pool *connections
}

// reusables hands each of this process's databases to one test at a time.
type reusables struct {
	mu   sync.Mutex
	idle []*reusable
	// locks is the session whose advisory locks keep other processes out of these databases.
	locks *pgx.Conn
	// next is the lowest number that this process has not tried to lock.
	next int
}

var reused reusables

// reusedDatabase returns a migrated database with no rows, whose IDs start at 1.
func reusedDatabase(t testing.TB) *reusable {
	t.Helper()
	from, err := template()
	Must(t, err)
	db, err := reused.take(context.Background())
	Must(t, err)
	t.Cleanup(func() { reused.release(db) })
	Must(t, db.reset(context.Background(), from))
	return db
}

func (r *reusables) take(ctx context.Context) (*reusable, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if last := len(r.idle) - 1; last >= 0 {
		db := r.idle[last]
		r.idle = r.idle[:last]
		return db, nil
	}
	if r.locks == nil {
		conn, err := connectAsSuperuser(ctx, "postgres")
		if err != nil {
			return nil, err
		}
		r.locks = conn
	}
	for {
		name := fmt.Sprint("reused_", r.next)
		r.next++
		var locked bool
		if err := r.locks.QueryRow(ctx, "SELECT pg_try_advisory_lock(hashtext($1))", name).Scan(&locked); err != nil {
			return nil, err
		}
		if locked {
			return &reusable{name: name}, nil
		}
	}
}

func (r *reusables) release(db *reusable) {
	if db.pool != nil && !db.pool.areIdle() {
		db.closePool()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, db)
}

// reset empties the database. If it is not there, or a test has left it unlike its template, it
// makes a new copy first.
func (db *reusable) reset(ctx context.Context, template string) error {
	if !db.isIntact(ctx, template) {
		if err := db.replace(ctx, template); err != nil {
			return fmt.Errorf("replace %s: %w", db.name, err)
		}
	}
	if err := db.truncateWorn(ctx, template); err != nil {
		return fmt.Errorf("truncate tables of %s: %w", db.name, err)
	}
	_, err := db.conn.Exec(ctx, emptySQL)
	if err != nil || db.pool != nil {
		return err
	}
	pool, err := connect(ctx, databaseURL(db.name)+"&application_name="+keptName)
	if err == nil {
		db.pool = pool
	}
	return err
}

// truncateWorn gives new files, and no statistics, to the tables that have grown or been analysed.
func (db *reusable) truncateWorn(ctx context.Context, template string) error {
	var tables *string
	err := db.conn.QueryRow(ctx, wornSQL).Scan(&tables)
	if err != nil || tables == nil {
		return err
	}
	_, err = db.conn.Exec(ctx, `SET LOCAL session_replication_role = replica; TRUNCATE `+*tables+` CASCADE;
		DELETE FROM pg_statistic WHERE starelid IN (SELECT oid FROM pg_class WHERE relnamespace = 'public'::regnamespace)`)
	if err != nil {
		return err
	}
	return db.stamp(ctx, template)
}

func (db *reusable) closePool() {
	if db.pool != nil {
		db.pool.close()
		db.pool = nil
	}
}

// isIntact ends the other sessions that the last test left, and compares the database's fingerprint with
// the one that stamp put in its comment. One that cannot be reached or read is not intact.
// Nor is one whose catalog has grown, since nothing vacuums that.
func (db *reusable) isIntact(ctx context.Context, template string) bool {
	if db.conn == nil {
		conn, err := connectAsSuperuser(ctx, db.name)
		if err != nil {
			return false
		}
		db.conn = conn
	}
	_, err := db.conn.Exec(ctx, `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
		WHERE datname = current_database() AND pid <> pg_backend_pid() AND application_name <> $1`, keptName)
	if err != nil {
		return false
	}
	var intact bool
	err = db.conn.QueryRow(ctx, `SELECT shobj_description(oid, 'pg_database') = (`+fingerprintSQL+`)
		AND pg_relation_size('pg_attribute') + pg_relation_size('pg_class') < 2e6
		FROM pg_database WHERE datname = current_database()`, template).Scan(&intact)
	return err == nil && intact
}

func (db *reusable) replace(ctx context.Context, template string) error {
	db.closePool()
	if db.conn != nil {
		_ = db.conn.Close(ctx)
		db.conn = nil
	}
	admin, err := connectAsSuperuser(ctx, "postgres")
	if err != nil {
		return err
	}
	defer admin.Close(ctx)
	if _, err := admin.Exec(ctx, "DROP DATABASE IF EXISTS "+db.name+" WITH (FORCE)"); err != nil {
		return err
	}
	if _, err := admin.Exec(ctx, "CREATE DATABASE "+db.name+" OWNER shelfrank TEMPLATE "+template); err != nil {
		return err
	}
	db.conn, err = connectAsSuperuser(ctx, db.name)
	if err != nil {
		return err
	}
	return db.stamp(ctx, template)
}

// stamp puts the database's fingerprint in its comment.
func (db *reusable) stamp(ctx context.Context, template string) error {
	var fingerprint string
	if err := db.conn.QueryRow(ctx, fingerprintSQL, template).Scan(&fingerprint); err != nil {
		return err
	}
	_, err := db.conn.Exec(ctx, fmt.Sprintf("COMMENT ON DATABASE %s IS '%s'", db.name, fingerprint))
	return err
}

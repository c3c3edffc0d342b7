// Package testenv gives each test a real database of its own, and the same app as production.
package testenv

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/db"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// servers are shared by all test processes of a user, and stop by themselves after the last.
var servers = filepath.Join(os.TempDir(), fmt.Sprintf("shelfrank-test-%d", os.Getuid()))

var sharedPostgres = sync.OnceValues(func() (*embedded.Server, error) {
	return embedded.Postgres(context.Background(), embedded.Options{Dir: servers, Settings: map[string]string{
		"max_connections": "500",
		// No test needs its data after a crash of this server, so it writes as little as it can.
		"fsync": "off", "full_page_writes": "off", "synchronous_commit": "off", "wal_level": "minimal", "max_wal_senders": "0",
		// Plans do not depend on when a table happened to be analysed.
		"autovacuum": "off",
	}})
})

var sharedRedis = sync.OnceValues(func() (*embedded.Server, error) {
	return embedded.Redis(context.Background(), embedded.Options{Dir: servers})
})

// template is a migrated database to copy, named after its migrations.
var template = sync.OnceValues(func() (string, error) {
	ctx, hash := context.Background(), sha256.New()
	files, err := fs.Glob(db.Migrations, "migrations/*")
	if err != nil {
		return "", err
	}
	for _, file := range files {
		content, _ := db.Migrations.ReadFile(file)
		hash.Write([]byte(file))
		hash.Write(content)
	}
	name := fmt.Sprintf("template_%x", hash.Sum(nil)[:8])
	return name, administer(func(conn *pgx.Conn) error {
		var exists bool
		if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", name); err != nil {
			return err
		}
		if err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", name).Scan(&exists); err != nil || exists {
			return err
		}
		draft := newName()
		if _, err := conn.Exec(ctx, "CREATE DATABASE "+draft); err != nil {
			return err
		}
		migrated, err := postgres.Open(ctx, databaseURL(draft), nil)
		if err != nil {
			return err
		}
		migrated.Close()
		_, err = conn.Exec(ctx, "ALTER DATABASE "+draft+" RENAME TO "+name)
		return err
	})
})

// Database returns the URL of a new, migrated database, which is dropped after the test. Its user
// owns it and is no superuser. An app needs one only if its test depends on files that have never held a row.
func Database(t testing.TB) string {
	t.Helper()
	name, err := template()
	Must(t, err)
	return createDatabase(t, name)
}

// EmptyDatabase is Database with no schema.
func EmptyDatabase(t testing.TB) string {
	t.Helper()
	return createDatabase(t, "template0")
}

// RedisURL returns the Redis that tests share; shops keep their keys apart. A test that flushes
// or stops Redis must start its own.
func RedisURL(t testing.TB) string {
	t.Helper()
	server, err := sharedRedis()
	Must(t, err)
	return server.URL()
}

func createDatabase(t testing.TB, from string) string {
	t.Helper()
	name := newName()
	run := func(sql string) error {
		return administer(func(conn *pgx.Conn) error {
			_, err := conn.Exec(context.Background(), sql)
			return err
		})
	}
	Must(t, run("CREATE DATABASE "+name+" TEMPLATE "+from))
	t.Cleanup(func() { _ = run("DROP DATABASE " + name + " WITH (FORCE)") })
	return databaseURL(name)
}

func newName() string { return "test_" + strings.ToLower(rand.Text()) }

func administer(fn func(*pgx.Conn) error) error {
	server, err := sharedPostgres()
	if err != nil {
		return err
	}
	conn, err := pgx.Connect(context.Background(), server.URL())
	if err != nil {
		return err
	}
	defer conn.Close(context.Background())
	return fn(conn)
}

func connectAsSuperuser(ctx context.Context, database string) (*pgx.Conn, error) {
	config, err := pgx.ParseConfig(databaseURL(database))
	if err != nil {
		return nil, err
	}
	config.User = "postgres"
	return pgx.ConnectConfig(ctx, config)
}

// databaseURL is only called once the server is known to run.
func databaseURL(name string) string {
	server, _ := sharedPostgres()
	u, _ := url.Parse(server.URL())
	u.Path = "/" + name
	return u.String()
}

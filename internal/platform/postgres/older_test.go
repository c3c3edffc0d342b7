package postgres_test

import (
	"database/sql"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/db"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/pgbouncer"
)

// The last schema versions of the releases.
const (
	schemaOfV1 = 7
	schemaOfV2 = 20
)

// markOfV2 is what each connection of v0.2.0 sends when it opens.
const markOfV2 = "SELECT pg_advisory_lock_shared(1936221548, 42)"

func databaseAt(t *testing.T, version int64) (url string) {
	url = EmptyDatabase(t)
	files, err := fs.Sub(db.Migrations, "migrations")
	Must(t, err)
	sqlDB, err := sql.Open("pgx", url)
	Must(t, err)
	defer sqlDB.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, sqlDB, files, goose.WithDisableGlobalRegistry(true))
	Must(t, err)
	_, err = provider.UpTo(t.Context(), version)
	Must(t, err)
	return url
}

// session returns a connection that has sent the statements.
func session(t *testing.T, url string, statements ...string) *pgx.Conn {
	conn := connect(t, url)
	for _, statement := range statements {
		_, err := conn.Exec(t.Context(), statement)
		Must(t, err)
	}
	return conn
}

// start opens the database as a new process does, and stays connected.
func start(t *testing.T, url string) error {
	opened, err := postgres.Open(t.Context(), url, nil)
	if err == nil {
		t.Cleanup(opened.Close)
	}
	return err
}

func refusal(t *testing.T, url string) string {
	t.Helper()
	message := fmt.Sprint(start(t, url))
	if !strings.Contains(message, "stop all older servers and commands") {
		t.Fatalf("starting gave %s", message)
	}
	return message
}

func TestAMigrationNamesTheProcessesOfEarlierReleasesAndChangesNothing(t *testing.T) {
	t.Parallel()
	url := databaseAt(t, schemaOfV1)
	older := []*pgx.Conn{
		session(t, url, markOfV2, "SELECT 1"),
		// These are the last statements of v0.1.0's connections.
		session(t, url, "-- name: ShopList :many\nSELECT * FROM shops"),
		session(t, url, "-- ping"),
		session(t, url, "BEGIN; SET LOCAL shelfrank.shop_id = 1"),
		session(t, url, "BEGIN", "commit"),
		session(t, url, "BEGIN", "rollback"),
		session(t, url, "SET ROLE NONE; SET jit = off"),
		session(t, url, `LISTEN "public.river_insert"`),
	}
	message := refusal(t, url)
	for i, conn := range older {
		if !strings.Contains(message, fmt.Sprint(conn.PgConn().PID())) {
			t.Errorf("connection %d is not in: %s", i, message)
		}
	}
	var version int
	Must(t, older[0].QueryRow(t.Context(), "SELECT max(version_id) FROM goose_db_version").Scan(&version))
	Equal(t, version, schemaOfV1)

	for _, conn := range older {
		Must(t, conn.Close(t.Context()))
	}
	Must(t, start(t, url))
}

func TestOtherSessionsAndNewProcessesDoNotStopAMigration(t *testing.T) {
	t.Parallel()
	url := databaseAt(t, schemaOfV2)
	session(t, url)
	session(t, url+"&application_name=psql", "BEGIN", "commit")
	// A backup, before it has read a table. After that, a migration that alters the table waits for it.
	session(t, url, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL shelfrank.backup = on", "SELECT count(*) FROM pg_class")
	session(t, EmptyDatabase(t), markOfV2, "-- ping")
	var group errgroup.Group
	for range 4 {
		group.Go(func() error { return start(t, url) })
	}
	Must(t, group.Wait())
}

func TestAPoolersConnectionsStopAMigrationOnlyWhileAnOlderProcessHasThem(t *testing.T) {
	t.Parallel()
	direct := databaseAt(t, schemaOfV2)
	url := pgbouncer.Start(t, direct, "")(direct)
	first := session(t, url, "-- ping")
	second := session(t, url, markOfV2)
	Equal(t, strings.Count(refusal(t, url), "(pid "), 1)

	Must(t, first.Close(t.Context()))
	Must(t, second.Close(t.Context()))
	Must(t, start(t, url))
}

func TestAProcessOfThisReleaseStopsTheNextMigration(t *testing.T) {
	t.Parallel()
	url := databaseAt(t, schemaOfV2)
	Must(t, start(t, url))
	// To the next process, the last migration is now a new one.
	session(t, url, "DELETE FROM goose_db_version WHERE version_id = (SELECT max(version_id) FROM goose_db_version)")
	refusal(t, url)
}

func TestAProcessThatWasCutOffDuringAMigrationCannotConnectAgain(t *testing.T) {
	t.Parallel()
	url := databaseAt(t, schemaOfV2)
	older, err := postgres.Open(t.Context(), url, nil)
	Must(t, err)
	defer older.Close()
	older.Pool().Reset()
	session(t, url, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
	if _, err := older.Global().ShopList(t.Context()); !strings.Contains(fmt.Sprint(err), "schema version 9999") {
		t.Fatalf("a query gave %v", err)
	}
}

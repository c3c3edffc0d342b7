package backup_test

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/app/backup"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/ports"
)

// fill gives the database two shops with published lists, and leaves nothing running on it.
func fill(t *testing.T, database string) string {
	env := NewPart(t, app.API, "SHELFRANK_DATABASE_URL="+database)
	env.Clock.Set("2025-01-07T12:00:00Z")
	for _, slug := range []string{"uk", "kr"} {
		s := env.Shop(slug)
		// A dump's own syntax must not confuse the count of its rows.
		s.Upsert(Vars{"id": `\.`, "name": "a\n\\.\nCOPY public.shops (id) FROM stdin;\n한글"})
		s.Record(Order(`\.`, "2025-01-06", 1, "4"), Event("VIEW", "mug", "2025-01-06"))
		s.Refresh()
	}
	env.Stop()
	return database
}

// mustServe starts the app on a restored database, and reads and writes there.
func mustServe(t *testing.T, database string) {
	t.Helper()
	env := NewPart(t, app.API, "SHELFRANK_DATABASE_URL="+database)
	env.Clock.Set("2025-01-07T12:00:00Z")
	kr, err := env.Shops.BySlug(t.Context(), "kr")
	Must(t, err)
	backend := env.Client(kr, shop.Backend)
	Equal(t, backend.Query(`{ rankings(date: "2025-01-06", size: 1) { entries { product { id } } } }`, nil).Text("rankings.entries.0.product.id"), `\.`)
	Equal(t, backend.Query(EventsRecord, Vars{"events": []Vars{Order("mug", "2025-01-06", 1, "9")}}).Text("eventsRecord.accepted"), "1")
	Must(t, env.WorkOff(t.Context(), kr))
}

// as returns the URL for another user. The tests' server trusts whoever reaches its socket.
func as(user, database string) string {
	return userParameter.ReplaceAllString(database, "user="+user)
}

var userParameter = regexp.MustCompile(`user=[^&]*`)

func connect(t *testing.T, database string) *pgx.Conn {
	conn, err := pgx.Connect(t.Context(), database)
	Must(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func execute(t *testing.T, database, sql string) {
	t.Helper()
	_, err := connect(t, database).Exec(t.Context(), sql)
	Must(t, err)
}

// contents returns every row of the schema's tables and the state of its sequences. It reads as
// the superuser, from whom no policy hides anything.
func contents(t *testing.T, database, schema string) map[string]string {
	t.Helper()
	conn := connect(t, as("postgres", database))
	rows, _ := conn.Query(t.Context(), `SELECT relname::text, CASE relkind WHEN 'S' THEN format('SELECT last_value || is_called::text FROM %s', oid::regclass)
		ELSE format($$SELECT coalesce(string_agg(t::text, '|' ORDER BY t::text), '') FROM %s t$$, oid::regclass) END
		FROM pg_class WHERE relnamespace = to_regnamespace(quote_ident($1)) AND relkind IN ('r', 'S')`, schema)
	queries, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct{ Name, SQL string }])
	Must(t, err)
	all := map[string]string{}
	for _, query := range queries {
		var text string
		Must(t, conn.QueryRow(t.Context(), query.SQL).Scan(&text))
		all[query.Name] = text
	}
	return all
}

func dump(t *testing.T, database string) (*bytes.Buffer, *backup.Summary) {
	t.Helper()
	var archive bytes.Buffer
	summary, err := backup.Dump(t.Context(), database, &archive)
	Must(t, err)
	return &archive, summary
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want %q", err, want)
	}
}

// startPgBouncer runs PgBouncer before the tests' server, with more lines of settings. It returns
// the function that turns a database's URL into one through it.
func startPgBouncer(t *testing.T, database, settings string) func(string) string {
	server, err := pgx.ParseConfig(database)
	Must(t, err)
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer"
	}
	port, file := ports.Free(t, 1)[0], filepath.Join(ServerDir(t), "pgbouncer.ini")
	Must(t, os.WriteFile(file, fmt.Appendf(nil, "[databases]\n* = host=%s user=%s\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\n"+
		"unix_socket_dir =\nauth_type = any\n%s\n", server.Host, server.User, port, settings), 0o644))
	cmd := exec.Command(program, file)
	// PgBouncer refuses to run as root, and only PostgreSQL's own user can reach its socket.
	if info, err := os.Stat(server.Host); err == nil && os.Geteuid() == 0 {
		owner := info.Sys().(*syscall.Stat_t)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
	}
	var log bytes.Buffer
	if cmd.Stderr = &log; cmd.Start() != nil {
		t.Fatal("PgBouncer, which `make test` installs, did not start")
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		if _ = cmd.Wait(); t.Failed() {
			t.Log(log.String())
		}
	})
	through := func(database string) string {
		u, err := url.Parse(database)
		Must(t, err)
		return fmt.Sprintf("postgres://%s@127.0.0.1:%d%s?sslmode=disable", server.User, port, u.Path)
	}
	Eventually(t, "PgBouncer answers", func() bool {
		conn, err := pgx.Connect(t.Context(), through(database))
		return err == nil && conn.Close(t.Context()) == nil
	})
	return through
}

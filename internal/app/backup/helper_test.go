package backup_test

import (
	"bytes"
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/app/backup"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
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
	summary, err := backup.Dump(t.Context(), database, t.TempDir(), &archive)
	Must(t, err)
	return &archive, summary
}

func restore(t *testing.T, database string, archive *bytes.Buffer) error {
	_, err := backup.Restore(t.Context(), database, t.TempDir(), archive)
	return err
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want %q", err, want)
	}
}

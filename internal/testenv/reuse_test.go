package testenv_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestADatabaseIsReusedUnlessItWasChanged(t *testing.T) {
	const oid = "SELECT oid FROM pg_database WHERE datname = current_database()"
	// Row-level security hides the statistics of a shop's own tables.
	const analysed = "EXISTS (SELECT FROM pg_stats WHERE tablename = 'shops')"
	for _, c := range []struct {
		name, sql string
		reused    bool
	}{
		{"rows", "UPDATE products SET hidden = true", true},
		{"a table's name", "ALTER TABLE products RENAME TO away", false},
		{"a constraint", "ALTER TABLE products ADD CHECK (false) NOT VALID", false},
		{"a default", "ALTER TABLE river_job ALTER attempt SET DEFAULT 4", false},
		{"a policy", "DROP POLICY backup ON products", false},
		{"statistics", "ANALYZE shops; DO $$ BEGIN ASSERT " + analysed + "; END $$", true},
		{"an empty table's statistics", "ANALYZE webhooks", true},
		{"the record of migrations", "DELETE FROM river_migration", false},
		{"many rows", "INSERT INTO changes (kind) SELECT 'visibility' FROM generate_series(1, 50000)", true},
	} {
		var before string
		t.Run("change "+c.name, func(t *testing.T) {
			s := NewPart(t, app.API).Shop("shop")
			s.Upsert(Vars{"id": "mug"})
			before = s.Select(oid)
			s.Exec(c.sql)
		})
		t.Run("after "+c.name, func(t *testing.T) {
			s := NewPart(t, app.API).Shop("shop")
			Equal(t, s.Select(oid) == before, c.reused)
			Equal(t, s.ID, 1)
			Equal(t, s.Select("SELECT count(*) FROM products"), "0")
			Equal(t, s.Select("SELECT pg_relation_size('changes') < 1e6"), "true")
			Equal(t, s.Select(analysed), "false")
			Equal(t, s.Select("SELECT reltuples FROM pg_class WHERE relname = 'webhooks'"), "-1")
		})
	}
}

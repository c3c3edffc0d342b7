package backup_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app/backup"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/pgbouncer"
)

func TestEveryTableComesBackThroughPgBouncer(t *testing.T) {
	t.Parallel()
	source := fill(t, Database(t))
	want := contents(t, source, "public")
	if !strings.Contains(want["products"], "한글") || want["books"] == "" || want["mv_product_rank"] == "" {
		t.Fatal("the comparison would not see the shops' rows")
	}
	for name, settings := range map[string]string{
		"options are ignored": "pool_mode = session\nignore_startup_parameters = options",
		"options are refused": "pool_mode = session\ndefault_pool_size = 1",
		"transaction mode":    "pool_mode = transaction\nignore_startup_parameters = options",
	} {
		t.Run(name, func(t *testing.T) {
			through, target := pgbouncer.Start(t, source, settings), EmptyDatabase(t)
			// The URL may have parameters that only pgx knows.
			archive, summary := dump(t, through(source)+"&pool_max_conns=5&statement_cache_capacity=9")
			Equal(t, summary.LeftOut, nil)
			Must(t, restore(t, through(target), archive))
			Equal(t, contents(t, target, "public"), want)
			if name == "options are ignored" {
				mustServe(t, through(target))
			}
		})
	}
}

// dumpAsReleased runs pg_dump as v0.1.0 did, on the whole database.
func dumpAsReleased(t *testing.T, database, options string) *bytes.Buffer {
	program, err := embedded.PostgresProgram("pg_dump")
	Must(t, err)
	cmd := exec.CommandContext(t.Context(), program, "--format=custom", "--enable-row-security", "--no-privileges", "--dbname="+database)
	cmd.Env, cmd.Stderr = append(os.Environ(), "PGOPTIONS="+options), t.Output()
	archive, err := cmd.Output()
	Must(t, err)
	return bytes.NewBuffer(archive)
}

func TestOnlyWhatIsShelfranksIsRestored(t *testing.T) {
	t.Parallel()
	source := fill(t, Database(t))
	want := contents(t, source, "public")
	execute(t, as("postgres", source), `CREATE EXTENSION pg_stat_statements; CREATE EXTENSION citext;
		CREATE SCHEMA auth; CREATE TABLE auth.users (mail citext); GRANT USAGE ON SCHEMA auth TO PUBLIC; GRANT SELECT ON auth.users TO PUBLIC;
		CREATE FUNCTION public.helper(integer) RETURNS integer LANGUAGE internal AS 'int4abs';
		SET client_min_messages = error; CREATE PUBLICATION realtime FOR TABLE shops`)
	released := dumpAsReleased(t, source, "-c shelfrank.backup=on")
	execute(t, as("postgres", source), `CREATE SCHEMA vault; CREATE TABLE vault.secrets (); CREATE TABLE public."Closed" (id serial)`)
	execute(t, source, `CREATE TABLE notes (mail citext)`)
	archive, summary := dump(t, source)
	Equal(t, summary.LeftOut, []string{`public."Closed"`, "public.notes"})

	for _, archive := range []*bytes.Buffer{archive, released} {
		target := EmptyDatabase(t)
		Must(t, restore(t, target, archive))
		Equal(t, contents(t, target, "public"), want)
		Equal(t, contents(t, target, "auth"), nil)
	}
}

func TestAUserWithASchemaOfItsOwnName(t *testing.T) {
	t.Parallel()
	ownSchema := func(user string) string {
		database := EmptyDatabase(t)
		execute(t, as("postgres", database), fmt.Sprintf(`DO $$ BEGIN EXECUTE format('ALTER DATABASE %%I OWNER TO %[1]s', current_database()); END $$;
			CREATE SCHEMA %[1]s AUTHORIZATION %[1]s`, `"`+user+`"`))
		return as(user, database)
	}
	// Roles belong to the server, which other tests share.
	user, server := "Own-"+rand.Text(), as("postgres", EmptyDatabase(t))
	execute(t, server, `CREATE ROLE "`+user+`" LOGIN CREATEROLE`)

	source := fill(t, ownSchema(user))
	want := contents(t, source, user)
	Equal(t, []bool{want["books"] != "", len(contents(t, source, "public")) == 0}, []bool{true, true})
	archive, _ := dump(t, source)

	plain := EmptyDatabase(t)
	Must(t, restore(t, plain, archive))
	Equal(t, contents(t, plain, "public"), want)
	execute(t, plain, `CREATE SCHEMA "`+user+`"`) // The restore has left none behind.

	// A schema that comes after the tables does not hide them.
	execute(t, plain, "CREATE SCHEMA shelfrank")
	archive, _ = dump(t, plain)
	mustServe(t, plain)
	Equal(t, contents(t, plain, "shelfrank"), nil)

	back := ownSchema(user)
	Must(t, restore(t, back, archive))
	Equal(t, contents(t, back, user), want)
	mustServe(t, back)
}

func TestABackupIsWholeOrFails(t *testing.T) {
	source := fill(t, Database(t))
	var out bytes.Buffer
	fails := func(want string) {
		t.Helper()
		_, err := backup.Dump(t.Context(), source, t.TempDir(), &out)
		wantError(t, err, want)
		Equal(t, out.Len(), 0)
	}

	hollow := EmptyDatabase(t)
	wantError(t, restore(t, hollow, dumpAsReleased(t, source, "")), "holds none of their data")
	Equal(t, contents(t, hollow, "public"), nil)

	execute(t, source, "CREATE POLICY narrow ON books AS RESTRICTIVE USING (shop_id = 1)")
	fails("would keep rows of books out")
	execute(t, source, "DROP POLICY narrow ON books; ALTER POLICY backup ON products USING (shop_id = 1)")
	fails("would keep rows of products out")
	execute(t, source, "DROP POLICY backup ON products; CALL allow_backup('products')")

	// This pg_dump leaves rows out, and ends well.
	program, err := embedded.PostgresProgram("pg_dump")
	Must(t, err)
	dir := t.TempDir()
	Must(t, os.WriteFile(filepath.Join(dir, "pg_dump"), fmt.Appendf(nil, "#!/bin/sh\nexec %q \"$@\" --exclude-table-data=books\n", program), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	fails("the backup is not whole: it lacks the table public.books")
}

func TestAFullDiskIsNamedAsTheCause(t *testing.T) {
	t.Parallel()
	source := fill(t, Database(t))
	// So large a dump is still being made when its first bytes are written.
	execute(t, as("postgres", source), `UPDATE products SET name = (SELECT string_agg(md5(id || n), '') FROM generate_series(1, 200000) n) WHERE key = 0`)
	closed, disk := io.Pipe()
	Must(t, closed.CloseWithError(syscall.ENOSPC))
	_, err := backup.Dump(t.Context(), source, t.TempDir(), disk)
	Equal(t, errors.Is(err, syscall.ENOSPC), true)
}

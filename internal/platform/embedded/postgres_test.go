package embedded

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestPostgresIsLikeAManagedDatabase(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	s, err := Postgres(t.Context(), Options{Dir: dir, Settings: map[string]string{"work_mem": "7MB"}})
	check(t, err)
	defer s.Close()

	for sql, want := range map[string]string{
		`SELECT (rolsuper, rolbypassrls, rolcreaterole, rolcreatedb) FROM pg_roles WHERE rolname = current_user`:                           "(f,f,t,t)",
		`SELECT (datname, datdba::regrole, pg_encoding_to_char(encoding), datcollate) FROM pg_database WHERE datname = current_database()`: "(shelfrank,shelfrank,UTF8,C)",
		`CREATE TABLE t AS SELECT 1 AS n; SELECT n FROM t`:                                                                                 "1",
		`SHOW listen_addresses`:   "",
		`SHOW fsync`:              "on",
		`SHOW synchronous_commit`: "on",
		`SHOW work_mem`:           "7MB",
	} {
		if got := query(t, s.URL(), sql); got != want {
			t.Errorf("%s = %q, want %q", sql, got, want)
		}
	}
	for _, name := range []string{clusterDir, postgresSocket, controlSocket, logFile} {
		info, err := os.Stat(s.home.path(name))
		check(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v", name, info.Mode())
		}
	}
}

func TestAwkwardPaths(t *testing.T) {
	t.Parallel()
	psql, err := PostgresProgram("psql")
	check(t, err)
	for name, folder := range map[string]string{
		"punctuation":      `My Shop's "dätä" 5%+&$x#?`,
		"longest unlinked": strings.Repeat("x", maxHomeLength-len("/tmp/embedded-1234567890//postgres")),
		"comma":            "a,b",
		"long":             strings.Repeat("a long name/", 20),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := tempDir(t)
			check(t, allowSearch(root))
			dir := filepath.Join(root, folder)
			s := use(t, postgres{}, dir)
			if got := query(t, s.URL(), "SELECT 1"); got != "1" {
				t.Errorf("pgx read %q", got)
			}
			if out, err := exec.CommandContext(t.Context(), psql, "-XAtc", "SELECT 2", s.URL()).CombinedOutput(); string(out) != "2\n" {
				t.Errorf("psql read %q: %v", out, err)
			}
			check(t, redisClient(t, use(t, redis{}, dir)).Ping(t.Context()).Err())

			check(t, s.Close())
			if s.home.alias != "" {
				if _, err := os.Stat(filepath.Dir(s.home.alias)); !errors.Is(err, fs.ErrNotExist) {
					t.Errorf("the link's folder outlived Close: %v", err)
				}
			}
		})
	}
}

func TestFailedStartQuotesTheLogAndLeavesTheDataUsable(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	_, err := Postgres(t.Context(), Options{Dir: dir, Settings: map[string]string{"fsync": "off", "no_such_setting": "1"}})
	if err == nil || !strings.Contains(err.Error(), `unrecognized configuration parameter "no_such_setting"`) {
		t.Fatalf("got %v, want PostgreSQL's own complaint", err)
	}
	query(t, use(t, postgres{}, dir).URL(), "SELECT 1")
}

func TestCancelledStartLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error)
	go func() {
		_, err := Postgres(ctx, Options{Dir: dir})
		result <- err
	}()
	awaitInitdb(t, dir)
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want context.Canceled", err)
	}
	eventually(t, "everything stops", func() bool { return stopped(t, dir, "postgres") })
}

func awaitInitdb(t *testing.T, dir string) {
	t.Helper()
	eventually(t, "initdb is under way", func() bool {
		_, err := os.Stat(filepath.Join(dir, "postgres", draftDir, "global", "pg_control"))
		return err == nil
	})
}

func TestRootAndOrdinaryUsers(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can act as two users; the other tests cover an ordinary one")
	}
	root := tempDir(t)

	_, err := Postgres(t.Context(), Options{Dir: filepath.Join(root, "inner", "data")})
	if err == nil || !strings.Contains(err.Error(), "cannot enter "+root+":") {
		t.Errorf("got %v, want an error that names the closed folder", err)
	}

	check(t, allowSearch(root))
	ordinary, err := accountFor(filepath.Join(root, "none"))
	check(t, err)
	dir := filepath.Join(root, "theirs")
	check(t, ordinary.mkdir(dir))
	c := startCommand(t, dir, func(cmd *exec.Cmd) {
		// The test's own executable is in a folder of root's.
		program, err := os.ReadFile(cmd.Path)
		check(t, err)
		cmd.Path = filepath.Join(root, "command")
		cmd.Dir = root
		// No child may inherit the file while it is open for writing, or it could not be run.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		check(t, os.WriteFile(cmd.Path, program, 0o755))
		cmd.SysProcAttr.Credential = (*syscall.Credential)(ordinary)
	})
	query(t, c.url(t), "SELECT 1")
	c.finish(t)

	_, err = Postgres(t.Context(), Options{Dir: dir})
	if err == nil || !strings.Contains(err.Error(), "run as that user") {
		t.Errorf("got %v, want a refusal to touch another user's data", err)
	}
}

func BenchmarkPostgres(b *testing.B) {
	cycle := func(b *testing.B, dir string) {
		s, err := Postgres(b.Context(), Options{Dir: dir})
		check(b, err)
		check(b, s.Close())
	}
	b.Run("create", func(b *testing.B) {
		for b.Loop() {
			cycle(b, tempDir(b))
		}
	})
	dir := tempDir(b)
	cycle(b, dir)
	b.Run("start and stop", func(b *testing.B) {
		for b.Loop() {
			cycle(b, dir)
		}
	})
	use(b, postgres{}, dir)
	b.Run("join", func(b *testing.B) {
		for b.Loop() {
			cycle(b, dir)
		}
	})
}

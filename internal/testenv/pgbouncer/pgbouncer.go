// Package pgbouncer runs a real connection pooler for tests.
package pgbouncer

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/ports"
)

// Start runs PgBouncer before the tests' server, with more lines of settings. It returns
// the function that turns a database's URL into one through it.
func Start(t *testing.T, database, settings string) func(string) string {
	server, err := pgx.ParseConfig(database)
	testenv.Must(t, err)
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer"
	}
	port := ports.Free(t, 1)[0]
	file := filepath.Join(testenv.ServerDir(t), "pgbouncer.ini")
	testenv.Must(t, os.WriteFile(file, fmt.Appendf(nil, "[databases]\n* = host=%s user=%s\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\n"+
		"unix_socket_dir =\nauth_type = any\n%s\n", server.Host, server.User, port, settings), 0o644))
	cmd := exec.Command(program, file)
	// PgBouncer refuses to run as root, and only PostgreSQL's own user can reach its socket.
	if info, err := os.Stat(server.Host); err == nil && os.Geteuid() == 0 {
		owner := info.Sys().(*syscall.Stat_t)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
	}
	var log bytes.Buffer
	cmd.Stderr = &log
	if cmd.Start() != nil {
		t.Fatal("PgBouncer, which `make test` installs, did not start")
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if t.Failed() {
			t.Log(log.String())
		}
	})
	through := func(database string) string {
		u, err := url.Parse(database)
		testenv.Must(t, err)
		return fmt.Sprintf("postgres://%s@127.0.0.1:%d%s?sslmode=disable", server.User, port, u.Path)
	}
	testenv.Eventually(t, "PgBouncer answers", func() bool {
		conn, err := pgx.Connect(t.Context(), through(database))
		return err == nil && conn.Close(t.Context()) == nil
	})
	return through
}

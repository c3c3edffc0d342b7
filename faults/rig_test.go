package faults

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// build returns the path of shelfrank, which has the race detector if the test does. It stays in
// bin/tests, so that it is linked again only after a change.
var build = sync.OnceValues(func() (string, error) {
	info, _ := debug.ReadBuildInfo()
	race := fmt.Sprint("race=", slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}))
	binary := filepath.Join(Root(), "bin", "tests", race, "shelfrank")
	out, err := exec.Command("go", "build", "-"+race, "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "../cmd/shelfrank").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build shelfrank: %w\n%s", err, out)
	}
	return binary, nil
})

// rig is a deployment. Its processes know its stores only by their URLs, as they would a managed
// service's, and the database's owner is no superuser.
type rig struct {
	t               *testing.T
	binary, dir     string
	environ         []string
	postgres, redis *embedded.Server
	// observer is the test's own way into PostgreSQL.
	observer *pgxpool.Pool
}

func newRig(t *testing.T, environ ...string) *rig {
	t.Helper()
	binary, err := build()
	Must(t, err)
	r := &rig{t: t, binary: binary, dir: ServerDir(t)}
	r.startPostgres()
	t.Cleanup(func() { _ = r.postgres.Close() })
	config, err := pgxpool.ParseConfig(r.postgres.URL())
	Must(t, err)
	// PostgreSQL may have been restarted since a connection was last used.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return true }
	r.observer, err = pgxpool.NewWithConfig(t.Context(), config)
	Must(t, err)
	t.Cleanup(r.observer.Close)
	r.startRedis()
	t.Cleanup(func() { _ = r.redis.Close() })
	r.environ = append([]string{
		"SHELFRANK_DATABASE_URL=" + r.postgres.URL(), "SHELFRANK_REDIS_URL=" + r.redis.URL(),
		"SHELFRANK_LISTEN=127.0.0.1:0", "SHELFRANK_OPERATOR_PASSWORD=" + OperatorPassword, "SHELFRANK_RATE_LIMIT=0",
		"SHELFRANK_REFRESH_INTERVAL=1s", "SHELFRANK_WEBHOOK_ALLOW_CIDRS=127.0.0.1/32",
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
	}, environ...)
	return r
}

func (r *rig) startPostgres() {
	var err error
	// The machine stays up, so whatever PostgreSQL has written survives its crash.
	r.postgres, err = embedded.Postgres(r.t.Context(), embedded.Options{Dir: r.dir, Settings: map[string]string{"fsync": "off"}})
	Must(r.t, err)
}

func (r *rig) startRedis() {
	var err error
	r.redis, err = embedded.Redis(r.t.Context(), embedded.Options{Dir: r.dir})
	Must(r.t, err)
}

// command returns a process that shares no files with another.
func (r *rig) command(args ...string) *exec.Cmd {
	cmd := exec.Command(r.binary, args...)
	cmd.Env = append([]string{"SHELFRANK_DATA_DIR=" + r.t.TempDir()}, r.environ...)
	return cmd
}

// run returns the output of a command, which must succeed.
func (r *rig) run(args ...string) (stdout, stderr string) {
	r.t.Helper()
	var out, notices strings.Builder
	cmd := r.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &notices
	if err := cmd.Run(); err != nil {
		r.t.Fatalf("shelfrank %s: %v\n%s%s", strings.Join(args, " "), err, &out, &notices)
	}
	return strings.TrimSpace(out.String()), strings.TrimSpace(notices.String())
}

// query returns a shop's rows.
func query[T any](r *rig, slug string, row pgx.RowToFunc[T], sql string) []T {
	r.t.Helper()
	ctx := context.Background()
	conn, err := r.observer.Acquire(ctx)
	Must(r.t, err)
	defer conn.Release()
	_, err = conn.Exec(ctx, "SELECT set_config('shelfrank.shop_id', coalesce((SELECT id::text FROM shops WHERE slug = $1), ''), false)", slug)
	Must(r.t, err)
	rows, _ := conn.Query(ctx, sql)
	all, err := pgx.CollectRows(rows, row)
	Must(r.t, err)
	return all
}

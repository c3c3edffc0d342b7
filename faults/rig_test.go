package faults

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// binary is where build puts shelfrank.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "shelfrank-faults-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "shelfrank")
	m.Run()
}

// build uses the race detector if the test does.
var build = sync.OnceValue(func() error {
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	if out, err := exec.Command("go", "build", fmt.Sprint("-race=", race), "-ldflags=-s -w", "-o", binary, "../cmd/shelfrank").CombinedOutput(); err != nil {
		return fmt.Errorf("build shelfrank: %w\n%s", err, out)
	}
	return nil
})

// rig is a deployment. Its processes know its stores only by their URLs, as they would a managed
// service's, and the database's owner is no superuser.
type rig struct {
	t               *testing.T
	dir             string
	environ         []string
	postgres, redis *embedded.Server
}

func newRig(t *testing.T, environ ...string) *rig {
	t.Helper()
	Must(t, build())
	r := &rig{t: t, dir: ServerDir(t)}
	r.startPostgres()
	t.Cleanup(func() { _ = r.postgres.Close() })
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
	cmd := exec.Command(binary, args...)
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
	conn, err := pgx.Connect(ctx, r.postgres.URL())
	Must(r.t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "SELECT set_config('shelfrank.shop_id', id::text, false) FROM shops WHERE slug = $1", slug)
	Must(r.t, err)
	rows, _ := conn.Query(ctx, sql)
	all, err := pgx.CollectRows(rows, row)
	Must(r.t, err)
	return all
}

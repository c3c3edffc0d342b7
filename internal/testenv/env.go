package testenv

import (
	"context"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
)

// OperatorPassword is the operator's password of every test app.
const OperatorPassword = "operator-password-for-tests"

// Env is a running app on a database of its own.
type Env struct {
	*app.App
	// URL is the base of its routes.
	URL   string
	Clock *Clock
	// SQL sees its statements.
	SQL *Statements

	t       testing.TB
	environ []string
	pool    *connections
	stop    func()
	logged  logBuffer
}

// New starts an app that answers requests and works jobs. Settings are given as in the
// environment, such as "SHELFRANK_PARTITIONS=4". No refresh is scheduled unless one asks for it.
func New(t testing.TB, settings ...string) *Env {
	t.Helper()
	return NewPart(t, app.Everything, settings...)
}

// NewPart is New for one part. With app.API, jobs stay in their queues.
func NewPart(t testing.TB, part app.Part, settings ...string) *Env {
	t.Helper()
	environ := []string{
		"SHELFRANK_REDIS_URL=" + RedisURL(t), "SHELFRANK_DATA_DIR=" + t.TempDir(),
		"SHELFRANK_OPERATOR_PASSWORD=" + OperatorPassword, "SHELFRANK_REFRESH_INTERVAL=24h",
	}
	const database = "SHELFRANK_DATABASE_URL="
	var pool *connections
	if !slices.ContainsFunc(settings, func(setting string) bool { return strings.HasPrefix(setting, database) }) {
		db := reusedDatabase(t)
		environ = append(environ, database+databaseURL(db.name))
		pool = db.pool
	}
	return start(t, part, &Clock{}, append(environ, settings...), pool)
}

// Another starts a second instance on the same stores and clock.
func (e *Env) Another(part app.Part, settings ...string) *Env {
	e.t.Helper()
	return start(e.t, part, e.Clock, slices.Concat(e.environ, settings), nil)
}

// Environ returns the app's settings, for a command that is to share its stores.
func (e *Env) Environ() []string { return slices.Clone(e.environ) }

// Stop shuts the instance down before the test ends, and closes its connections.
func (e *Env) Stop() {
	e.stop()
	e.pool.close()
}

// start makes new connections if pool is nil.
func start(t testing.TB, part app.Part, clock *Clock, environ []string, pool *connections) *Env {
	t.Helper()
	settings, err := app.ReadSettings(environ)
	Must(t, err)
	if pool == nil {
		pool, err = connect(t.Context(), withFewConnections(settings.DatabaseURL))
		Must(t, err)
		t.Cleanup(pool.close)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	Must(t, err)
	e := &Env{URL: "http://" + listener.Addr().String(), Clock: clock, SQL: &pool.statements, pool: pool, t: t, environ: environ}
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	if slices.Contains(environ, KeepLog) {
		log = slog.New(slog.NewMultiHandler(log.Handler(), slog.NewTextHandler(&e.logged, &slog.HandlerOptions{Level: slog.LevelDebug})))
	}
	e.App, err = app.Open(t.Context(), settings, app.Options{Log: log, Listener: listener, Now: clock.Now, DB: pool.db})
	Must(t, err)

	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- e.Serve(ctx, part) }()
	e.stop = sync.OnceFunc(func() {
		httpClient.CloseIdleConnections()
		cancel()
		if err := <-served; err != nil {
			t.Errorf("serve: %v", err)
		}
		if err := e.Close(); err != nil {
			t.Errorf("close: %v", err)
		}
	})
	t.Cleanup(e.stop)
	return e
}

// ServerDir returns a folder for a private server of the test's own. Unlike t.TempDir, the user
// that PostgreSQL runs as can reach it.
func ServerDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "shelfrank-")
	Must(t, err)
	Must(t, os.Chmod(dir, 0o711))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

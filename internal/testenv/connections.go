package testenv

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// connections are an app's pool, and what sees its statements.
type connections struct {
	db         *postgres.DB
	statements Statements
	closed     atomic.Bool
}

func connect(ctx context.Context, url string) (c *connections, err error) {
	c = &connections{}
	c.db, err = postgres.Open(context.WithoutCancel(ctx), url, &c.statements)
	return c, err
}

// withFewConnections gives a pool the size that it has on a small machine, unless the test has chosen one.
// A worker that starts fills its pool at once, as each queue takes a connection.
func withFewConnections(url string) string {
	if strings.Contains(url, "pool_max_conns") {
		return url
	}
	return url + "&pool_max_conns=12"
}

func (c *connections) close() {
	c.closed.Store(true)
	c.db.Close()
}

// areIdle reports whether another app could take them over.
func (c *connections) areIdle() bool {
	return !c.closed.Load() && c.db.Pool().Stat().AcquiredConns() == 0
}

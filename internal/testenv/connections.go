package testenv

import (
	"context"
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

func (c *connections) close() {
	c.closed.Store(true)
	c.db.Close()
}

// areIdle reports whether another app could take them over.
func (c *connections) areIdle() bool {
	return !c.closed.Load() && c.db.Pool().Stat().AcquiredConns() == 0
}

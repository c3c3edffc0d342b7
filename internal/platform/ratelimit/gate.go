package ratelimit

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/shelfrank/shelfrank/internal/platform/memo"
)

const (
	// MaxMisses is how many names that do not exist a gate looks up for one address in a second.
	MaxMisses = 10
	// strangeLookUps is how many names not seen before a gate looks up at once, for all addresses.
	strangeLookUps = 2
	maxFamiliar    = 50_000
)

// ErrTooManyMisses is the error of a look-up that a gate did not make.
var ErrTooManyMisses = errors.New("the address has given too many names that do not exist")

// Gate stands between PostgreSQL and the names that anyone can make up, such as keys and slugs.
type Gate[Name comparable] struct {
	// familiar names existed when last looked up. A flood of made-up ones does not hold them up,
	// even from their own address.
	familiar  *memo.Cache[Name, struct{}]
	strangers *semaphore.Weighted
	misses    *Limiter
}

// NewGate returns a gate that knows no name yet.
func NewGate[Name comparable](now func() time.Time) *Gate[Name] {
	return &Gate[Name]{
		familiar:  memo.New[Name, struct{}](7*24*time.Hour, maxFamiliar, nil),
		strangers: semaphore.NewWeighted(strangeLookUps),
		misses:    New(MaxMisses, nil, now),
	}
}

// Pass calls lookUp for a name that came from the address, or fails with [ErrTooManyMisses].
func (g *Gate[Name]) Pass(ctx context.Context, name Name, from netip.Addr, lookUp func() (exists bool, err error)) error {
	client := Client{Address: from}
	if _, familiar := g.familiar.Peek(name); !familiar {
		if err := g.strangers.Acquire(ctx, 1); err != nil {
			return err
		}
		defer g.strangers.Release(1)
		if g.misses.Spent(client) {
			return ErrTooManyMisses
		}
	}
	exists, err := lookUp()
	if err != nil {
		return err
	}
	if exists {
		g.Introduce(name)
	} else {
		g.familiar.Forget(name)
		g.misses.Allow(ctx, client)
	}
	return nil
}

// Introduce tells the gate of a name that exists.
func (g *Gate[Name]) Introduce(name Name) { g.familiar.Put(name, struct{}{}) }

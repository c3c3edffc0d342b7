// Package breaker guards the calls to Redis. PostgreSQL can always answer instead, so a call gets
// a short deadline, and after a failure Redis is left alone for a while.
package breaker

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	timeout = 250 * time.Millisecond
	pause   = time.Second
	// Failures that are closer together than this are one outage, and are logged once.
	outageGap = time.Minute
)

// ErrUnavailable says that Redis is absent, has just failed, or is being left alone.
var ErrUnavailable = errors.New("no answer from Redis")

// Breaker guards one component's calls to Redis, such as the boards' or a cache's.
type Breaker struct {
	client     redis.UniversalClient
	log        *slog.Logger
	meanwhile  string
	pausedTill atomic.Int64
}

// New returns a breaker. The client and the log may be nil. meanwhile completes the warning "Redis failed; …
// meanwhile".
func New(client redis.UniversalClient, log *slog.Logger, meanwhile string) *Breaker {
	return &Breaker{client: client, log: log, meanwhile: meanwhile}
}

// Usable reports whether Do would call Redis now.
func (b *Breaker) Usable() bool {
	return b.client != nil && time.Now().UnixNano() >= b.pausedTill.Load()
}

// Do makes one call. Any error of the call counts as an outage, and becomes ErrUnavailable. The call
// is not cancelled with ctx, since a client that hangs up must not pass for a failure of Redis.
func (b *Breaker) Do(ctx context.Context, call func(context.Context, redis.UniversalClient) error) error {
	if !b.Usable() {
		return ErrUnavailable
	}
	return b.Insist(ctx, call)
}

// Insist calls Redis even during the pause after a failure, for work such as deleting an erased member's entries. With
// no client, it does nothing.
func (b *Breaker) Insist(ctx context.Context, call func(context.Context, redis.UniversalClient) error) error {
	if b.client == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	err := call(ctx, b.client)
	if err == nil {
		return nil
	}
	now := time.Now()
	if last := b.pausedTill.Swap(now.Add(pause).UnixNano()); b.log != nil && now.Sub(time.Unix(0, last)) > outageGap {
		b.log.WarnContext(ctx, "Redis failed; "+b.meanwhile+" meanwhile", "error", err)
	}
	return ErrUnavailable
}

// Package memo keeps answers in the process for a short time, within a bound on memory.
package memo

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"
)

// Brief is how long a process may go on using what it read from PostgreSQL. An answer passes
// through at most two such caches, so any change takes effect everywhere within a second.
const Brief = 400 * time.Millisecond

// loadTimeout ends a load, which no caller's context does.
const loadTimeout = 30 * time.Second

// Cache computes each missing value once, however many callers ask at the same time.
// A failure is not kept.
type Cache[K comparable, V any] struct {
	entries *otter.Cache[K, V]
}

// New returns a cache whose values live for ttl, and together weigh at most capacity.
// With a nil weigh, each weighs 1.
func New[K comparable, V any](ttl time.Duration, capacity uint64, weigh func(K, V) int) *Cache[K, V] {
	return &Cache[K, V]{otter.Must(&otter.Options[K, V]{
		ExpiryCalculator: otter.ExpiryWriting[K, V](ttl),
		MaximumWeight:    capacity,
		Weigher: func(k K, v V) uint32 {
			if weigh == nil {
				return 1
			}
			return uint32(weigh(k, v))
		},
	})}
}

// Get returns the value of the key, loading it if need be. Others may be waiting for the load,
// so it goes on when ctx is cancelled.
func (c *Cache[K, V]) Get(ctx context.Context, key K, load func(context.Context) (V, error)) (V, error) {
	if v, ok := c.entries.GetIfPresent(key); ok {
		return v, nil
	}
	return c.entries.Get(ctx, key, otter.LoaderFunc[K, V](func(ctx context.Context, _ K) (V, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
		defer cancel()
		return load(ctx)
	}))
}

// Peek returns the value of the key, if the cache holds it.
func (c *Cache[K, V]) Peek(key K) (V, bool) { return c.entries.GetIfPresent(key) }

// Put keeps a value.
func (c *Cache[K, V]) Put(key K, v V) { c.entries.Set(key, v) }

// Forget drops the key.
func (c *Cache[K, V]) Forget(key K) { c.entries.Invalidate(key) }

// Clear drops everything.
func (c *Cache[K, V]) Clear() { c.entries.InvalidateAll() }

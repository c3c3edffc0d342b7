// Package memo keeps answers in the process for a short time, within a bound on memory.
package memo

import (
	"context"
	"time"
)

// Brief is how long a process may go on using what it read from PostgreSQL. An answer passes
// through at most two such caches, so any change takes effect everywhere within a second.
const Brief = 400 * time.Millisecond

// Cache computes each missing value once, however many callers ask at the same time.
// A failure is not kept.
type Cache[K comparable, V any] struct {
	entries store
	loads   Flights[K, V]
}

// New returns a cache whose values live for ttl, and together weigh at most capacity.
// With a nil weigh, each weighs 1.
func New[K comparable, V any](ttl time.Duration, capacity uint64, weigh func(K, V) int) *Cache[K, V] {
	c := &Cache[K, V]{entries: newStore(ttl, capacity, func(key, value any) uint32 {
		if weigh == nil {
			return 1
		}
		return uint32(weigh(key.(K), value.(V)))
	})}
	c.loads.keep = c.Put
	return c
}

// Get returns the value of the key, loading it if need be. The load is shared as by Flights.
func (c *Cache[K, V]) Get(ctx context.Context, key K, load func(context.Context) (V, error)) (V, error) {
	if v, ok := c.Peek(key); ok {
		return v, nil
	}
	return c.loads.Do(ctx, key, func(ctx context.Context) (V, error) {
		// Another load may have ended since the look above.
		if v, ok := c.Peek(key); ok {
			return v, nil
		}
		return load(ctx)
	})
}

// Peek returns the value of the key, if the cache holds it.
func (c *Cache[K, V]) Peek(key K) (V, bool) {
	stored, found := c.entries.GetIfPresent(key)
	v, _ := stored.(V)
	return v, found
}

// Put keeps a value.
func (c *Cache[K, V]) Put(key K, v V) { c.entries.Set(key, v) }

// Forget drops the key, and the result of its load if one is under way.
func (c *Cache[K, V]) Forget(key K) {
	c.loads.forget(func(k K) bool { return k == key })
	c.entries.Invalidate(key)
}

// Clear forgets every key.
func (c *Cache[K, V]) Clear() {
	c.loads.forget(func(K) bool { return true })
	c.entries.InvalidateAll()
}

// Package cache keeps values in Redis for all instances to share.
//
// A key must name one value for ever, so put a version in it: nothing here invalidates an entry.
// Redis is never needed for an answer. If it is missing, down or wrong, the value is computed.
package cache

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/platform/breaker"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
)

const (
	// A reader asks this often for the value that another is computing, and gives up on it after maxWait.
	poll    = 20 * time.Millisecond
	maxWait = 10 * time.Second
)

// Options describe a cache.
type Options struct {
	// Name is part of its keys and labels its metrics. Change it if the values' JSON changes meaning.
	Name string
	// TTL is how long an entry lives.
	TTL time.Duration
	// Redis may be nil.
	Redis   redis.UniversalClient
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Cache computes each missing value once, however many instances ask at the same time. Values are
// stored as JSON. Callers may share one, and must not change it.
type Cache[V any] struct {
	store
	name    string
	flights memo.Flights[string, V]
	reads   *prometheus.CounterVec
}

// New returns a cache.
func New[V any](o Options) *Cache[V] {
	return &Cache[V]{
		store: store{redis: breaker.New(o.Redis, o.Log.With("cache", o.Name), "values are computed"), ttl: o.TTL}, name: o.Name,
		reads: promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_redis_cache_reads_total", Help: "Reads of a cache in Redis: hit, miss, or bypass if Redis gave no answer.",
			ConstLabels: prometheus.Labels{"cache": o.Name},
		}, []string{"result"}),
	}
}

// key has the shop as its hash tag, so that on a cluster one command can reach an entry and its lock.
func (c *Cache[V]) key(shopUID, key string) string {
	return "shelfrank:{" + shopUID + "}:cache:" + c.name + ":" + key
}

// Get returns the shop's value for the key, computing it if need be. A failure is not kept.
func (c *Cache[V]) Get(ctx context.Context, shopUID, key string, compute func(context.Context) (V, error)) (V, error) {
	key = c.key(shopUID, key)
	return c.flights.Do(ctx, key, func(ctx context.Context) (V, error) { return c.load(ctx, key, compute) })
}

func (c *Cache[V]) load(ctx context.Context, key string, compute func(context.Context) (V, error)) (V, error) {
	token := rand.Text()
	unreadable := ""
	for deadline := time.Now().Add(maxWait); ctx.Err() == nil && time.Now().Before(deadline); {
		entry, locked, err := c.readOrLock(ctx, key, token, unreadable)
		if err != nil {
			break
		}
		if locked {
			c.reads.WithLabelValues("miss").Inc()
			return c.fill(ctx, key, token, compute)
		}
		if value, ok := decode[V](key, entry); ok {
			c.reads.WithLabelValues("hit").Inc()
			return value, nil
		}
		if entry != "" {
			unreadable = entry
		}
		time.Sleep(poll)
	}
	c.reads.WithLabelValues("bypass").Inc()
	return compute(ctx)
}

// fill computes the value while it holds the lock.
func (c *Cache[V]) fill(ctx context.Context, key, token string, compute func(context.Context) (V, error)) (V, error) {
	var entry string
	stopRenewing := c.keepLock(ctx, key, token)
	defer func() {
		stopRenewing()
		c.unlock(ctx, key, token, entry)
	}()
	value, err := compute(ctx)
	if err == nil {
		entry, err = encode(key, value)
	}
	return value, err
}

// Forget deletes the shop's entries for the keys. A read that is under way may store one again,
// for as long as memo.LoadTimeout.
func (c *Cache[V]) Forget(ctx context.Context, shopUID string, keys []string) error {
	for batch := range slices.Chunk(keys, 500) {
		full := make([]string, len(batch))
		for i, key := range batch {
			full[i] = c.key(shopUID, key)
		}
		if err := c.delete(ctx, full); err != nil {
			return err
		}
	}
	return nil
}

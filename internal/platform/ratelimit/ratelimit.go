// Package ratelimit counts each client's requests in each second, across instances.
//
// An instance admits a client's first share of a second, a twentieth of the limit, on its own, so
// most clients never cost a call to Redis. Further shares are leased from a counter there. All
// instances together thus admit at most the limit, and one share for each but the first. Without
// Redis, each admits the limit.
package ratelimit

import (
	"context"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/platform/breaker"
)

const (
	shares = 20
	// maxClients bounds memory. Past it, a second's new clients count as one for each key.
	maxClients = 100_000

	// counterLife allows for instances whose clocks differ.
	counterLife = 10 * time.Second
)

// Client is who is counted: the holder of a key at an address.
type Client struct {
	ShopUID string
	KeyID   int64
	Address netip.Addr
}

// Limiter admits so many requests a second from each client.
type Limiter struct {
	limit int64
	redis *breaker.Breaker
	now   func() time.Time

	mu      sync.Mutex
	second  int64
	clients map[Client]*tally
}

// tally is one client's second on this instance.
type tally struct {
	mu sync.Mutex
	// Redis knows of reported requests. It has no more to grant once spent is set.
	used, granted, reported int64
	spent                   bool
}

// New returns a limiter. A limit of 0 admits all. With a nil client, it counts for this process alone.
func New(limit int64, client redis.UniversalClient, now func() time.Time) *Limiter {
	return &Limiter{limit: limit, redis: breaker.New(client, nil, ""), now: now}
}

// Allow counts a request, and reports whether it is within the limit.
func (l *Limiter) Allow(ctx context.Context, c Client) bool {
	if l.limit == 0 {
		return true
	}
	t, second := l.tallyOf(c)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.used == t.granted && !t.spent {
		l.lease(ctx, c, second, t)
	}
	if t.used == t.granted {
		return false
	}
	t.used++
	return true
}

// Spent reports whether this process has admitted the client's whole limit in this second.
func (l *Limiter) Spent(c Client) bool {
	t, _ := l.tallyOf(c)
	t.mu.Lock()
	defer t.mu.Unlock()
	return l.limit > 0 && t.used == l.limit
}

func (l *Limiter) tallyOf(c Client) (*tally, int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if second := l.now().Unix(); second != l.second || l.clients == nil {
		l.second, l.clients = second, map[Client]*tally{}
	}
	t := l.clients[c]
	if t == nil && len(l.clients) >= maxClients {
		c.Address = netip.Addr{}
		t = l.clients[c]
	}
	if t == nil {
		t = &tally{granted: l.limit / shares}
		l.clients[c] = t
	}
	return t, l.second
}

func (l *Limiter) lease(ctx context.Context, c Client, second int64, t *tally) {
	share := min(max(l.limit/shares, 1), l.limit-t.granted)
	if share > 0 && l.redis.Usable() {
		if total, err := l.report(ctx, c, second, t.granted+share-t.reported); err == nil {
			share -= min(max(total-l.limit, 0), share)
			t.reported, t.spent = t.granted+share, total >= l.limit
		}
	}
	t.granted += share
}

// report adds to the count of all instances, and returns it.
func (l *Limiter) report(ctx context.Context, c Client, second, requests int64) (total int64, err error) {
	key := fmt.Sprintf("shelfrank:{%s}:rate:%d:%s:%d", c.ShopUID, c.KeyID, c.Address, second)
	err = l.redis.Do(ctx, func(ctx context.Context, client redis.UniversalClient) error {
		var sum *redis.IntCmd
		_, err := client.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			sum = pipe.IncrBy(ctx, key, requests)
			pipe.Expire(ctx, key, counterLife)
			return nil
		})
		total = sum.Val()
		return err
	})
	return total, err
}

package ratelimit_test

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/platform/ratelimit"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func stopped() time.Time { return time.Unix(1_800_000_000, 0) }

func newClient() ratelimit.Client { return ratelimit.Client{ShopUID: rand.Text()} }

// countedRedis counts its transactions. It takes no deadline, so a slow machine is no outage.
type countedRedis struct {
	*redis.Client
	calls atomic.Int64
}

func (r *countedRedis) TxPipelined(_ context.Context, fn func(redis.Pipeliner) error) ([]redis.Cmder, error) {
	r.calls.Add(1)
	return r.Client.TxPipelined(context.Background(), fn)
}

func connect(t *testing.T) *countedRedis {
	options, err := redis.ParseURL(RedisURL(t))
	Must(t, err)
	r := &countedRedis{Client: redis.NewClient(options)}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// admitted sends so many requests to each limiter, from several goroutines.
func admitted(c ratelimit.Client, requests int64, limiters ...*ratelimit.Limiter) int64 {
	var count atomic.Int64
	var senders sync.WaitGroup
	for _, l := range limiters {
		var sent atomic.Int64
		for range 4 {
			senders.Go(func() {
				for sent.Add(1) <= requests {
					if l.Allow(context.Background(), c) {
						count.Add(1)
					}
				}
			})
		}
	}
	senders.Wait()
	return count.Load()
}

func TestInstancesShareTheLimit(t *testing.T) {
	r := connect(t)
	for _, limit := range []int64{1, 7, 19, 20, 45, 1000, 1013} {
		instance := func() *ratelimit.Limiter { return ratelimit.New(limit, r, stopped) }
		Equal(t, admitted(newClient(), 2*limit, instance()), limit)
		if got := admitted(newClient(), 2*limit, instance(), instance(), instance()); got < limit || got > limit+2*(limit/20) {
			t.Errorf("three instances admitted %d at a limit of %d", got, limit)
		}
	}
}

func TestRedisIsRarelyAsked(t *testing.T) {
	r := connect(t)
	l := ratelimit.New(1000, r, stopped)
	Equal(t, []int64{admitted(newClient(), 50, l), r.calls.Load()}, []int64{50, 0})
	flooder := newClient()
	Equal(t, []int64{admitted(flooder, 10_000, l), r.calls.Load()}, []int64{1000, 19})

	counters := r.Keys(t.Context(), "shelfrank:{"+flooder.ShopUID+"}:*").Val()
	Equal(t, len(counters), 1)
	Equal(t, r.TTL(t.Context(), counters[0]).Val() > 0, true)
}

func TestEachInstanceCountsWithoutRedis(t *testing.T) {
	broken := connect(t)
	Must(t, broken.Close())
	for _, r := range []redis.UniversalClient{nil, broken} {
		now, c := stopped(), newClient()
		l := ratelimit.New(100, r, func() time.Time { return now })
		Equal(t, []any{l.Spent(c), admitted(c, 300, l), l.Spent(c)}, []any{false, int64(100), true})
		now = now.Add(time.Second)
		Equal(t, admitted(c, 300, l), 100)
	}
	Equal(t, broken.calls.Load(), 1)
	Equal(t, admitted(newClient(), 300, ratelimit.New(0, nil, stopped)), 300)
}

func TestClientsPastTheBoundCountAsOne(t *testing.T) {
	l, c, count := ratelimit.New(3, nil, stopped), newClient(), 0
	c.Address = netip.MustParseAddr("10.0.0.0")
	for range 101_000 {
		c.Address = c.Address.Next()
		if l.Allow(t.Context(), c) {
			count++
		}
	}
	Equal(t, count, 100_003)
}

func TestClientOf(t *testing.T) {
	var proxies ratelimit.Proxies
	Must(t, proxies.UnmarshalText([]byte("10.0.0.0/8, ::1")))
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:5", []string{"198.51.100.1"}, "192.0.2.1"},
		{"10.0.0.1:5", nil, "10.0.0.1"},
		{"10.0.0.1:5", []string{"198.51.100.1, 192.0.2.1, 10.0.0.2"}, "192.0.2.1"},
		{"[::1]:5", []string{"198.51.100.1", "192.0.2.1:443"}, "192.0.2.1"},
		{"[::ffff:10.0.0.1]:5", []string{"192.0.2.1"}, "192.0.2.1"},
		{"10.0.0.1:5", []string{"192.0.2.1, unknown"}, "10.0.0.1"},
		{"10.0.0.1:5", []string{"10.0.0.3"}, "10.0.0.3"},
		{"[2001:db8:1:2:3:4:5:6]:5", nil, "2001:db8:1:2::"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		Equal(t, proxies.ClientOf(r).String(), c.want)
	}
}

package cache

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/platform/breaker"
)

// A lock expires this long after its holder last renewed it. So if the holder dies, other readers wait 2 seconds at
// most.
const lease = 2 * time.Second

// Each script takes an entry and its lock as KEYS, and the caller's token as ARGV[1].
var (
	// ARGV[2] is the lease, and ARGV[3] an entry that counts as missing, as does a key of another type.
	readOrLockScript = redis.NewScript(`
		local entry = redis.pcall('GET', KEYS[1])
		if type(entry) == 'string' and entry ~= '' and entry ~= ARGV[3] then return entry end
		return redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PX', ARGV[2]) and 1 or 0`)

	// ARGV[2] is the lease.
	renewScript = redis.NewScript(`
		if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('PEXPIRE', KEYS[2], ARGV[2]) end
		return 0`)

	// ARGV[2] is the entry's lifetime, and ARGV[3] the entry, or empty.
	unlockScript = redis.NewScript(`
		if ARGV[3] ~= '' then redis.call('SET', KEYS[1], ARGV[3], 'PX', ARGV[2]) end
		if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('DEL', KEYS[2]) end
		return 0`)
)

// store is a cache's entries and locks in Redis.
type store struct {
	redis *breaker.Breaker
	ttl   time.Duration
}

// readOrLock returns the entry, or else tries for the right to compute it.
func (s *store) readOrLock(ctx context.Context, key, token, unreadable string) (entry string, locked bool, err error) {
	reply, err := s.run(ctx, readOrLockScript, key, token, lease.Milliseconds(), unreadable)
	entry, _ = reply.(string)
	return entry, reply == int64(1), err
}

// keepLock renews the lock until it is stopped.
func (s *store) keepLock(ctx context.Context, key, token string) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(lease / 4):
				_, _ = s.run(ctx, renewScript, key, token, lease.Milliseconds())
			}
		}
	}()
	return func() { close(stopped) }
}

// unlock stores the entry, unless it is empty, and gives up the lock. If that fails, the lock lapses.
func (s *store) unlock(ctx context.Context, key, token, entry string) {
	_, _ = s.run(ctx, unlockScript, key, token, s.ttl.Milliseconds(), entry)
}

func (s *store) delete(ctx context.Context, keys []string) error {
	return s.redis.Insist(ctx, func(ctx context.Context, client redis.UniversalClient) error { return client.Del(ctx, keys...).Err() })
}

func (s *store) run(ctx context.Context, script *redis.Script, key string, args ...any) (reply any, err error) {
	err = s.redis.Do(ctx, func(ctx context.Context, client redis.UniversalClient) (err error) {
		reply, err = script.Run(ctx, client, []string{key, key + ":lock"}, args...).Result()
		return err
	})
	return reply, err
}

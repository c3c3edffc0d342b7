package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// openStores connects to PostgreSQL and, for an app that will serve, to Redis and the blobs.
// Commands use neither, so they need no access to them.
func (a *App) openStores(ctx context.Context) (*blobstore.Store, error) {
	if a.DB == nil {
		if err := a.openPostgres(ctx); err != nil {
			return nil, err
		}
	}
	a.watchForFrozen(ctx)
	if err := a.upgradeOrders(ctx); err != nil || a.listener == nil {
		return nil, err
	}
	if err := a.openRedis(ctx); err != nil {
		return nil, err
	}
	blobs, err := a.openBlobs(ctx)
	if err != nil {
		return nil, fmt.Errorf("SHELFRANK_BLOB_URL: %w", err)
	}
	return blobs, nil
}

// smallPool is for a small machine's private PostgreSQL, where each connection is a process of some 10 MB.
const smallPool = "&pool_max_conns=12"

// PrivatePostgres starts or joins the PostgreSQL of the data directory. The log may be nil.
func (s *Settings) PrivatePostgres(ctx context.Context, log *slog.Logger) (*embedded.Server, error) {
	server, err := embedded.Postgres(ctx, embedded.Options{Dir: s.DataDir, Log: log, Machine: s.Machine, OnlyJoin: s.DataOwner != ""})
	if errors.Is(err, embedded.ErrNotRunning) {
		return nil, fmt.Errorf("the service is not running: start it with `sudo systemctl start shelfrank`, or run this as its user, with `sudo -u %s shelfrank`", s.DataOwner)
	}
	return server, err
}

func (a *App) openPostgres(ctx context.Context) (err error) {
	url := a.Settings.DatabaseURL
	if url == "" {
		server, err := a.Settings.PrivatePostgres(ctx, a.Log)
		if err != nil {
			return err
		}
		url = server.URL()
		if a.Settings.Machine.IsSmall() {
			url += smallPool
		}
		a.closers = append(a.closers, server.Close)
	}
	a.DB, err = postgres.Open(ctx, url, nil)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, func() error {
		a.DB.Close()
		return nil
	})
	return nil
}

func (a *App) watchForFrozen(ctx context.Context) {
	var watching sync.WaitGroup
	watchCtx, stopWatching := context.WithCancel(context.WithoutCancel(ctx))
	watching.Go(func() { a.DB.Watch(watchCtx, a.Log) })
	a.closers = append(a.closers, func() error {
		stopWatching()
		watching.Wait()
		return nil
	})
}

func (a *App) upgradeOrders(ctx context.Context) error {
	var upgrading int32
	return ledger.Upgrade(ctx, a.DB, a.Now(), ledger.UpgradeBatch, func(sh *shop.Shop) {
		if sh.ID != upgrading {
			upgrading = sh.ID
			a.Log.Warn("upgrading the stored orders; if this is stopped, the next start goes on with it", "shop", sh.Slug)
		}
	})
}

// openRedis only warns if Redis does not answer: it may be down at the start, as at any other time.
func (a *App) openRedis(ctx context.Context) (err error) {
	url := a.Settings.RedisURL
	if url == "" {
		server, err := embedded.Redis(ctx, embedded.Options{Dir: a.Settings.DataDir, Log: a.Log, Machine: a.Settings.Machine})
		if errors.Is(err, embedded.ErrNotInstalled) {
			a.Log.Warn("Redis is not installed, so PostgreSQL answers everything: the same, but slower")
			return nil
		} else if err != nil {
			return err
		}
		url = server.URL()
		a.closers = append(a.closers, server.Close)
	}
	redis.SetLogger(redisLog{a.Log})
	a.Redis, err = NewRedis(url)
	if err != nil {
		return fmt.Errorf("SHELFRANK_REDIS_URL: %w", err)
	}
	a.closers = append(a.closers, a.Redis.Close)
	if a.Settings.RedisURL == "" {
		return nil
	}
	pingCtx, cancel := context.WithTimeout(ctx, redisDialTimeout)
	defer cancel()
	if err := a.Redis.Ping(pingCtx).Err(); err != nil {
		a.Log.Warn("the Redis of SHELFRANK_REDIS_URL does not answer, so PostgreSQL answers everything until it does", "error", err)
	}
	return nil
}

func (a *App) openBlobs(ctx context.Context) (*blobstore.Store, error) {
	location, err := a.Settings.BlobLocation()
	if err != nil {
		return nil, err
	}
	return blobstore.Open(ctx, location)
}

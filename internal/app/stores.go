package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/embedded"
	"github.com/shelfrank/shelfrank/internal/postgres"
)

func (a *App) openPostgres(ctx context.Context, tracer pgx.QueryTracer) (err error) {
	url := a.Settings.DatabaseURL
	if url == "" {
		server, err := embedded.Postgres(ctx, embedded.Options{Dir: a.Settings.DataDir, Log: a.Log})
		if err != nil {
			return err
		}
		url, a.closers = server.URL(), append(a.closers, server.Close)
	}
	if a.DB, err = postgres.Open(ctx, url, tracer); err != nil {
		return err
	}
	a.closers = append(a.closers, func() error { a.DB.Close(); return nil })
	return nil
}

// openRedis only warns if Redis does not answer: it may be down at the start, as at any other time.
func (a *App) openRedis(ctx context.Context) (err error) {
	url := a.Settings.RedisURL
	if url == "" {
		server, err := embedded.Redis(ctx, embedded.Options{Dir: a.Settings.DataDir, Log: a.Log})
		if errors.Is(err, embedded.ErrNotInstalled) {
			a.Log.Warn("Redis is not installed, so PostgreSQL answers everything: the same, but slower")
			return nil
		} else if err != nil {
			return err
		}
		url, a.closers = server.URL(), append(a.closers, server.Close)
	}
	redis.SetLogger(redisLog{a.Log})
	if a.Redis, err = newRedis(url); err != nil {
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

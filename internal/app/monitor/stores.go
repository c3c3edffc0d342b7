package monitor

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

var (
	postgresUp      = describe("shelfrank_postgres_up", "1 if PostgreSQL answers this process.")
	connections     = describe("shelfrank_postgres_connections", "This process's pooled connections: in use, idle, and the most it may have.", "state")
	connectionWaits = describe("shelfrank_postgres_connection_wait_seconds_total", "Time spent waiting for a connection while none was idle.")
	redisUp         = describe("shelfrank_redis_up", "1 if Redis answers this process. Absent if it has no Redis.")
)

// Stores reports how this process stands with PostgreSQL and Redis.
type Stores struct {
	DB *postgres.DB
	// Redis may be nil.
	Redis redis.UniversalClient
}

// Describe implements prometheus.Collector.
func (Stores) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{postgresUp, connections, connectionWaits, redisUp} {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (s Stores) Collect(out chan<- prometheus.Metric) {
	pool := s.DB.Pool().Stat()
	out <- gauge(connections, float64(pool.AcquiredConns()), "in_use")
	out <- gauge(connections, float64(pool.IdleConns()), "idle")
	out <- gauge(connections, float64(pool.MaxConns()), "max")
	out <- prometheus.MustNewConstMetric(connectionWaits, prometheus.CounterValue, pool.EmptyAcquireWaitTime().Seconds())
	out <- upGauge(postgresUp, within(s.DB.Ping))
	if s.Redis != nil {
		out <- upGauge(redisUp, within(func(ctx context.Context) error { return s.Redis.Ping(ctx).Err() }))
	}
}

func within(ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
	defer cancel()
	return ping(ctx)
}

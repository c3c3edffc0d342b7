package statistics

import (
	"context"
	"errors"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// totalsMemory is how long a version's totals are kept after a newer one replaces it, for readers that looked up
	// the version just before.
	totalsMemory = 10 * time.Minute
	runMemory    = 30 * 24 * time.Hour
	// erasureMemory is how long the record of an erasure is kept: an hour longer than any cache entry of the member can
	// live.
	erasureMemory = cacheTime + time.Hour
)

// Purge removes the totals of old versions, old runs, and the records of erasures whose cache entries have all expired.
func (s *Service) Purge(ctx context.Context, sh *shop.Shop) error {
	q := s.db.Shop(sh.ID)
	return errors.Join(
		postgres.InBatches(5000, func(size int32) (int64, error) { return q.StatisticsPurge(ctx, totalsMemory.Seconds(), size) }),
		postgres.InBatches(1000, func(size int32) (int64, error) { return q.StatisticsRunsPurge(ctx, runMemory.Seconds(), size) }),
		postgres.InBatches(1000, func(size int32) (int64, error) { return q.MemberErasuresPurge(ctx, erasureMemory.Seconds(), size) }),
	)
}

package statistics

import (
	"context"
	"errors"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// totalsMemory is how long totals outlive their version: far longer than a reader who has just
	// been told that version can take.
	totalsMemory = 10 * time.Minute
	runMemory    = 30 * 24 * time.Hour
	// erasureMemory outlasts every cache entry that was stored before, or during, an erasure.
	erasureMemory = cacheTime + time.Hour
)

// Purge removes the totals of old versions, old runs, and the notes of erasures that have served.
func (s *Service) Purge(ctx context.Context, sh *shop.Shop) error {
	q := s.db.Shop(sh.ID)
	return errors.Join(
		postgres.InBatches(5000, func(size int32) (int64, error) { return q.StatisticsPurge(ctx, totalsMemory.Seconds(), size) }),
		postgres.InBatches(1000, func(size int32) (int64, error) { return q.StatisticsRunsPurge(ctx, runMemory.Seconds(), size) }),
		postgres.InBatches(1000, func(size int32) (int64, error) { return q.MemberErasuresPurge(ctx, erasureMemory.Seconds(), size) }),
	)
}

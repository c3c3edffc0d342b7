package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	"github.com/shelfrank/shelfrank/internal/platform/backoff"
	"github.com/shelfrank/shelfrank/internal/shop"
)

type (
	statisticsSchedule struct{}
	statisticsPurge    struct{}
)

func (statisticsSchedule) Kind() string { return "statistics_schedule" }
func (statisticsPurge) Kind() string    { return "statistics_purge" }

// AddStatistics adds statistics runs, and the schedule that starts them and cleans up after them.
func (s *Set) AddStatistics(stats *statistics.Service) {
	addTask(s, task[statistics.RunArgs]{
		// Retries are soon, for a passing fault. After a lasting one, the schedule starts a new run.
		timeout: time.Hour, backoff: backoff.Schedule{time.Second, 2 * time.Second},
		work: func(ctx context.Context, args statistics.RunArgs) error {
			return s.inShop(ctx, args.ShopID, func(sh *shop.Shop) error {
				_, err := stats.Work(ctx, sh, args.RunID)
				if errors.Is(err, statistics.ErrBusy) {
					return river.JobSnooze(time.Second)
				}
				return err
			})
		},
		giveUp: func(ctx context.Context, args statistics.RunArgs, cause error) error {
			return s.inShop(ctx, args.ShopID, func(sh *shop.Shop) error { return stats.Fail(ctx, sh, args.RunID, cause) })
		},
	})
	// Many shops share a midnight, and each run keeps a core of the database busy.
	s.queue(statistics.Queue, 2)
	chore[statisticsSchedule](s, time.Minute, stats.Schedule)
	chore[statisticsPurge](s, time.Minute, func(ctx context.Context, sh *shop.Shop) error {
		return errors.Join(stats.Sweep(ctx, sh), stats.Purge(ctx, sh))
	})
}

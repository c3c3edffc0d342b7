package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/statistics"
)

type (
	statisticsSchedule struct{}
	statisticsPurge    struct{}
)

func (statisticsSchedule) Kind() string { return "statistics_schedule" }
func (statisticsPurge) Kind() string    { return "statistics_purge" }

// AddStatistics adds statistics runs, and the schedule that starts them and cleans up after them.
func (s *Set) AddStatistics(stats *statistics.Service) {
	river.AddWorker(s.workers, &statisticsWorker{set: s, stats: stats})
	// Many shops share a midnight, and each run keeps a core of the database busy.
	s.queue(statistics.Queue, 2)
	chore[statisticsSchedule](s, time.Minute, stats.Schedule)
	chore[statisticsPurge](s, time.Minute, func(ctx context.Context, sh *shop.Shop) error {
		return errors.Join(stats.Sweep(ctx, sh), stats.Purge(ctx, sh))
	})
}

type statisticsWorker struct {
	river.WorkerDefaults[statistics.RunArgs]
	set   *Set
	stats *statistics.Service
}

// Timeout can be long, since it is the schedule and not River that finds a dead worker's run.
func (*statisticsWorker) Timeout(*river.Job[statistics.RunArgs]) time.Duration { return time.Hour }

// NextRetry is soon, for a passing fault. After a lasting one, the schedule starts a new run.
func (*statisticsWorker) NextRetry(job *river.Job[statistics.RunArgs]) time.Time {
	return time.Now().Add(time.Duration(job.Attempt) * time.Second)
}

func (w *statisticsWorker) Work(ctx context.Context, job *river.Job[statistics.RunArgs]) error {
	return w.set.inShop(ctx, job.Args.ShopID, func(sh *shop.Shop) error {
		_, err := w.stats.Work(ctx, sh, job.Args.RunID)
		if errors.Is(err, statistics.ErrBusy) {
			return river.JobSnooze(time.Second)
		}
		if err != nil && lastAttempt(job.JobRow) && !errors.Is(ctx.Err(), context.Canceled) {
			return errors.Join(err, w.stats.Fail(ctx, sh, job.Args.RunID, err))
		}
		return err
	})
}

package statistics

import (
	"context"
	"strconv"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// Queue is River's queue for runs.
const Queue = "statistics"

const (
	// stallTime is how long a run may go unworked before its job is taken for lost.
	stallTime = time.Minute
	// failurePause is how long the schedule waits after a failed run before it starts another.
	failurePause = 15 * time.Minute
)

// RunArgs ask for a run to be worked. A job too many does no harm.
type RunArgs struct {
	ShopID int32 `json:"shop_id"`
	RunID  int64 `json:"run_id"`
}

// Kind implements river.JobArgs.
func (RunArgs) Kind() string { return "statistics_run" }

// InsertOpts implements river.JobArgsWithInsertOpts.
func (a RunArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: Queue, MaxAttempts: 3, Tags: []string{jobTag(a.RunID)}}
}

// JobTag returns the tag by which River UI finds the run's jobs.
func (r *Run) JobTag() string { return jobTag(r.ID) }

func jobTag(runID int64) string { return "statistics-run-" + strconv.FormatInt(runID, 10) }

// Start asks for a run on an admin's behalf.
func (s *Service) Start(ctx context.Context, sh *shop.Shop, actor string) (run *Run, err error) {
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		run, err = s.start(ctx, tx, sh, Admin)
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "statisticsRunStart", TargetID: strconv.FormatInt(run.ID, 10)})
	})
	return run, err
}

// Schedule starts the run for the day just ended, if the shop has seen a midnight and lacks one.
// After a downtime that one run makes up for all, since each counts from the beginning.
// It also replaces the job of a run whose worker has died.
func (s *Service) Schedule(ctx context.Context, sh *shop.Shop) error {
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		if free, err := tx.TryLock(ctx, postgres.StatisticsLock); err != nil || !free {
			return err
		}
		stalled, err := tx.StatisticsRunsRevive(ctx, stallTime.Seconds())
		if err != nil {
			return err
		}
		for _, id := range stalled {
			if _, err := s.jobs.InsertTx(ctx, tx.Tx, RunArgs{sh.ID, id}, nil); err != nil {
				return err
			}
		}
		ended := s.lastEnded(sh)
		day, err := tx.StatisticsRunCovers(ctx, ended, s.now().Add(-failurePause))
		if postgres.NoRows(err) {
			return nil // The shop has been deleted.
		} else if err != nil || day.Covered || sh.Day(day.CreatedAt) > ended {
			return err
		}
		_, err = s.start(ctx, tx, sh, Daily)
		return err
	})
}

// start returns a run that will see all that is committed by now: one that has yet to begin
// counting, or a new one.
func (s *Service) start(ctx context.Context, tx postgres.Tx, sh *shop.Shop, cause Cause) (*Run, error) {
	row, err := tx.StatisticsRunWaiting(ctx)
	if postgres.NoRows(err) {
		row, err = tx.StatisticsRunInsert(ctx, dbgen.StatisticsRunInsertParams{Cause: string(cause), BaseDate: s.lastEnded(sh), StartedAt: s.now()})
		if err == nil {
			_, err = s.jobs.InsertTx(ctx, tx.Tx, RunArgs{sh.ID, row.ID}, nil)
		}
	}
	if err != nil {
		return nil, err
	}
	return runOf(row), nil
}

func (s *Service) lastEnded(sh *shop.Shop) calendar.Date { return sh.Day(s.now()) - 1 }

package statistics

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// ErrBusy says that another run or an erasure is at work in the shop. Try again shortly.
var ErrBusy = errors.New("the shop's statistics are busy")

// Work counts and stores a run's totals, and makes them the shop's version, all or nothing.
// It returns a run that has already ended as it is, and nil for one that is gone.
func (s *Service) Work(ctx context.Context, sh *shop.Shop, runID int64) (*Run, error) {
	var row dbgen.StatisticsRun
	var counted bool
	err := s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		free, err := tx.TryLock(ctx, postgres.StatisticsLock)
		if err != nil {
			return err
		} else if !free {
			return ErrBusy
		}
		row, err = tx.StatisticsRunLock(ctx, runID)
		if err != nil || State(row.State) != Running {
			return err
		}
		// A run that was asked for before midnight and starts after it also counts the day that has just ended.
		// Otherwise it could replace a version with a later base date.
		through := max(row.BaseDate, s.lastEnded(sh))
		stored, err := tx.StatisticsStore(ctx, runID, through)
		if err != nil {
			return err
		}
		if err := tx.StatisticsRunSupersede(ctx); err != nil {
			return err
		}
		row, err = tx.StatisticsRunComplete(ctx, dbgen.StatisticsRunCompleteParams{
			ID: runID, BaseDate: through, Members: stored.Members, Brands: stored.Brands, At: s.now(),
		})
		counted = true
		return err
	})
	if postgres.NoRows(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if counted {
		s.runs.WithLabelValues(sh.Slug, string(Completed)).Inc()
	}
	return runOf(row), nil
}

// Fail ends a run that cannot be worked. The version stays as it was.
func (s *Service) Fail(ctx context.Context, sh *shop.Shop, runID int64, cause error) error {
	failed, err := s.db.Shop(sh.ID).StatisticsRunFail(ctx, dbgen.StatisticsRunFailParams{
		ID: runID, Error: fault.Clip(cause.Error()), At: s.now(),
	})
	s.runs.WithLabelValues(sh.Slug, string(Failed)).Add(float64(failed))
	return err
}

// AfterImport starts a run and sees it to its end, with or without a server: it works the run
// unless a server's job gets there first. If it is interrupted, that job remains.
func (s *Service) AfterImport(ctx context.Context, sh *shop.Shop) error {
	var started *Run
	if err := s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) (err error) {
		started, err = s.start(ctx, tx, sh, Import)
		return err
	}); err != nil {
		return err
	}
	ended, err := s.Work(ctx, sh, started.ID)
	for errors.Is(err, ErrBusy) {
		time.Sleep(25 * time.Millisecond)
		ended, err = s.Work(ctx, sh, started.ID)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		err = errors.Join(err, s.Fail(ctx, sh, started.ID, err))
	case ended != nil && ended.State == Failed:
		err = errors.New(*ended.Error)
	default:
		// A shop that only uses commands has no server to run the purge.
		return s.Purge(ctx, sh)
	}
	return fmt.Errorf("statistics run %d failed, and the earlier statistics stay: %w", started.ID, err)
}

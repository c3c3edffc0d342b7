package upload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// A worker that has not been heard of for the lease's time is taken for dead.
	heartbeatInterval = time.Second
	lease             = 30 * time.Second
	// maxAttempts ends a job that fails each time, or that takes its worker down with it.
	maxAttempts = 8
	releaseTime = 5 * time.Second
)

// Work works the shop's jobs until none is left, unless another worker is doing so. One shop thus
// takes one worker at most.
func (s *Service) Work(ctx context.Context, sh *shop.Shop) error {
	q := s.DB.Shop(sh.ID)
	for {
		var row dbgen.ImportJob
		due, err := q.ImportJobDue(ctx, lease.Seconds())
		if postgres.NoRows(err) {
			return nil
		} else if err == nil {
			row, err = q.ImportJobClaim(ctx, due.ID, due.Version)
		}
		if err == nil {
			err = s.attempt(ctx, sh, row)
		}
		if err != nil && !postgres.NoRows(err) && !errors.Is(err, errOvertaken) {
			return err
		}
		s.tidy(ctx, sh)
	}
}

// attempt takes a job that has been claimed to its next state, or lets go of it.
func (s *Service) attempt(ctx context.Context, sh *shop.Shop, row dbgen.ImportJob) error {
	q := s.DB.Shop(sh.ID)
	j, err := jobOf(row)
	if err != nil {
		return err
	}
	if row.Attempts > maxAttempts {
		j.Error = new(fmt.Sprintf("The server gave up after %d attempts at %s. Its log has the cause.", maxAttempts, j.State.word()))
		return j.move(ctx, q, Failed)
	}
	next, err := s.holding(ctx, sh, j)
	if refusal := fault.As(err); refusal != nil && refusal.Code != fault.Busy {
		next, j.Error, err = Failed, &refusal.Message, nil
	}
	if err == nil {
		err = j.move(ctx, q, next)
	}
	if err == nil || errors.Is(err, errOvertaken) {
		return err
	}
	releaseCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTime)
	defer cancel()
	// A shutdown is not the job's fault.
	release := dbgen.ImportJobReleaseParams{ID: row.ID, Version: row.Version, Blameless: ctx.Err() != nil}
	return errors.Join(fmt.Errorf("import job %d: %w", j.ID, err), q.ImportJobRelease(releaseCtx, release))
}

// holding does the work of the job's state, while it renews the job's heartbeat and progress. It
// stops if the job is no longer this worker's.
func (s *Service) holding(ctx context.Context, sh *shop.Shop, j *Job) (State, error) {
	ctx, stop := context.WithCancelCause(ctx)
	var share atomic.Uint64
	var beating sync.WaitGroup
	beat := dbgen.ImportJobBeatParams{ID: j.ID, Version: j.Version}
	beating.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(heartbeatInterval):
			}
			beat.Progress = math.Float64frombits(share.Load())
			if n, err := s.DB.Shop(sh.ID).ImportJobBeat(ctx, beat); err == nil && n == 0 {
				stop(errOvertaken)
			}
		}
	})
	defer beating.Wait()
	defer stop(nil)
	next, err := s.step(ctx, sh, j, func(done, total int64) { share.Store(math.Float64bits(float64(done) / float64(max(total, 1)))) })
	if errors.Is(context.Cause(ctx), errOvertaken) {
		return "", errOvertaken
	}
	return next, err
}

// step does the work of the job's state, and returns the next. It may be interrupted and done again.
func (s *Service) step(ctx context.Context, sh *shop.Shop, j *Job, progress func(done, total int64)) (State, error) {
	imports := s.Imports.ForJob(j.ID)
	switch j.State {
	case Publishing:
		return Completed, s.Publish(ctx, sh)
	case Undoing:
		undone, err := imports.Undo(ctx, sh, j.Actor, *j.ImportID)
		if fault.Is(err, fault.WrongState) {
			// An earlier attempt has done it.
			return Publishing, nil
		} else if err == nil {
			j.Undone = &undone
		}
		return Publishing, err
	}
	run, next := imports.Import, Publishing
	if j.State == Reading {
		run, next = imports.Preview, Waiting
	}
	files := s.openFiles(ctx, sh, j)
	defer files.close()
	req := j.request(files.reader)
	req.Progress = progress
	summary, err := run(files.ctx, sh, req)
	if err := cmp.Or(files.err(), err); err != nil {
		return "", err
	}
	j.describe(sh, summary, j.State == Importing)
	return next, nil
}

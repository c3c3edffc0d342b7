package upload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// leaseTime is how long a dead worker holds up its shop's uploads.
	leaseTime = 30 * time.Second
	// maxAttempts ends a job that fails each time, or that takes its worker down with it.
	maxAttempts = 8
)

// Work works the shop's jobs until none is left, unless another worker is doing so. One shop thus
// takes one worker at most.
func (s *Service) Work(ctx context.Context, sh *shop.Shop) error {
	q := s.DB.Shop(sh.ID)
	for {
		// The lease is released before each look for a due job. So if another worker found the lease taken and left,
		// its job is seen here.
		due, err := q.ImportJobDue(ctx)
		if postgres.NoRows(err) {
			return nil
		} else if err != nil {
			return err
		}
		held, err := lease.Take(ctx, q, lease.Uploads, 0, leaseTime)
		if err == nil {
			err = errors.Join(s.attempt(ctx, sh, due, held), held.Release(ctx))
		}
		if err != nil && !errors.Is(err, lease.ErrNotHeld) {
			return err
		}
		s.tidy(ctx, sh)
	}
}

// attempt claims a job and takes it to its next state, or lets go of it.
func (s *Service) attempt(ctx context.Context, sh *shop.Shop, due dbgen.ImportJobDueRow, held *lease.Lease) error {
	q := s.DB.Shop(sh.ID)
	row, err := q.ImportJobClaim(ctx, due.ID, due.Version)
	if postgres.NoRows(err) {
		return lease.ErrNotHeld
	} else if err != nil {
		return err
	}
	j, err := jobOf(row)
	if err != nil {
		return err
	}
	if row.Attempts > maxAttempts {
		j.Error = new(fmt.Sprintf("The server gave up after %d attempts at %s. Its log has the cause.", maxAttempts, j.State.word()))
		return j.move(ctx, q, Failed)
	}
	next, err := s.stepWithProgress(ctx, sh, j, held)
	if refusal := fault.As(err); refusal != nil && refusal.Code != fault.Busy {
		j.Error = &refusal.Message
		err = j.move(ctx, q, Failed)
	} else if err == nil {
		err = j.move(ctx, q, next)
	}
	if err == nil || errors.Is(err, lease.ErrNotHeld) {
		return err
	}
	// A shutdown is not the job's fault.
	release := dbgen.ImportJobReleaseParams{ID: row.ID, Version: row.Version, Blameless: ctx.Err() != nil}
	ctx, cancel := lease.WithGrace(ctx)
	defer cancel()
	return errors.Join(fmt.Errorf("import job %d: %w", j.ID, err), q.ImportJobRelease(ctx, release))
}

// stepWithProgress is step, and stores its progress with each renewal of the lease. It stops if the job is discarded.
func (s *Service) stepWithProgress(ctx context.Context, sh *shop.Shop, j *Job, held *lease.Lease) (next State, err error) {
	var share atomic.Uint64
	note := func(done, total int64) { share.Store(math.Float64bits(float64(done) / float64(max(total, 1)))) }
	store := func(ctx context.Context) error {
		progress := dbgen.ImportJobProgressParams{ID: j.ID, Version: j.Version, Progress: math.Float64frombits(share.Load())}
		if n, err := s.DB.Shop(sh.ID).ImportJobProgress(ctx, progress); err != nil || n > 0 {
			return err
		}
		return lease.ErrNotHeld
	}
	err = held.Keep(ctx, store, func(ctx context.Context) (err error) {
		next, err = s.step(ctx, sh, j, note)
		return err
	})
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
	run := imports.Import
	next := Publishing
	if j.State == Reading {
		run = imports.Preview
		next = Waiting
	}
	files := s.openFiles(ctx, sh, j)
	defer files.close()
	req := j.request(files.reader)
	req.Progress = progress
	allowed := &allowance{ctx: files.ctx, budget: s.Memory}
	defer allowed.close()
	req.Hold = allowed.hold
	summary, err := run(files.ctx, sh, req)
	if err := cmp.Or(files.err(), err); err != nil {
		return "", err
	}
	j.describe(sh, summary, j.State == Importing)
	return next, nil
}

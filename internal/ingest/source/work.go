package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// leaseTime is how long a dead worker holds a source up.
	leaseTime = 15 * time.Second
	// turnTime is after how long a connector is to stop, so that a long history shares the workers with other shops.
	turnTime = 2 * time.Minute
	// TurnTimeout leaves room for a last step at a store that is slow to answer.
	TurnTimeout = time.Hour
)

// TurnResult is how a turn went.
type TurnResult struct {
	// Failure is set if the store gave trouble. It is on record, and the source will be tried again.
	Failure *Failure
	// HistoryRead is set if the turn finished the source's first full pass.
	HistoryRead bool
}

// Work takes a turn at a source, unless another process is at it or it waits after a failure.
func (s *Service) Work(ctx context.Context, sh *shop.Shop, id int64) (TurnResult, error) {
	held, err := lease.Take(ctx, s.DB.Shop(sh.ID), lease.Source, id, leaseTime)
	if errors.Is(err, lease.ErrNotHeld) {
		return TurnResult{}, nil
	} else if err != nil {
		return TurnResult{}, err
	}
	out, err := s.turn(ctx, sh, id, held)
	if errors.Is(err, lease.ErrNotHeld) {
		// The source was removed, connected again or taken over.
		return out, nil
	}
	err = errors.Join(err, held.Release(ctx))
	if err != nil && ctx.Err() == nil {
		// The failure may not have been recorded with its wait, so a sweep now would repeat the turn at once, in a
		// loop.
		return out, err
	}
	ctx, cancel := lease.WithGrace(ctx)
	defer cancel()
	// A webhook that came during the turn enqueued a job, which found the lease taken and ended. This enqueues another.
	return out, errors.Join(err, s.Sweep(ctx, sh))
}

// turn has the source's connector work, and records how that went.
func (s *Service) turn(ctx context.Context, sh *shop.Shop, id int64, held *lease.Lease) (out TurnResult, err error) {
	row, err := s.DB.Shop(sh.ID).SourceLock(ctx, id)
	if postgres.NoRows(err) {
		return out, nil
	} else if err != nil || row.RetryAt != nil && row.RetryAt.After(s.Now()) {
		return out, err
	}
	src, err := s.sourceOf(sh, row)
	if err != nil {
		return out, err
	}
	t := &Turn{Source: src, Shop: sh, service: s, lease: held, row: row, began: time.Now()}
	if err := json.Unmarshal(row.Credentials, &t.Credentials); err != nil {
		return out, err
	}

	err = held.Keep(ctx, nil, func(ctx context.Context) error { return s.Connectors[t.Platform].Work(ctx, t) })
	out.HistoryRead = row.PassedAt == nil && t.LastPassAt != nil
	end := dbgen.SourceTurnEndParams{ID: id, Failures: t.Failures}
	switch {
	case errors.Is(err, lease.ErrNotHeld):
		return out, err
	case errors.Is(ctx.Err(), context.Canceled):
		// A shutdown is no failure of the store's.
		err = ctx.Err()
	case err != nil:
		var known bool
		out.Failure, known = errors.AsType[*Failure](err)
		if known {
			s.Log.WarnContext(ctx, "a store failed, and will be tried again", "shop", sh.Slug, "platform", t.Platform.Slug(), "error", err)
			err = nil
		} else {
			out.Failure = &Failure{Message: "shelfrank could not store what it read; its log has the cause"}
		}
		t.failed(&end, out.Failure)
	case t.worked:
		end.Failures = 0
		end.SucceededAt = new(s.Now())
	}

	ctx, cancel := lease.WithGrace(ctx)
	defer cancel()
	return out, errors.Join(err, t.hold(ctx, func(tx postgres.Tx) error { return tx.SourceTurnEnd(ctx, end) }))
}

// failed records a failure and the wait after it. If the turn made progress before it failed, the waits start again
// from the shortest.
func (t *Turn) failed(end *dbgen.SourceTurnEndParams, f *Failure) {
	end.Failures++
	if t.advanced {
		end.Failures = 1
	}
	now := t.Now()
	delays := t.service.Settings.RetryDelays
	wait, _ := delays.After(min(end.Failures, int32(len(delays))), f.RetryAfter)
	end.RetryAt = new(now.Add(wait))
	end.RetryAsked = f.RetryAfter > 0
	end.Error = new(fault.Clip(f.Message))
	end.FailedAt = &now
}

// Finish gives up after 4 failures in a row, or if the next attempt is over 5 minutes away, since someone is waiting at
// a terminal.
const (
	patientFailures = 4
	patientWait     = 5 * time.Minute
	watchInterval   = 200 * time.Millisecond
)

// Finish returns once the source has done the passes that had been asked for when src was read. It takes turns itself
// whenever no server holds the lease, and calls watch with the source's state about 5 times a second.
func (s *Service) Finish(ctx context.Context, sh *shop.Shop, src *Source, watch func(*Source)) (*Source, error) {
	type turn struct {
		TurnResult
		err error
	}
	ctx, stop := context.WithCancel(ctx)
	var running chan turn
	defer func() {
		// The turn gives its lease back, so that a server can go on at once.
		stop()
		if running != nil {
			<-running
		}
	}()
	for tick := time.Tick(watchInterval); ; {
		if running == nil {
			running = make(chan turn, 1)
			go func(done chan<- turn) {
				out, err := s.Work(ctx, sh, src.ID)
				done <- turn{out, err}
			}(running)
		}
		var last turn
		select {
		case last = <-running:
			running = nil
		case <-tick:
		}
		if last.err != nil {
			return nil, last.err
		}
		now, err := s.Get(ctx, sh, src.ID)
		if err != nil {
			return nil, err
		}
		watch(now)
		switch {
		case running != nil:
			continue
		case now.passesDone >= src.passesAsked && (now.Waiting == 0 || now.passesDone > src.passesDone):
			return now, nil
		case now.Failures >= patientFailures || last.Failure != nil && last.Failure.Lasting:
			return now, errors.New(*now.LastError)
		case now.RetryAt != nil && now.RetryAt.Sub(s.Now()) > patientWait:
			return now, fmt.Errorf("%s; it is left alone until %s", *now.LastError, now.RetryAt.In(sh.Zone).Format(time.RFC3339))
		}
		<-tick
	}
}

package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// leaseTime is how long a dead worker holds a source up. A live one renews its lease three times as often.
	leaseTime = 15 * time.Second
	// turnTime is after how long a connector is to stop, so that a long history shares the workers with other shops.
	turnTime = 2 * time.Minute
	// TurnTimeout leaves room for a last step at a store that is slow to answer.
	TurnTimeout = time.Hour

	releaseTimeout = 5 * time.Second
)

// errLeaseLost ends a turn whose source was removed, connected again or taken over.
var errLeaseLost = errors.New("the turn's lease is gone")

// Outcome is how a turn went.
type Outcome struct {
	// Failure is set if the store gave trouble. It is on record, and the source will be tried again.
	Failure *Failure
	// HistoryRead is set if the turn finished the source's first full pass.
	HistoryRead bool
}

// Work takes a turn at a source, unless another process is at it or it waits after a failure.
func (s *Service) Work(ctx context.Context, sh *shop.Shop, id int64) (out Outcome, err error) {
	row, err := s.DB.Shop(sh.ID).SourceClaim(ctx, dbgen.SourceClaimParams{ID: id, Seconds: leaseTime.Seconds(), Now: s.Now()})
	if postgres.NoRows(err) {
		return out, nil
	} else if err != nil {
		return out, err
	}
	t := &Turn{Source: s.sourceOf(sh, row), Shop: sh, service: s, row: row, began: time.Now()}
	if err := json.Unmarshal(row.Credentials, &t.Credentials); err != nil {
		return out, err
	}

	leased, end := context.WithCancelCause(ctx)
	defer end(nil)
	go s.renew(leased, end, sh, row)
	err = s.Connectors[t.Platform].Work(leased, t)
	out.HistoryRead = row.PassedAt == nil && t.LastPassAt != nil
	if errors.Is(err, errLeaseLost) || errors.Is(context.Cause(leased), errLeaseLost) {
		return out, nil
	}
	release := dbgen.SourceReleaseParams{ID: id, Lease: row.Lease, Failures: t.Failures}
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		// A shutdown is no failure of the store's.
		err = ctx.Err()
	case err != nil:
		var known bool
		if out.Failure, known = errors.AsType[*Failure](err); known {
			s.Log.WarnContext(ctx, "a store failed, and will be tried again", "shop", sh.Slug, "platform", t.Platform.Slug(), "error", err)
			err = nil
		} else {
			out.Failure = &Failure{Message: "shelfrank could not store what it read; its log has the cause"}
		}
		t.failed(&release, out.Failure)
	case t.worked:
		release.Failures, release.SucceededAt = 0, new(s.Now())
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	if err := s.DB.Shop(sh.ID).SourceRelease(ctx, release); err != nil {
		return out, err
	}
	// The job of a webhook that came during the turn has found the source taken.
	return out, errors.Join(err, s.Sweep(ctx, sh))
}

// renew keeps a lease until ctx ends. An error is passed over, since every write checks the lease itself.
func (s *Service) renew(ctx context.Context, end context.CancelCauseFunc, sh *shop.Shop, row dbgen.Source) {
	for tick := time.Tick(leaseTime / 3); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		held, err := s.DB.Shop(sh.ID).SourceRenew(ctx, dbgen.SourceRenewParams{ID: row.ID, Lease: row.Lease, Seconds: leaseTime.Seconds()})
		if err == nil && held == 0 {
			end(errLeaseLost)
		}
	}
}

// failed notes a failure and the wait after it. The waits grow only while the source gets nowhere.
func (t *Turn) failed(release *dbgen.SourceReleaseParams, f *Failure) {
	if release.Failures++; t.advanced {
		release.Failures = 1
	}
	delays, now := t.service.Settings.RetryDelays, t.Now()
	wait, _ := delays.After(min(release.Failures, int32(len(delays))), f.RetryAfter)
	release.RetryAt, release.RetryAsked = new(now.Add(wait)), f.RetryAfter > 0
	release.Error, release.FailedAt = new(fault.Clip(f.Message)), &now
}

// Somebody who waits at a terminal is told after so many failures in a row, or of a wait so long.
const (
	patientFailures = 4
	patientWait     = 5 * time.Minute
	watchInterval   = 200 * time.Millisecond
)

// Finish returns once the source has done all that was asked of it up to src. It takes the turns that no
// server takes first, and shows watch the source every so often.
func (s *Service) Finish(ctx context.Context, sh *shop.Shop, src *Source, watch func(*Source)) (*Source, error) {
	type turn struct {
		Outcome
		err error
	}
	ctx, stop := context.WithCancel(ctx)
	var running chan turn
	defer func() {
		// The turn gives its lease back, so that a server can go on at once.
		if stop(); running != nil {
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
		switch watch(now); {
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

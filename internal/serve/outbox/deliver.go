package outbox

import (
	"context"
	"errors"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/webhook"
)

// Deliver makes one attempt at one of a webhook's due events, and holds no connection while it
// waits for the reply. If the event is to be tried again, it says when to call again.
func (s *Service) Deliver(ctx context.Context, args DeliverArgs) (wait time.Duration, again bool, err error) {
	var d *delivery
	err = s.db.InShop(ctx, args.ShopID, func(tx postgres.Tx) (err error) {
		d, err = s.claim(ctx, tx, args.WebhookID)
		return err
	})
	if d == nil || err != nil {
		return 0, false, err
	}

	result := s.sender.Send(ctx, d.message)
	e := *d.Event
	state := Completed
	e.LastError = nil
	switch {
	case result.Err == nil:
	case ctx.Err() != nil:
		// Our shutdown is not the receiver's failure.
		state = RetryWait
		again = true
		result.Err = errors.New("the worker was shut down; the attempt does not count")
		e.Attempts--
	default:
		state = ReviewRequired
		wait, again = s.schedule.After(e.Attempts, result.RetryAfter)
		if again {
			state = RetryWait
		}
	}
	if result.Err != nil {
		e.LastError = new(fault.Clip(result.Err.Error()))
	}

	ctx, cancel := lease.WithGrace(ctx)
	defer cancel()
	err = s.db.InShop(ctx, args.ShopID, func(tx postgres.Tx) error {
		// claim takes the same lock. So if another worker gave up because all the webhook's leases were taken, its
		// event is visible to the check for due events below.
		if _, err := tx.WebhookLock(ctx, e.WebhookID); err != nil {
			return unlessGone(err)
		}
		if err := tx.OutboxAttemptFinish(ctx, attemptOf(e, result)); err != nil {
			return err
		}
		// The event may have been cancelled or taken over, and then stays as it is.
		if _, err := e.move(ctx, tx, state, wait); unlessGone(err) != nil {
			return err
		} else if err == nil {
			s.report(ctx, &e, state)
		}
		if _, err := tx.OutboxNextDue(ctx, e.WebhookID); err != nil {
			return unlessGone(err)
		}
		return s.wake(ctx, tx, args.ShopID, e.WebhookID)
	})
	return wait, again, err
}

func attemptOf(e Event, result webhook.Result) dbgen.OutboxAttemptFinishParams {
	attempt := dbgen.OutboxAttemptFinishParams{
		EventID: e.ID, Lease: e.Version, DurationMs: new(int32(result.Duration.Milliseconds())), Error: e.LastError,
	}
	if result.Status != 0 {
		attempt.Status = new(int32(result.Status))
	}
	return attempt
}

func unlessGone(err error) error {
	if postgres.NoRows(err) {
		return nil
	}
	return err
}

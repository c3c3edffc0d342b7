package outbox

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/webhook"
)

const (
	// leaseTime outlasts any attempt, so a lease needs no renewal.
	leaseTime = 2 * webhook.Timeout
	// maxLeases is how many workers one webhook can occupy, across all processes.
	maxLeases = 4

	workerLost = "the worker stopped before it recorded a reply"
)

// delivery is a claimed event, and the message to send for it.
type delivery struct {
	*Event
	message webhook.Message
}

// claim leases the webhook's event that has been due longest. It returns nil if none is due, or if 4 workers are
// already delivering to this webhook: those go on to the remaining events.
func (s *Service) claim(ctx context.Context, tx postgres.Tx, webhookID int64) (*delivery, error) {
	hook, err := tx.WebhookLock(ctx, webhookID)
	if postgres.NoRows(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if hook.Deleted {
		// The webhook is deleted. Any events left were emitted by transactions that had not yet seen the deletion.
		return nil, tx.OutboxEventsCancel(ctx, webhookID)
	}
	if leases, err := tx.OutboxLeaseCount(ctx, webhookID); err != nil || leases >= maxLeases {
		return nil, err
	}
	e, err := s.nextDue(ctx, tx, webhookID)
	if e == nil || err != nil {
		return nil, err
	}
	// The attempt is counted before it is made, so a message that crashes its worker still runs out of attempts.
	e.Attempts++
	e, err = e.move(ctx, tx, Processing, 0)
	if err != nil {
		return nil, err
	}
	if err := lease.Grant(ctx, tx.Queries, lease.OutboxEvent, e.ID, leaseTime); err != nil {
		return nil, err
	}
	err = tx.OutboxAttemptInsert(ctx, dbgen.OutboxAttemptInsertParams{EventID: e.ID, Lease: e.Version, Number: e.Attempts})
	return &delivery{e, webhook.Message{URL: hook.URL, ID: e.MessageID, Body: e.Payload, Secrets: hook.Secrets}}, err
}

// nextDue returns the event to attempt next, or nil. On the way it closes expired leases.
func (s *Service) nextDue(ctx context.Context, tx postgres.Tx, webhookID int64) (*Event, error) {
	for {
		row, err := tx.OutboxNextDue(ctx, webhookID)
		if postgres.NoRows(err) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		e := eventOf(row)
		if e.State != Processing {
			return e, nil
		}
		e.LastError = new(workerLost)
		if err := tx.OutboxAttemptFinish(ctx, dbgen.OutboxAttemptFinishParams{EventID: e.ID, Lease: e.Version, Error: e.LastError}); err != nil {
			return nil, err
		}
		if _, more := s.schedule.After(e.Attempts, 0); more {
			return e, nil
		}
		if _, err := e.move(ctx, tx, ReviewRequired, 0); err != nil {
			return nil, err
		}
		s.report(ctx, e, ReviewRequired)
	}
}

// report tells the operator where an attempt has left the event.
func (s *Service) report(ctx context.Context, e *Event, state State) {
	s.attempts.WithLabelValues(string(state)).Inc()
	if state == ReviewRequired {
		s.log.WarnContext(ctx, "an outbox event needs review", "event", e.ID, "webhook", e.WebhookID, "error", *e.LastError)
	}
}

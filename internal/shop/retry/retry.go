// Package retry lets an admin start failed work again, whether that is an outbox event, a ranking
// run or an image. Every retry checks the version that the admin looked at, takes a reason and an
// idempotency key, and leaves a history row and an audit entry, all in the transaction that
// restarts the work.
package retry

import (
	"context"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Kind is a kind of work that can be retried. It is stored in the history, and the audit log's
// action is the kind followed by "Retry".
type Kind string

// These are the kinds of work that can be retried.
const (
	OutboxEvent  Kind = "outboxEvent"
	RankingRun   Kind = "rankingRun"
	ProductImage Kind = "productImage"
)

// Request is an admin's wish to retry or discard one piece of work, as they last saw it.
type Request struct {
	Actor           string
	ID              int64
	ExpectedVersion int32
	Reason          string
	IdempotencyKey  string
}

func (r Request) target() string { return strconv.FormatInt(r.ID, 10) }

// Status describes a piece of work as it is while its row is locked.
type Status struct {
	// State is the name that the API gives its state, such as FAILED.
	State   string
	Version int32
	// Attempts is how often it has been tried. A retry resets the count, and the history keeps the old one.
	Attempts int32
	// Obstacle says why its state rules out the request. It is empty if the state allows it.
	Obstacle string
}

// Check refuses the request if the work has changed since the admin looked, or if its state does not allow it.
func (s Status) Check(r Request) error {
	if s.Version != r.ExpectedVersion {
		return fault.New(fault.StaleVersion, "expectedVersion", "it has changed since you read it, and is now %s at version %d: look at it again before you act", s.State, s.Version)
	}
	if s.Obstacle != "" {
		return fault.New(fault.WrongState, "id", "%s", s.Obstacle)
	}
	return nil
}

// Work holds the steps of a retry that differ from one kind of work to another. T is the result
// that the admin gets. It is stored for a repeated request, so it must survive a round trip through JSON.
type Work[T any] struct {
	Kind Kind
	// Lock locks the work's row and returns its status, or a NotFound fault.
	Lock func() (Status, error)
	// Restart resets the work, raises its version, enqueues its job and returns it as it now is.
	Restart func() (T, error)
}

// Do retries the work in tx, which the caller must roll back on an error. A repeat of an earlier
// request returns the first result and calls neither function.
func Do[T any](ctx context.Context, tx postgres.Tx, r Request, w Work[T]) (T, error) {
	return Once(ctx, tx, string(w.Kind)+"Retry", r, func(r Request) (result T, detail any, err error) {
		status, err := w.Lock()
		if err != nil {
			return result, nil, err
		}
		if err := status.Check(r); err != nil {
			return result, nil, err
		}
		result, err = w.Restart()
		if err != nil {
			return result, nil, err
		}
		detail = map[string]int32{"previousAttempts": status.Attempts}
		return result, detail, Record(ctx, tx, w.Kind, r, []int64{r.ID}, []int32{status.Attempts})
	})
}

// Package retry is how an admin starts failed work again, whatever the work: with a check of the
// version they looked at, a reason, an idempotency key, a history row and an audit entry, all in
// the transaction that restarts it.
package retry

import (
	"context"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/postgres"
)

// Kind is a kind of work that can be retried. It is stored in the history, and the audit log's
// action is the kind followed by "Retry".
type Kind string

// The kinds.
const (
	OutboxEvent  Kind = "outboxEvent"
	RankingRun   Kind = "rankingRun"
	ProductImage Kind = "productImage"
)

// Request is what an admin asks for.
type Request struct {
	Actor           string
	ID              int64
	ExpectedVersion int32
	Reason          string
	IdempotencyKey  string
}

func (r Request) target() string { return strconv.FormatInt(r.ID, 10) }

// Standing is where a piece of work stands, read under its lock.
type Standing struct {
	Version int32
	// Attempts is the count that a retry resets, and the history keeps.
	Attempts int32
	// Obstacle says why its state rules out a retry, or is empty.
	Obstacle string
}

// Check returns the refusal, if any, of a request for work that stands so.
func (s Standing) Check(r Request) error {
	if s.Version != r.ExpectedVersion {
		return fault.New(fault.StaleVersion, "expectedVersion", "the version is now %d, not %d: look at it again before you act", s.Version, r.ExpectedVersion)
	}
	if s.Obstacle != "" {
		return fault.New(fault.WrongState, "id", "%s", s.Obstacle)
	}
	return nil
}

// Work is one piece of work's side of a retry. T must survive a round trip through JSON.
type Work[T any] struct {
	Kind Kind
	// Lock locks its row, or gives a NotFound fault.
	Lock func() (Standing, error)
	// Restart resets it, raises its version, enqueues its job and returns it as it now is.
	Restart func() (T, error)
}

// Do retries the work in tx, which the caller must roll back on an error. A repeat of an earlier
// request returns the first result and calls neither function.
func Do[T any](ctx context.Context, tx postgres.Tx, r Request, w Work[T]) (T, error) {
	return Once(ctx, tx, string(w.Kind)+"Retry", r, func(r Request) (result T, detail any, err error) {
		standing, err := w.Lock()
		if err != nil {
			return result, nil, err
		}
		if err := standing.Check(r); err != nil {
			return result, nil, err
		}
		if result, err = w.Restart(); err != nil {
			return result, nil, err
		}
		detail = map[string]int32{"previousAttempts": standing.Attempts}
		return result, detail, Record(ctx, tx, w.Kind, r, []int64{r.ID}, []int32{standing.Attempts})
	})
}

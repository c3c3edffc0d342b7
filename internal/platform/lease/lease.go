// Package lease is the one way to find a dead worker by time. A worker has a lease on its work, and
// counts as dead once that has run out. Queries ask with the SQL function leased(kind, id).
//
// Work with a known limit gets one Grant for that long. Work of any length is taken with Take, and
// renewed by Keep.
package lease

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Kind is a kind of work. Queries spell the same names.
type Kind string

// The kinds. A lease's ID is that of the work's row, except that all of a shop's uploads have one lease, with the ID 0.
const (
	Source      Kind = "source"
	Uploads     Kind = "uploads"
	ImportTask  Kind = "import_task"
	OutboxEvent Kind = "outbox_event"
	Image       Kind = "image"
)

const (
	renewInterval = time.Second
	graceTime     = 10 * time.Second
)

// ErrNotHeld says that the work is another worker's, or was taken away from this one.
var ErrNotHeld = errors.New("the worker does not hold the lease")

// Grant starts a lease for the term, in place of any that the work has. It is for a caller that has just
// claimed the work's row, and belongs in the same transaction.
func Grant(ctx context.Context, q *dbgen.Queries, kind Kind, id int64, term time.Duration) error {
	_, err := q.LeaseTake(ctx, dbgen.LeaseTakeParams{Kind: string(kind), WorkID: id, Seconds: term.Seconds(), Replace: true})
	return err
}

// Revoke ends the work's lease, whoever holds it.
func Revoke(ctx context.Context, q *dbgen.Queries, kind Kind, id int64) error {
	return q.LeaseEnd(ctx, dbgen.LeaseEndParams{Kind: string(kind), WorkID: id})
}

// Lease is one worker's exclusive hold on a piece of work.
type Lease struct {
	q      *dbgen.Queries
	kind   string
	id     int64
	term   time.Duration
	holder pgtype.UUID
}

// Take returns the work's lease, or ErrNotHeld while another worker has it. The lease goes on using q,
// which must not be a transaction's.
func Take(ctx context.Context, q *dbgen.Queries, kind Kind, id int64, term time.Duration) (*Lease, error) {
	holder, err := q.LeaseTake(ctx, dbgen.LeaseTakeParams{Kind: string(kind), WorkID: id, Seconds: term.Seconds()})
	if err != nil {
		return nil, notHeld(err)
	}
	return &Lease{q: q, kind: string(kind), id: id, term: term, holder: holder}, nil
}

// Keep runs work, and meanwhile renews the lease and calls renewed, which may be nil, once a second.
// If either gives ErrNotHeld, it ends the work's context and returns that error. Their other errors
// are passed over, since a short outage of the database need not stop the work.
func (l *Lease) Keep(ctx context.Context, renewed, work func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	var renewing sync.WaitGroup
	defer renewing.Wait()
	defer stop(nil)
	renewing.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(renewInterval):
			}
			_, err := l.q.LeaseRenew(ctx, dbgen.LeaseRenewParams{Kind: l.kind, WorkID: l.id, Holder: l.holder, Seconds: l.term.Seconds()})
			if err == nil && renewed != nil {
				err = renewed(ctx)
			}
			if errors.Is(notHeld(err), ErrNotHeld) {
				stop(ErrNotHeld)
			}
		}
	})
	err := work(ctx)
	if errors.Is(context.Cause(ctx), ErrNotHeld) {
		return ErrNotHeld
	}
	return err
}

// Check returns ErrNotHeld if the lease was revoked or taken over.
func (l *Lease) Check(ctx context.Context, tx postgres.Tx) error {
	_, err := tx.LeaseHeld(ctx, dbgen.LeaseHeldParams{Kind: l.kind, WorkID: l.id, Holder: l.holder})
	return notHeld(err)
}

// Release lets the next worker begin at once, even if ctx has ended. It leaves a successor's lease alone.
func (l *Lease) Release(ctx context.Context) error {
	ctx, cancel := WithGrace(ctx)
	defer cancel()
	return l.q.LeaseEnd(ctx, dbgen.LeaseEndParams{Kind: l.kind, WorkID: l.id, Holder: l.holder})
}

// WithGrace gives a worker 10 seconds to record how its work went, even after a shutdown or a timeout has ended ctx.
func WithGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), graceTime)
}

// Purge deletes a shop's leases that have run out.
func Purge(ctx context.Context, q *dbgen.Queries) error { return q.LeasesPurge(ctx) }

func notHeld(err error) error {
	if postgres.NoRows(err) {
		return ErrNotHeld
	}
	return err
}

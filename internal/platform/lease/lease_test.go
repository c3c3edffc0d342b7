package lease_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const shopID = 1

type fixture struct {
	t  *testing.T
	db *postgres.DB
	q  *dbgen.Queries
}

func setUp(t *testing.T) fixture {
	t.Parallel()
	db, err := postgres.Open(t.Context(), Database(t), nil)
	Must(t, err)
	t.Cleanup(db.Close)
	return fixture{t, db, db.Shop(shopID)}
}

// take returns nil if another worker has the lease.
func (f fixture) take(id int64, term time.Duration) *lease.Lease {
	held, err := lease.Take(f.t.Context(), f.q, lease.Source, id, term)
	if !errors.Is(err, lease.ErrNotHeld) {
		Must(f.t, err)
	}
	return held
}

func (f fixture) holds(held *lease.Lease) bool {
	err := f.db.InShop(f.t.Context(), shopID, func(tx postgres.Tx) error { return held.Check(f.t.Context(), tx) })
	if !errors.Is(err, lease.ErrNotHeld) {
		Must(f.t, err)
	}
	return err == nil
}

func (f fixture) ask(expression string) (answer string) {
	Must(f.t, f.db.InShop(f.t.Context(), shopID, func(tx postgres.Tx) error {
		return tx.QueryRow(f.t.Context(), "SELECT ("+expression+")::text").Scan(&answer)
	}))
	return answer
}

func TestOneOfManyWorkersGetsALease(t *testing.T) {
	f := setUp(t)
	var holders atomic.Int32
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			_, err := lease.Take(t.Context(), f.q, lease.Source, 1, time.Hour)
			if errors.Is(err, lease.ErrNotHeld) {
				return nil
			}
			holders.Add(1)
			return err
		})
	}
	Must(t, group.Wait())
	Equal(t, holders.Load(), 1)
	Equal(t, f.ask("leased('source', 1), leased('source', 2), leased('image', 1)"), "(t,f,f)")
	_, err := lease.Take(t.Context(), f.db.Shop(shopID+1), lease.Source, 1, time.Hour)
	Must(t, err)
}

func TestALateWorkerLeavesItsSuccessorsLeaseAlone(t *testing.T) {
	f := setUp(t)
	late := f.take(1, 0)
	Equal(t, f.ask("leased('source', 1)"), "false")
	successor := f.take(1, time.Hour)
	Must(t, late.Release(t.Context()))
	Equal(t, []bool{f.holds(late), f.holds(successor)}, []bool{false, true})

	ended, end := context.WithCancel(t.Context())
	end()
	Must(t, successor.Release(ended))
	Equal(t, f.take(1, time.Hour) != nil, true)
}

func TestKeepRenewsUntilTheLeaseIsRevoked(t *testing.T) {
	f := setUp(t)
	held := f.take(1, time.Hour)
	first := f.ask("SELECT expires_at FROM leases")
	err := held.Keep(t.Context(), nil, func(ctx context.Context) error {
		Eventually(t, "it is renewed", func() bool { return f.ask("SELECT expires_at > '"+first+"' FROM leases") == "true" })
		Must(t, lease.Revoke(ctx, f.q, lease.Source, 1))
		<-ctx.Done()
		return ctx.Err()
	})
	Equal(t, errors.Is(err, lease.ErrNotHeld), true)
}

func TestAGrantReplacesALeaseAndOnlyOneThatRanOutIsPurged(t *testing.T) {
	f := setUp(t)
	f.take(1, time.Hour)
	f.take(2, time.Hour)
	Must(t, lease.Grant(t.Context(), f.q, lease.Source, 1, 0))
	Must(t, lease.Purge(t.Context(), f.q))
	Equal(t, f.ask("SELECT array_agg(work_id) FROM leases"), "{2}")
}

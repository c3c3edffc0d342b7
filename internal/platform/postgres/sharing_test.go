package postgres_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// hold runs the statement in a transaction of the shop, which stays open until the test ends.
func hold(t *testing.T, db *postgres.DB, s *Shop, sql string) {
	held := make(chan error)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = db.InShop(context.Background(), s.ID, func(tx postgres.Tx) error {
			_, err := tx.Exec(t.Context(), sql)
			held <- err
			<-t.Context().Done()
			return t.Context().Err()
		})
	}()
	t.Cleanup(func() { <-ended })
	Must(t, <-held)
}

const waitingForLocks = `SELECT count(*) FROM pg_locks WHERE NOT granted AND pid IN (SELECT pid FROM pg_locks WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database()))`

func TestAShopThatWaitsForALockLeavesOthersTheirConnections(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API, "SHELFRANK_DATABASE_URL="+Database(t)+"&pool_max_conns=8")
	stuck, other := env.Shop("stuck"), env.Shop("other")
	hold(t, env.DB, stuck, "SELECT FROM catalog_state FOR UPDATE")
	const requests = 20
	codes := make(chan string, requests)
	for i := range requests {
		go func() {
			if resp, err := stuck.Backend.Try(EventsRecord, Vars{"events": []Vars{Event("VIEW", fmt.Sprint(i), "2026-04-20")}}); err == nil {
				codes <- resp.Code()
			}
		}()
	}
	Eventually(t, "the shop's requests wait", func() bool { return other.Select(waitingForLocks) == "4" })
	other.Record(Event("VIEW", "mug", "2026-04-20"))
	for range requests - 4 {
		Equal(t, <-codes, "BUSY")
	}
}

func TestAFrozenProcessLosesAllItsTransactions(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	ctx := t.Context()
	s := env.Shop("a")
	// A pool that nobody watches for makes no heartbeat, like that of a frozen process.
	frozen, err := postgres.Open(ctx, env.Settings.DatabaseURL, nil)
	Must(t, err)
	t.Cleanup(frozen.Close)
	hold(t, frozen, s, "SELECT FROM ranking_state FOR UPDATE")
	// It may or may not get the lock before it is ended.
	var queued sync.WaitGroup
	queued.Go(func() { _, _ = frozen.Shop(s.ID).RankingLock(ctx) })
	Eventually(t, "its second connection waits", func() bool { return s.Select(waitingForLocks) == "1" })
	// Neither a live process nor another program loses a transaction, however long it is idle.
	hold(t, env.DB, s, "SELECT FROM catalog_state FOR UPDATE")
	stranger, err := pgx.Connect(ctx, env.Settings.DatabaseURL)
	Must(t, err)
	defer stranger.Close(ctx)
	_, err = stranger.Begin(ctx)
	Must(t, err)

	ended, err := env.DB.EndFrozen(ctx, time.Hour)
	Must(t, err)
	Equal(t, ended, 0)
	time.Sleep(200 * time.Millisecond)
	ended, err = env.DB.EndFrozen(ctx, 100*time.Millisecond)
	Must(t, err)
	Equal(t, ended, 2)
	queued.Wait()
	Must(t, stranger.Ping(ctx))
	s.Refresh()
}

func TestALockExcludesOthersInItsShopAlone(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	a, b := env.Shop("a"), env.Shop("b")
	for lock, key := range map[postgres.Lock]string{
		postgres.ImportsLock:          "hashtextextended('imports', current_shop())",
		postgres.StatisticsLock:       "hashtextextended('statistics', current_shop())",
		postgres.WebhooksLock:         "hashtextextended('webhooks', current_shop())",
		postgres.IdempotencyLock("k"): "hashtextextended('idempotency:k', current_shop())",
	} {
		Must(t, env.DB.InShop(t.Context(), a.ID, func(tx postgres.Tx) error {
			Must(t, tx.Lock(t.Context(), lock))
			try := "SELECT pg_try_advisory_xact_lock(" + key + ")"
			Equal(t, []string{a.Select(try), b.Select(try)}, []string{"false", "true"})
			return nil
		}))
		hold(t, env.DB, b, "SELECT pg_advisory_xact_lock("+key+")")
		Must(t, env.DB.InShop(t.Context(), b.ID, func(tx postgres.Tx) error {
			free, err := tx.TryLock(t.Context(), lock)
			Equal(t, free, false)
			return err
		}))
	}
}

package preview_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func (i shown) standing() string {
	return fmt.Sprintf("%s retries=%d willRetry=%t", i.State, i.Retries, i.WillRetry)
}

// hang leaves the shop's images as workers that died so long ago would.
func (f *fixture) hang(interval string) {
	f.t.Helper()
	f.Exec("DELETE FROM leases")
	f.Exec(`WITH hung AS (UPDATE product_images SET work = 'running' WHERE work IN ('queued', 'running') RETURNING id)
		INSERT INTO leases (kind, work_id, expires_at) SELECT 'image', id, now() - $1::interval + $2::interval FROM hung`,
		interval, f.env.Settings.Images.StuckAfter)
}

func TestStorageOutageHealsThroughTheSweep(t *testing.T) {
	f := setUp(t, app.Everything, "SHELFRANK_IMAGE_SWEEP_INTERVAL=1s", "SHELFRANK_IMAGE_MAX_RETRIES=1000")
	end := f.outage("previews")
	id := f.add()
	failed := f.await(id, "FAILED")
	Equal(t, failed.Error, "the preview could not be written to storage")
	Equal(t, failed.WillRetry, true)

	end()
	healed := f.await(id, "COMPLETED")
	if healed.Retries < 1 || healed.Error != "" {
		t.Errorf("the healed image is %+v", healed)
	}
	Equal(t, f.picture(healed.PreviewURL).Rect.Dx(), 120)
}

func TestRetriesEnd(t *testing.T) {
	f := setUp(t, app.API, allowLoopback)
	f.subscribe()
	id := f.add()
	f.outage("originals")
	for retries := range 4 {
		Equal(t, f.announced("topic"), "[]")
		Equal(t, f.image(id).standing(), fmt.Sprintf("PROCESSING retries=%d willRetry=false", retries))
		if err := f.work(id); err == nil || !strings.Contains(err.Error(), f.folder()) {
			t.Fatalf("the job's error is %v, want the cause", err)
		}
		Equal(t, f.image(id).standing(), fmt.Sprintf("FAILED retries=%d willRetry=%t", retries, retries < 3))
		f.sweep()
	}
	Equal(t, f.image(id).standing(), "FAILED retries=3 willRetry=false")
	Equal(t, f.announced("payload.data.error"), "[the original could not be read from storage]")
}

func TestAnImageThatKillsItsWorkerStops(t *testing.T) {
	f := setUp(t, app.API, allowLoopback)
	f.subscribe()
	id := f.add()
	f.hang("29 minutes")
	f.sweep()
	Equal(t, f.image(id).Retries, 0)

	for retries := range int32(3) {
		f.hang("31 minutes")
		f.sweep()
		Equal(t, f.image(id).Retries, retries+1)
		Equal(t, f.attempt(id).Version, f.image(id).Version)
	}
	for range 2 {
		f.hang("31 minutes")
		f.sweep()
	}
	Equal(t, f.image(id).standing(), "FAILED retries=3 willRetry=false")
	Equal(t, f.announced("payload.data.error"), "[making the preview did not finish: the worker stopped or ran out of time]")
}

func TestWaitingInABacklogCostsNoRetry(t *testing.T) {
	f := setUp(t, app.API)
	id := f.add()
	f.Exec("UPDATE product_images SET work_since = now() - interval '1 day'")
	f.sweep()
	Equal(t, f.image(id).Retries, 0)

	f.Exec("DELETE FROM river_job")
	f.sweep()
	Equal(t, f.image(id).Retries, 1)
	Must(t, f.work(id))
	Equal(t, f.image(id).State, "COMPLETED")
}

func TestSweepsOnSeveralInstancesClaimEachImageOnce(t *testing.T) {
	f := setUp(t, app.API)
	f.Exec(`INSERT INTO product_images (product_key, position, original, work, work_since)
		SELECT 0, n, n, CASE n % 2 WHEN 0 THEN 'retry' ELSE 'running' END, now() - interval '1 hour' FROM generate_series(1, 300) n`)
	var group errgroup.Group
	for _, instance := range []*Env{f.env, f.env.Another(app.API)} {
		for range 3 {
			group.Go(func() error { return instance.Images.Sweep(t.Context(), f.Shop.Shop) })
		}
	}
	Must(t, group.Wait())

	Equal(t, f.Select("SELECT array_agg(DISTINCT (work, retries, version)::text) FROM product_images"), `{"(queued,1,2)"}`)
	Equal(t, f.Select("SELECT (count(*), count(DISTINCT args)) FROM river_job WHERE kind = 'image_render'"), "(300,300)")
	// The images of one claim share its transaction.
	Equal(t, f.Select("SELECT max(n) FROM (SELECT count(*) n FROM product_images GROUP BY xmin::text) claims"), "20")
}

func TestASweepLeavesAnImageToItsLiveWorker(t *testing.T) {
	f := setUp(t, app.API)
	id := f.add()
	Must(t, f.whilePublishing(id, func(postgres.Tx, int) { f.sweep() }))
	Equal(t, f.image(id).standing(), "COMPLETED retries=0 willRetry=false")
}

// whilePublishing starts the image's worker, and calls meanwhile when it has made the preview and
// is about to publish it. It returns the worker's error.
func (f *fixture) whilePublishing(id string, meanwhile func(tx postgres.Tx, workerPID int)) error {
	f.t.Helper()
	ctx, args := f.t.Context(), f.attempt(id)
	var worker errgroup.Group
	Must(f.t, f.env.DB.AsOwner(ctx, f.ID, func(tx postgres.Tx) error {
		if _, err := tx.WatermarkLock(ctx); err != nil {
			return err
		}
		worker.Go(func() error { return f.env.Images.Render(ctx, f.Shop.Shop, args) })
		var pid int
		Eventually(f.t, "the worker waits", func() bool {
			return tx.QueryRow(ctx, "SELECT pid FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))").Scan(&pid) == nil
		})
		meanwhile(tx, pid)
		return nil
	}))
	return worker.Wait()
}

func TestALateWorkerChangesNothing(t *testing.T) {
	for name, fails := range map[string]bool{"that succeeds": false, "that fails": true} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, app.API, allowLoopback)
			f.subscribe()
			id := f.add()
			late := f.attempt(id)
			err := f.whilePublishing(id, func(tx postgres.Tx, workerPID int) {
				f.hang("31 minutes")
				f.sweep()
				if fails {
					_, err := tx.Exec(t.Context(), "SELECT pg_cancel_backend($1)", workerPID)
					Must(t, err)
				}
			})
			Equal(t, err != nil, fails)
			Equal(t, f.image(id), shown{ID: id, Version: 2, State: "PROCESSING", Retries: 1})

			Must(t, f.work(id))
			newer := f.image(id)
			Must(t, f.env.Images.Render(t.Context(), f.Shop.Shop, late))
			Must(t, f.work(id))
			Equal(t, f.image(id), newer)
			Equal(t, f.announced("topic"), "[PREVIEW_COMPLETED]")

			Equal(t, f.stored(), "1+4")
			f.collectAfter("1 hour")
			Equal(t, f.stored(), "1+2")
			f.picture(newer.PreviewURL)
		})
	}
}

func TestShutdownCostsNoRetry(t *testing.T) {
	f := setUp(t, app.API)
	id := f.add()
	ctx, stop := context.WithCancel(t.Context())
	Must(t, f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) error {
		if _, err := tx.WatermarkLock(t.Context()); err != nil {
			return err
		}
		var worker errgroup.Group
		args := f.attempt(id)
		worker.Go(func() error { return f.env.Images.Render(ctx, f.Shop.Shop, args) })
		Eventually(t, "the preview is stored", func() bool { return f.stored() == "1+2" })
		stop()
		// River makes a job available again if it ends with this error.
		Equal(t, errors.Is(worker.Wait(), context.Canceled), true)
		return nil
	}))
	Must(t, f.work(id))
	Equal(t, f.image(id).standing(), "COMPLETED retries=0 willRetry=false")
}

func TestAdminRetry(t *testing.T) {
	f := setUp(t, app.API, "SHELFRANK_IMAGE_MAX_RETRIES=1")
	id := f.add()
	end := f.outage("originals")
	for range 2 {
		Equal(t, f.work(id) != nil, true)
		f.sweep()
	}
	end()
	failed := f.image(id)
	Equal(t, failed.standing(), "FAILED retries=1 willRetry=false")

	retry := func(client *Client, version int32, key string) *Response {
		return client.Do(`mutation($input: RetryInput!) { r: productImageRetry(input: $input) { image { `+imageFields+` } userErrors { code } } }`,
			Vars{"input": Vars{"id": id, "expectedVersion": version, "reason": "The volume is back.", "idempotencyKey": key}})
	}
	Equal(t, retry(f.Backend, failed.Version, "a").Code(), "FORBIDDEN")
	Equal(t, retry(f.neighbour("fr").Admin, failed.Version, "a").Text("r.userErrors.*.code"), "[NOT_FOUND]")
	Equal(t, retry(f.Admin, failed.Version-1, "a").Text("r.userErrors.*.code"), "[STALE_VERSION]")

	first := retry(f.Admin, failed.Version, "a")
	Equal(t, f.image(id), shown{ID: id, Version: failed.Version + 1, State: "PROCESSING"})
	Must(t, f.work(id))
	done := f.image(id)
	Equal(t, done.State, "COMPLETED")

	Equal(t, retry(f.Admin, failed.Version, "a").Text("r"), first.Text("r"))
	Equal(t, retry(f.Admin, done.Version, "a").Text("r.userErrors.*.code"), "[IDEMPOTENCY_KEY_REUSED]")
	Equal(t, retry(f.Admin, done.Version, "b").Text("r.userErrors.*.code"), "[WRONG_STATE]")
	Equal(t, f.image(id), done)
	Equal(t, f.Select("SELECT string_agg(target_id || ' ' || reason, ',') FROM audit_log WHERE action = 'productImageRetry'"), id+" The volume is back.")
	Equal(t, f.Admin.Query(`{ productImages { nodes { manualRetries { previousAttempts } } } }`, nil).Text("productImages.nodes.0.manualRetries.*.previousAttempts"), "[2]")
}

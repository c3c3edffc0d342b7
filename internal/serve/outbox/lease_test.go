package outbox_test

import (
	"context"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// TestMain doubles as a worker process that a test can kill.
func TestMain(m *testing.M) {
	if os.Getenv("OUTBOX_TEST_WORKER") == "" {
		os.Exit(m.Run())
	}
	log.Fatal(work(context.Background()))
}

func work(ctx context.Context) error {
	settings, err := app.ReadSettings(os.Environ())
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	worker, err := app.Open(ctx, settings, app.Options{Log: slog.New(slog.DiscardHandler), Listener: listener})
	if err != nil {
		return err
	}
	return worker.Serve(ctx, app.Worker)
}

func (f *fixture) deliver(webhookID string) error { return f.deliverUntil(f.t.Context(), webhookID) }

func (f *fixture) deliverUntil(ctx context.Context, webhookID string) error {
	_, _, err := f.env.Outbox.Deliver(ctx, outbox.DeliverArgs{ShopID: f.ID, WebhookID: model.ParseRowID(webhookID)})
	return err
}

// expireLeases stands in for waiting until they end.
func (f *fixture) expireLeases() {
	f.Exec("UPDATE leases SET expires_at = now()")
	f.Exec("DELETE FROM river_leader")
}

func TestKilledWorkerLosesNothing(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(hang(nil, 0), published)
	id := f.emit(published)

	self, err := os.Executable()
	Must(t, err)
	worker := exec.CommandContext(t.Context(), self)
	worker.Env = append(f.env.Environ(), "OUTBOX_TEST_WORKER=1")
	worker.Stderr = t.Output()
	Must(t, worker.Start())
	r.await(t, 1)
	Must(t, worker.Process.Kill())
	_ = worker.Wait()

	r.set(accept)
	Must(t, f.deliver(r.id))
	Equal(t, f.event(id).Text("e.state"), "PROCESSING")
	Equal(t, f.Admin.Query(retryEvent, Vars{"input": f.retryInput(id)}).Text("r.userErrors.*.code"), "[WRONG_STATE]")

	// With no job left, only the scheduled sweep can find it.
	f.expireLeases()
	f.Exec("DELETE FROM river_job")
	f.env.Another(app.Worker)
	e := f.await(id, "COMPLETED")
	Equal(t, e.Text("e.attemptLog.*.error"), "[the worker stopped before it recorded a reply <nil>]")
	requests := r.got()
	Equal(t, len(requests), 2)
	Equal(t, requests[1].header.Get("webhook-id"), requests[0].header.Get("webhook-id"))
	Equal(t, requests[1].signedWith(r.secret), true)
}

func TestLateWorkerCannotUndoItsSuccessor(t *testing.T) {
	f := setUp(t, app.API)
	release := make(chan struct{})
	done := make(chan error)
	r := f.receiver(hang(release, http.StatusBadGateway), published)
	id := f.emit(published)
	go func() { done <- f.deliver(r.id) }()
	r.await(t, 1)

	r.set(accept)
	f.expireLeases()
	Must(t, f.deliver(r.id))
	close(release)
	Must(t, <-done)

	e := f.event(id)
	Equal(t, e.Text("e.state"), "COMPLETED")
	Equal(t, e.Text("e.attemptLog.*.status"), "[502 200]")
}

func TestEventThatKeepsLosingItsWorkerComesToReview(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(hang(nil, 0), published)
	id := f.emit(published)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	for attempt := 1; attempt <= 3; attempt++ {
		go func() { done <- f.deliverUntil(ctx, r.id) }()
		r.await(t, attempt)
		f.expireLeases()
	}
	Must(t, f.deliver(r.id))
	cancel()
	for range 3 {
		Must(t, <-done)
	}
	e := f.event(id)
	Equal(t, e.Text("e.state")+" "+e.Text("e.attempts"), "REVIEW_REQUIRED 3")
	Equal(t, len(r.got()), 3)
}

func TestShutdownGivesTheAttemptBack(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(hang(nil, 0), published)
	id := f.emit(published)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- f.deliverUntil(ctx, r.id) }()
	r.await(t, 1)
	cancel()
	Must(t, <-done)
	e := f.event(id)
	Equal(t, e.Text("e.state")+" "+e.Text("e.attempts"), "RETRY_WAIT 0")

	r.set(accept)
	Must(t, f.deliver(r.id))
	Equal(t, f.event(id).Text("e.state"), "COMPLETED")
}

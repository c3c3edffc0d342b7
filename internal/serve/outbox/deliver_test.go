package outbox_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	published = outbox.RankingsPublished
	failed    = outbox.RankingRunFailed
)

func TestFailUntilReviewThenRetryAndDeliver(t *testing.T) {
	f := setUp(t, app.Everything)
	r := f.receiver(refuse, published)
	id := f.emit(published)

	e := f.await(id, "REVIEW_REQUIRED")
	Equal(t, e.Text("e.attempts"), "3")
	Equal(t, e.Text("e.nextAttemptAt"), "<nil>")
	Equal(t, e.Text("e.lastError"), "HTTP 503 Service Unavailable: down  for repairs")

	r.set(accept)
	retried := f.Admin.Query(retryEvent, Vars{"input": f.retryInput(id)})
	Equal(t, retried.Text("r.event.state")+" "+retried.Text("r.event.attempts"), "PENDING 0")

	e = f.await(id, "COMPLETED")
	Equal(t, e.Text("e.lastError"), "<nil>")
	Equal(t, e.Text("e.attemptLog.*.number"), "[1 2 3 1]")
	Equal(t, e.Text("e.attemptLog.*.status"), "[503 503 503 200]")
	Equal(t, strings.Contains(e.Text("e.attemptLog.*.durationMs"), "nil"), false)
	Equal(t, e.Text("e.manualRetries"), "[map[actor:key:3 previousAttempts:3 reason:The receiver is back]]")

	requests := r.got()
	Equal(t, len(requests), 4)
	for _, request := range requests {
		Equal(t, request.signedWith(r.secret), true)
		Equal(t, request.header.Get("webhook-id"), e.Text("e.messageId"))
		Equal(t, request.body, requests[0].body)
	}
	var payload struct {
		Type      string
		Timestamp time.Time
		Data      map[string]string
	}
	Must(t, json.Unmarshal(requests[3].body, &payload))
	Equal(t, payload.Type, "RANKINGS_PUBLISHED")
	Equal(t, payload.Timestamp.IsZero(), false)
	Equal(t, payload.Data, map[string]string{"shop": "uk", "note": `<"é">`})
}

func TestEventAndJobCommitWithTheChange(t *testing.T) {
	f := setUp(t, app.API)
	a, b := f.receiver(accept, published), f.receiver(accept, failed, published)
	f.receiver(accept, failed)
	f.neighbour().receiver(accept, published)

	undo := errors.New("undo")
	err := f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) error { return errors.Join(f.emitIn(tx, published), undo) })
	Equal(t, err.Error(), "undo")
	Equal(t, f.Select("SELECT count(*) FROM outbox_events")+f.jobs("true"), "00")

	f.emit(published)
	Equal(t, f.Select("SELECT array_agg(webhook_id ORDER BY webhook_id) FROM outbox_events"), "{"+a.id+","+b.id+"}")
	Equal(t, f.jobs("true"), "2")

	for _, data := range []any{nil, "text", Vars{"big": strings.Repeat("x", 20_000)}} {
		err := f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) error { return f.env.Outbox.Emit(t.Context(), tx, f.ID, published, data) })
		if err == nil {
			t.Errorf("data of type %T was accepted", data)
		}
	}
}

func TestLateCommitIsNotSkipped(t *testing.T) {
	f := setUp(t, app.Everything)
	r := f.receiver(accept, published)
	var later string
	Must(t, f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) error {
		err := f.emitIn(tx, published)
		later = f.emit(published)
		f.await(later, "COMPLETED")
		return err
	}))
	earlier := f.Select("SELECT id FROM outbox_events WHERE id < $1", later)
	f.await(earlier, "COMPLETED")
	Equal(t, len(r.got()), 2)
}

func TestDeletedReceiver(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	f.stuck(published)
	f.emit(published)
	// The third commits after the deletion, which does not wait for it.
	Must(t, f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) error {
		err := f.emitIn(tx, published)
		Equal(t, f.Admin.Query(deleteWebhook, Vars{"id": r.id}).Text("r.deletedId"), r.id)
		return err
	}))
	f.emit(published)

	f.env.Another(app.Worker)
	Eventually(t, "the queue drains", func() bool { return f.jobs("state <> 'completed'") == "0" })
	events := f.Admin.Query(`{ e: outboxEvents { nodes { state webhook { id } } } }`, nil)
	Equal(t, events.Text("e.nodes.*.state"), "[CANCELLED CANCELLED CANCELLED]")
	Equal(t, events.Text("e.nodes.*.webhook"), "[<nil> <nil> <nil>]")
	Equal(t, len(r.got()), 0)
	Equal(t, f.Select("SELECT url || secret FROM webhooks"), "")
}

func TestWaitsFollowTheScheduleAndRetryAfter(t *testing.T) {
	f := setUp(t, app.Everything, "SHELFRANK_OUTBOX_RETRY_DELAYS=10m")
	f.receiver(refuse, published)
	f.receiver(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	}, failed)

	for topic, least := range map[outbox.Topic]time.Duration{published: 10 * time.Minute, failed: time.Hour} {
		before := time.Now()
		id := f.emit(topic)
		var next time.Time
		f.await(id, "RETRY_WAIT").Into("e.nextAttemptAt", &next)
		if next.Before(before.Add(least)) || next.After(time.Now().Add(least+least/10)) {
			t.Errorf("the next attempt is in %s, want %s and up to a tenth more", next.Sub(before), least)
		}
		// A job that comes early must not bring the attempt forward.
		Must(t, f.deliver(f.event(id).Text("e.webhook.id")))
		Equal(t, f.event(id).Text("e.attempts"), "1")
	}
	Eventually(t, "each has its job scheduled", func() bool { return f.jobs("state = 'scheduled'") == "2" })
}

func TestSlowReceiverDelaysNoOther(t *testing.T) {
	f := setUp(t, app.Everything)
	release := make(chan struct{})
	slow := f.receiver(hang(release, http.StatusOK), published)
	f.receiver(accept, failed)
	// More events than there are workers.
	const backlog = 220
	Must(t, f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) (err error) {
		for range backlog {
			err = errors.Join(err, f.emitIn(tx, published))
		}
		return err
	}))
	slow.await(t, 4)
	f.await(f.emit(failed), "COMPLETED")
	Eventually(t, "only the hung attempts hold workers", func() bool { return f.jobs("state <> 'completed'") == "4" })
	Equal(t, len(slow.got()), 4)

	close(release)
	Eventually(t, "the backlog is delivered", func() bool {
		return f.Select("SELECT count(*) FROM outbox_events WHERE state <> 'COMPLETED'") == "0"
	})
	Equal(t, len(slow.got()), backlog)
}

func TestLoopbackIsRefusedWithoutTheSetting(t *testing.T) {
	f := setUp(t, app.Everything, "SHELFRANK_WEBHOOK_ALLOW_CIDRS=")
	r := f.receiver(accept, published)
	contains(t, f.await(f.emit(published), "REVIEW_REQUIRED").Text("e.lastError"), "127.0.0.1 is not a public address")
	Equal(t, len(r.got()), 0)
}

func TestBadSettingsAreNamed(t *testing.T) {
	for _, name := range []string{"SHELFRANK_OUTBOX_RETRY_DELAYS", "SHELFRANK_WEBHOOK_ALLOW_CIDRS"} {
		if _, err := app.ReadSettings([]string{name + "=soon"}); err == nil || !strings.HasPrefix(err.Error(), name+`: "soon" is not`) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	settings, err := app.ReadSettings(nil)
	Must(t, err)
	Equal(t, len(settings.Outbox.RetryDelays)+1, 8)
	Equal(t, len(settings.Outbox.Allowed), 0)
}

func TestPurgeKeepsWhatAwaitsReview(t *testing.T) {
	f := setUp(t, app.API)
	f.receiver(accept, published)
	gone := f.receiver(accept, failed)
	f.emit(failed)
	f.Admin.Query(deleteWebhook, Vars{"id": gone.id})
	old := f.emit(published)
	recent := f.emit(published)
	review := f.stuck(published)
	f.Exec("UPDATE outbox_events SET state = 'COMPLETED', due_at = NULL, finished_at = now() WHERE id IN ($1, $2)", old, recent)
	f.Exec(`UPDATE outbox_events SET created_at = now() - interval '1 year',
		finished_at = finished_at - CASE id WHEN $1 THEN interval '29 days' ELSE interval '31 days' END`, recent)
	f.Exec("UPDATE webhooks SET deleted_at = deleted_at - interval '31 days'")

	Must(t, f.env.Outbox.Purge(t.Context(), f.Shop.Shop))
	Equal(t, f.Select("SELECT array_agg(id ORDER BY id) FROM outbox_events"), "{"+recent+","+review+"}")
	Equal(t, f.Select("SELECT count(*) FROM webhooks"), "1")
}

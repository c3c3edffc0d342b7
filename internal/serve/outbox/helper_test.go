package outbox_test

import (
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	createWebhook = `mutation($url: String!, $topics: [Topic!]!) {
		r: webhookCreate(url: $url, topics: $topics) { webhook { id url topics } secret userErrors { code field } } }`
	deleteWebhook = `mutation($id: ID!) { r: webhookDelete(id: $id) { deletedId userErrors { code } } }`
	retryEvent    = `mutation($input: RetryInput!) {
		r: outboxEventRetry(input: $input) { event { id state version attempts nextAttemptAt payload } userErrors { code } } }`
	discardEvent = `mutation($input: RetryInput!) { r: outboxEventDiscard(input: $input) { event { state } userErrors { code } } }`
	eventFields  = `id version messageId topic payload state attempts nextAttemptAt lastError webhook { id }
		attemptLog { number status durationMs error } manualRetries { actor reason previousAttempts }`
)

// fixture is a shop on an app that may reach the test's receivers, and makes three quick attempts.
type fixture struct {
	*Shop
	env *Env
	t   *testing.T
}

func setUp(t *testing.T, part app.Part, settings ...string) *fixture {
	t.Helper()
	t.Parallel()
	env := NewPart(t, part, slices.Concat([]string{
		"SHELFRANK_WEBHOOK_ALLOW_CIDRS=127.0.0.1", "SHELFRANK_OUTBOX_RETRY_DELAYS=10ms,10ms",
	}, settings)...)
	return &fixture{env.Shop("uk"), env, t}
}

func (f *fixture) neighbour() *fixture { return &fixture{f.env.Shop("fr"), f.env, f.t} }

// emit commits an event of the topic for each subscriber, and returns the shop's newest.
func (f *fixture) emit(topic outbox.Topic) string {
	f.t.Helper()
	Must(f.t, f.env.DB.InShop(f.t.Context(), f.ID, func(tx postgres.Tx) error { return f.emitIn(tx, topic) }))
	return f.Select("SELECT max(id) FROM outbox_events")
}

func (f *fixture) emitIn(tx postgres.Tx, topic outbox.Topic) error {
	return f.env.Outbox.Emit(f.t.Context(), tx, f.ID, topic, Vars{"note": `<"é">`})
}

// stuck returns an event that awaits review, with no worker's help.
func (f *fixture) stuck(topic outbox.Topic) string {
	f.t.Helper()
	id := f.emit(topic)
	f.Exec("UPDATE outbox_events SET state = 'REVIEW_REQUIRED', attempts = 3, due_at = NULL WHERE id = $1", id)
	return id
}

func (f *fixture) event(id string) *Response {
	f.t.Helper()
	return f.Admin.Query(`query($id: ID!) { e: outboxEvent(id: $id) { `+eventFields+` } }`, Vars{"id": id})
}

func (f *fixture) await(id, state string) (e *Response) {
	f.t.Helper()
	Eventually(f.t, "event "+id+" is "+state, func() bool {
		e = f.event(id)
		return e.Text("e.state") == state
	})
	return e
}

// retryInput is a valid request, with a new key, for the event as it is now.
func (f *fixture) retryInput(id string) Vars {
	f.t.Helper()
	return Vars{"id": id, "expectedVersion": f.event(id).Get("e.version"), "reason": "The receiver is back", "idempotencyKey": rand.Text()}
}

func (f *fixture) jobs(condition string) string {
	f.t.Helper()
	return f.Select("SELECT count(*) FROM river_job WHERE kind = 'outbox_deliver' AND " + condition)
}

// request is one that a receiver got.
type request struct {
	header http.Header
	body   []byte
}

func (r request) signedWith(secret string) bool {
	verifier, err := standardwebhooks.NewWebhook(secret)
	return err == nil && verifier.Verify(r.body, r.header) == nil
}

// receiver is an HTTP server with a webhook that points at it.
type receiver struct {
	url, id, secret string

	mu       sync.Mutex
	answer   http.HandlerFunc
	requests []request
}

func (f *fixture) receiver(answer http.HandlerFunc, topics ...outbox.Topic) *receiver {
	f.t.Helper()
	r := &receiver{answer: answer}
	server := httptest.NewServer(r)
	f.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.url = server.URL + "/hook?token=hush"
	created := f.Admin.Query(createWebhook, Vars{"url": r.url, "topics": topics})
	Equal(f.t, created.Text("r.userErrors"), "[]")
	r.id = created.Text("r.webhook.id")
	r.secret = created.Text("r.secret")
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	body, _ := io.ReadAll(req.Body)
	r.mu.Lock()
	r.requests = append(r.requests, request{req.Header, body})
	answer := r.answer
	r.mu.Unlock()
	answer(w, req)
}

func (r *receiver) set(answer http.HandlerFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = answer
}

func (r *receiver) got() []request {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.requests)
}

func (r *receiver) await(t *testing.T, requests int) []request {
	t.Helper()
	Eventually(t, "the receiver has its requests", func() bool { return len(r.got()) >= requests })
	return r.got()
}

func accept(http.ResponseWriter, *http.Request) {}

func refuse(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, "down \x00\xff for repairs", http.StatusServiceUnavailable)
}

// hang answers with the status when release is closed, or never if it is nil.
func hang(release <-chan struct{}, status int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			w.WriteHeader(status)
		case <-r.Context().Done():
			panic(http.ErrAbortHandler)
		}
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("%q lacks %q", text, part)
	}
}

package outbox_test

import (
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	updateWebhook = `mutation($id: ID!, $url: String, $topics: [Topic!]) {
		r: webhookUpdate(id: $id, url: $url, topics: $topics) { webhook { url topics } userErrors { code field } } }`
	rotateSecret = `mutation($id: ID!, $hours: Int! = 24) {
		r: webhookSecretRotate(id: $id, overlapHours: $hours) { secret userErrors { code } } }`
)

func TestWebhookInputAndLimit(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	for _, url := range []string{"", "/hook", "127.0.0.1/hook", "ftp://127.0.0.1", "http://", "http://:80", "http://127.0.0.1:99999", "http://127.0.0.1/\x00"} {
		for _, mutation := range []string{createWebhook, updateWebhook} {
			answer := f.Admin.Query(mutation, Vars{"id": r.id, "url": url, "topics": []outbox.Topic{published}})
			Equal(t, url+answer.Text("r.userErrors"), url+"[map[code:INVALID field:url]]")
		}
	}
	for _, mutation := range []string{createWebhook, updateWebhook} {
		Equal(t, f.Admin.Query(mutation, Vars{"id": r.id, "url": r.url, "topics": []string{}}).Text("r.userErrors.*.field"), "[topics]")
	}
	Equal(t, f.Admin.Query(rotateSecret, Vars{"id": r.id, "hours": -1}).Text("r.userErrors.*.code"), "[INVALID]")

	pasted := Vars{"url": " " + r.url + "\n", "topics": []outbox.Topic{failed, published, failed}}
	for range outbox.MaxWebhooks - 1 {
		created := f.Admin.Query(createWebhook, pasted)
		Equal(t, created.Text("r.webhook.url")+created.Text("r.webhook.topics"), r.url+"[RANKINGS_PUBLISHED RANKING_RUN_FAILED]")
	}
	Equal(t, f.Admin.Query(createWebhook, pasted).Text("r.userErrors.*.code"), "[LIMIT_EXCEEDED]")
	f.Admin.Query(deleteWebhook, Vars{"id": r.id})
	Equal(t, f.Admin.Query(createWebhook, pasted).Text("r.userErrors"), "[]")
}

func TestUpdateAndDelete(t *testing.T) {
	f := setUp(t, app.API)
	r, moved := f.receiver(refuse, published), f.receiver(accept, outbox.PreviewFailed)
	id := f.emit(published)
	Equal(t, f.Admin.Query(updateWebhook, Vars{"id": r.id, "url": moved.url}).Text("r.webhook.topics"), "[RANKINGS_PUBLISHED]")
	Equal(t, f.Admin.Query(updateWebhook, Vars{"id": r.id, "topics": []outbox.Topic{failed}}).Text("r.webhook.url"), moved.url)
	Equal(t, f.emit(published), id)
	Must(t, f.deliver(r.id))
	Equal(t, moved.await(t, 1)[0].signedWith(r.secret), true)

	f.Admin.Query(deleteWebhook, Vars{"id": r.id})
	Equal(t, f.event(id).Text("e.state"), "COMPLETED")
	other := f.neighbour()
	for _, mutation := range []string{updateWebhook, rotateSecret, deleteWebhook} {
		Equal(t, f.Admin.Query(mutation, Vars{"id": r.id}).Text("r.userErrors.*.code"), "[NOT_FOUND]")
		Equal(t, other.Admin.Query(mutation, Vars{"id": moved.id}).Text("r.userErrors.*.code"), "[NOT_FOUND]")
	}
	Equal(t, f.Admin.Query(`{ webhooks { id } }`, nil).Text("webhooks.*.id"), "["+moved.id+"]")
	Equal(t, other.Admin.Query(`{ webhooks { id } }`, nil).Text("webhooks"), "[]")
}

func TestSecretRotation(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	secrets := []string{r.secret}
	rotate := func(hours int) {
		secrets = append(secrets, f.Admin.Query(rotateSecret, Vars{"id": r.id, "hours": hours}).Text("r.secret"))
	}
	signers := func() (valid []bool) {
		f.emit(published)
		Must(t, f.deliver(r.id))
		requests := r.got()
		for _, secret := range secrets {
			valid = append(valid, requests[len(requests)-1].signedWith(secret))
		}
		return valid
	}

	rotate(24)
	f.Exec("UPDATE webhooks SET previous_secret_until = previous_secret_until - interval '23 hours'")
	Equal(t, signers(), []bool{true, true})
	f.Exec("UPDATE webhooks SET previous_secret_until = previous_secret_until - interval '1 hour'")
	Equal(t, signers(), []bool{false, true})
	rotate(0)
	Equal(t, signers(), []bool{false, false, true})

	log := f.Select("SELECT string_agg(a::text, ' ') FROM audit_log a")
	contains(t, log, "webhookSecretRotate")
	for _, secret := range append(secrets, "hush", f.Admin.Key) {
		Equal(t, strings.Contains(log, secret), false)
	}
}

func TestListingEvents(t *testing.T) {
	f := setUp(t, app.API)
	f.receiver(accept, published)
	r := f.receiver(accept, failed)
	a, b, c := f.emit(published), f.stuck(failed), f.stuck(published)
	list := func(args string) *Response {
		return f.Admin.Query(`{ e: outboxEvents(`+args+`) { nodes { `+eventFields+` } pageInfo { hasNextPage endCursor } } }`, nil)
	}
	page := list("first: 2")
	Equal(t, page.Text("e.pageInfo.hasNextPage"), "true")
	for args, want := range map[string]string{
		"first: 2": c + " " + b,
		`after: "` + page.Text("e.pageInfo.endCursor") + `"`: a,
		"state: REVIEW_REQUIRED, topic: RANKINGS_PUBLISHED":  c,
		"webhookId: " + r.id: b,
		`webhookId: "none"`:  "",
	} {
		Equal(t, args+list(args).Text("e.nodes.*.id"), args+"["+want+"]")
	}
	Equal(t, len(f.env.SQL.During(func() { list("first: 3") })), 4)
}

func TestAuditLogFilters(t *testing.T) {
	f := setUp(t, app.API)
	f.neighbour()
	r := f.receiver(accept, published)
	f.Admin.Query(updateWebhook, Vars{"id": r.id})
	f.Admin.Query(updateWebhook, Vars{"id": r.id, "url": "refused"})
	f.Admin.Query(deleteWebhook, Vars{"id": r.id})
	f.Exec("UPDATE audit_log SET actor = 'key:3 (deploys)' WHERE action = 'webhookDelete'")
	f.Exec("UPDATE audit_log SET actor = 'key:33' WHERE action = 'shopCreate'")
	list := func(args string) *Response {
		return f.Admin.Query(`{ a: auditLog(`+args+`) { nodes { action at } pageInfo { endCursor } } }`, nil)
	}
	page := list("first: 2")
	updatedAt := page.Text("a.nodes.1.at")
	for args, want := range map[string]string{
		"first: 100": "webhookDelete webhookUpdate webhookCreate keyCreate keyCreate keyCreate shopCreate",
		`first: 1, after: "` + page.Text("a.pageInfo.endCursor") + `"`: "webhookCreate",
		`actor: "key:3"`:                       "webhookDelete webhookUpdate webhookCreate",
		`action: "webhookUpdate"`:              "webhookUpdate",
		`targetId: "uk"`:                       "shopCreate",
		`targetId: "fr"`:                       "",
		`since: "` + updatedAt + `"`:           "webhookDelete webhookUpdate",
		`first: 1, until: "` + updatedAt + `"`: "webhookCreate",
	} {
		Equal(t, args+list(args).Text("a.nodes.*.action"), args+"["+want+"]")
	}
	Equal(t, f.Admin.Do(`{ auditLog(actor: "\u0000") { nodes { id } } }`, nil).Code(), "BAD_USER_INPUT")
}

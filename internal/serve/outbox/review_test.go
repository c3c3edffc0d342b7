package outbox_test

import (
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// traces counts history rows, audit entries of retries, and delivery jobs.
func (f *fixture) traces() string {
	f.t.Helper()
	return f.Select("SELECT count(*) FROM manual_retries") + " " +
		f.Select("SELECT count(*) FROM audit_log WHERE action LIKE '%Retry'") + " " + f.jobs("true")
}

// race sends the retries at once, and counts the distinct answers.
func (f *fixture) race(inputs []Vars, path string) map[string]int {
	f.t.Helper()
	answers := make([]*Response, len(inputs))
	errs := make([]error, len(inputs))
	var wg sync.WaitGroup
	for i, input := range inputs {
		wg.Go(func() { answers[i], errs[i] = f.Admin.Try(retryEvent, Vars{"input": input}) })
	}
	wg.Wait()
	counts := map[string]int{}
	for i, answer := range answers {
		Must(f.t, errs[i])
		Equal(f.t, answer.Code(), "")
		counts[answer.Text(path)]++
	}
	return counts
}

func TestTwentyConcurrentRetries(t *testing.T) {
	f := setUp(t, app.API)
	f.receiver(accept, published)
	first, second, third, fourth := f.stuck(published), f.stuck(published), f.stuck(published), f.stuck(published)
	f.Exec("DELETE FROM river_job")
	var differentKeys, sameRequest, sameKey []Vars
	repeated := f.retryInput(second)
	for i := range 20 {
		differentKeys = append(differentKeys, f.retryInput(first))
		sameRequest = append(sameRequest, repeated)
		sameKey = append(sameKey, With(f.retryInput([]string{third, fourth}[i%2]), Vars{"idempotencyKey": "one"}))
	}

	Equal(t, f.race(differentKeys, "r.userErrors.*.code"), map[string]int{"[]": 1, "[STALE_VERSION]": 19})
	Equal(t, f.traces(), "1 1 1")
	Equal(t, f.race(sameRequest, "r.event.state"), map[string]int{"PENDING": 20})
	Equal(t, f.traces(), "2 2 2")
	Equal(t, f.race(sameKey, "r.userErrors.*.code"), map[string]int{"[]": 10, "[IDEMPOTENCY_KEY_REUSED]": 10})
	Equal(t, f.traces(), "3 3 3")
}

func TestRepeatReturnsTheFirstResult(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	id := f.stuck(published)
	input := f.retryInput(id)
	first := f.Admin.Query(retryEvent, Vars{"input": input})
	Equal(t, len(r.got()), 0)
	Must(t, f.deliver(r.id))
	Equal(t, f.event(id).Text("e.state"), "COMPLETED")
	traces := f.traces()

	padded := With(maps.Clone(input), Vars{"reason": " The receiver is back\n"})
	Equal(t, f.Admin.Query(retryEvent, Vars{"input": padded}).Text("r"), first.Text("r"))
	for _, change := range []Vars{{"reason": "Another reason entirely"}, {"expectedVersion": 9}, {"id": "99"}} {
		Equal(t, f.Admin.Query(retryEvent, Vars{"input": With(maps.Clone(input), change)}).Text("r.userErrors.*.code"), "[IDEMPOTENCY_KEY_REUSED]")
	}
	Equal(t, f.Admin.Query(discardEvent, Vars{"input": input}).Text("r.userErrors.*.code"), "[IDEMPOTENCY_KEY_REUSED]")
	Equal(t, f.traces(), traces)

	// Keys belong to a shop.
	other := f.neighbour()
	other.receiver(accept, published)
	theirs := With(other.retryInput(other.stuck(published)), Vars{"idempotencyKey": input["idempotencyKey"]})
	Equal(t, other.Admin.Query(retryEvent, Vars{"input": theirs}).Text("r.event.state"), "PENDING")
}

func TestRetryRefusals(t *testing.T) {
	f := setUp(t, app.API)
	other := f.neighbour()
	f.receiver(accept, published)
	other.receiver(accept, published)
	pending := f.emit(published)
	id := f.stuck(published)
	theirs := other.stuck(published)
	input := f.retryInput(id)
	traces := f.traces()

	for _, tc := range []struct {
		change Vars
		want   string
	}{
		{Vars{"expectedVersion": 7}, "STALE_VERSION"},
		{Vars{"id": pending}, "WRONG_STATE"},
		{Vars{"id": theirs}, "NOT_FOUND"},
		{Vars{"id": "nonsense"}, "NOT_FOUND"},
		{Vars{"reason": "   123456789   "}, "INVALID"},
		{Vars{"reason": strings.Repeat("é", 301)}, "INVALID"},
		{Vars{"reason": "long enough, but \x00"}, "INVALID"},
		{Vars{"idempotencyKey": " "}, "INVALID"},
		{Vars{"idempotencyKey": strings.Repeat("k", 201)}, "INVALID"},
	} {
		answer := f.Admin.Query(retryEvent, Vars{"input": With(maps.Clone(input), tc.change)})
		if got := answer.Text("r"); got != "map[event:<nil> userErrors:[map[code:"+tc.want+"]]]" {
			t.Errorf("%.60v: got %s, want %s", tc.change, got, tc.want)
		}
	}
	Equal(t, f.traces(), traces)
	Equal(t, f.event(theirs).Text("e"), "<nil>")

	// None of those used up the key.
	input["reason"] = strings.Repeat("é", 300)
	Equal(t, f.Admin.Query(retryEvent, Vars{"input": input}).Text("r.event.state"), "PENDING")
}

func TestRetryIsAllOrNothing(t *testing.T) {
	f := setUp(t, app.API)
	f.receiver(accept, published)
	id := f.stuck(published)
	input := f.retryInput(id)
	traces := f.traces()
	// The audit entry is the last thing that a retry writes.
	f.Exec("ALTER TABLE audit_log ADD CONSTRAINT broken CHECK (reason IS NULL)")
	Equal(t, f.Admin.Do(retryEvent, Vars{"input": input}).Code(), "INTERNAL")
	Equal(t, f.traces(), traces)
	Equal(t, f.event(id).Text("e.state"), "REVIEW_REQUIRED")
}

func TestDiscard(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	for _, id := range []string{f.emit(published), f.stuck(published)} {
		input := f.retryInput(id)
		Equal(t, f.Admin.Query(discardEvent, Vars{"input": With(f.retryInput(id), Vars{"expectedVersion": 7})}).Text("r.userErrors.*.code"), "[STALE_VERSION]")
		for range 2 {
			Equal(t, f.Admin.Query(discardEvent, Vars{"input": input}).Text("r.event.state"), "CANCELLED")
		}
		Equal(t, f.Admin.Query(discardEvent, Vars{"input": f.retryInput(id)}).Text("r.userErrors.*.code"), "[WRONG_STATE]")
		Equal(t, f.Select("SELECT count(*) FROM audit_log WHERE action = 'outboxEventDiscard' AND target_id = $1", id), "1")
	}
	Must(t, f.deliver(r.id))
	Equal(t, len(r.got()), 0)
}

func TestReplayAfterAnOutage(t *testing.T) {
	f := setUp(t, app.Everything)
	r := f.receiver(refuse, published)
	f.receiver(refuse, failed)
	var ids []string
	for range 9 {
		ids = append(ids, f.emit(published))
	}
	another := f.emit(failed)
	for _, id := range append(ids, another) {
		f.await(id, "REVIEW_REQUIRED")
	}

	r.set(accept)
	const replay = `mutation($id: ID!) {
		r: webhookEventsRetry(id: $id, reason: "The outage is over", idempotencyKey: "k") { retried userErrors { code } } }`
	Equal(t, f.neighbour().Admin.Query(replay, Vars{"id": r.id}).Text("r.userErrors.*.code"), "[NOT_FOUND]")
	for range 2 {
		Equal(t, f.Admin.Query(replay, Vars{"id": r.id}).Text("r.retried"), "9")
	}
	for _, id := range ids {
		Equal(t, f.await(id, "COMPLETED").Text("e.manualRetries.*.previousAttempts"), "[3]")
	}
	Equal(t, f.event(another).Text("e.state"), "REVIEW_REQUIRED")
	Equal(t, f.Admin.Query(`{ a: auditLog(action: "webhookEventsRetry") { nodes { detail } } }`, nil).Text("a.nodes.*.detail.retried"), "[9]")
}

func TestOnlyAdminsMayLookOrAct(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	id := f.stuck(published)
	input := `input: {id: ` + id + `, expectedVersion: 1, reason: "The receiver is back", idempotencyKey: "k"}`
	queries := []string{`{ webhooks { id } }`, `{ outboxEvents { nodes { id } } }`, `{ outboxEvent(id: ` + id + `) { id } }`, `{ auditLog { nodes { id } } }`}
	for _, mutation := range []string{
		`outboxEventRetry(` + input + `)`, `rankingRunRetry(` + input + `)`, `outboxEventDiscard(` + input + `)`,
		`webhookEventsRetry(id: ` + r.id + `, reason: "The receiver is back", idempotencyKey: "k")`,
		`webhookCreate(url: "` + r.url + `", topics: [PREVIEW_FAILED])`, `webhookUpdate(id: ` + r.id + `)`,
		`webhookSecretRotate(id: ` + r.id + `)`, `webhookDelete(id: ` + r.id + `)`,
	} {
		queries = append(queries, `mutation { `+mutation+` { userErrors { code } } }`)
	}
	for _, query := range queries {
		for _, client := range []*Client{f.Backend, f.Storefront} {
			if code := client.Do(query, nil).Code(); code != "FORBIDDEN" {
				t.Errorf("%s gave %q", query, code)
			}
		}
	}
	Equal(t, f.event(id).Text("e.state"), "REVIEW_REQUIRED")
}

func TestRecordsAreAppendOnlyYetGoWithTheirShop(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	f.Admin.Query(retryEvent, Vars{"input": f.retryInput(f.stuck(published))})
	Must(t, f.deliver(r.id))
	for _, table := range []string{"audit_log", "manual_retries", "idempotency_keys"} {
		for _, sql := range []string{"UPDATE " + table + " SET at = now()", "DELETE FROM " + table, "TRUNCATE " + table} {
			err := f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) error {
				_, err := tx.Exec(t.Context(), sql)
				return err
			})
			if postgres.Code(err) != "42501" {
				t.Errorf("%s: got %v, want permission denied", sql, err)
			}
		}
	}

	Must(t, f.env.DeleteShop(t.Context(), f.Shop.Shop))
	for _, table := range []string{"manual_retries", "idempotency_keys", "webhooks", "outbox_events", "outbox_attempts"} {
		Equal(t, f.Select("SELECT count(*) FROM "+table), "0")
	}
	Must(t, f.deliver(r.id))
}

package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// failingReceiver returns the address of a webhook receiver that is always down.
func failingReceiver(t *testing.T) string {
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "down for repairs", http.StatusServiceUnavailable)
	}))
	t.Cleanup(receiver.Close)
	return receiver.URL
}

// act retries or discards as another admin would, at the version that the table's row has now.
func (f *fixture) act(mutation, table, id, reason string) {
	f.t.Helper()
	version := f.shop.Select("SELECT version FROM " + table + " WHERE id = " + id)
	f.mutate(fmt.Sprintf(`%s(input: {id: %s, expectedVersion: %s, reason: %q, idempotencyKey: %.100[4]q})`, mutation, id, version, reason))
}

func (f *fixture) awaitState(table, state string) {
	f.t.Helper()
	Eventually(f.t, table+" is "+state, func() bool { return f.shop.Select("SELECT string_agg(DISTINCT state, ' ') FROM "+table) == state })
}

// meanwhile waits until the dialog tells of one deed by the admin, and of a state.
func (f *fixture) meanwhile(deed, state string) {
	f.t.Helper()
	actor := f.shop.Select("SELECT actor FROM audit_log ORDER BY id DESC LIMIT 1")
	f.await(call(`(selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent.replace(/ on .*?M:/, ":")).join("|")`, conflict),
		actor+" "+deed+"|Its state is now "+state+".")
}

func TestAStaleTabSaysWhatHappenedMeanwhile(t *testing.T) {
	f := setUpWithWorkers(t)
	gate := f.gate()
	f.webhook(failingReceiver(t))
	f.stock()
	f.awaitState("outbox_events", "REVIEW_REQUIRED")
	id := f.shop.Select("SELECT id FROM outbox_events")
	f.signIn(f.shop.Admin)
	f.press("Operations", "Outbox", id+" · Rankings published")
	f.read("Message ID")
	// A tab in the background stops reloading.
	f.run(`Object.defineProperty(document, "hidden", { value: true })`)

	f.act("outboxEventRetry", "outbox_events", id, "It should be back now.")
	f.awaitState("outbox_events", "REVIEW_REQUIRED")
	f.press("Retry event " + id)
	f.meanwhile("retried it: “It should be back now.”", "Review required")
	f.see("[data-title=Status]", "503", "503", "503", "503")

	f.enter("Reason", "One more try, then.")
	retry := gate.hold("outboxEventRetry")
	f.press("Retry anyway")
	retry.await()
	f.act("outboxEventDiscard", "outbox_events", id, "Nobody <b>needs</b> it.")
	retry.release()
	f.meanwhile("discarded it: “Nobody <b>needs</b> it.”", "Cancelled")
	f.see("dialog .notice p, dialog .primary:not([hidden])", "There is nothing to retry.")

	// The page behind shows the present state, and who discarded it and why.
	f.press("Cancel")
	f.see("h2 .badge", "Cancelled")
	f.read(f.shop.Select("SELECT actor FROM audit_log ORDER BY id DESC LIMIT 1") + " discarded it on")
	f.read("“Nobody <b>needs</b> it.”")

	run := f.shop.Select("SELECT id FROM ranking_runs")
	f.shop.Exec("UPDATE ranking_runs SET state = 'FAILED'")
	f.press("Runs", "Retry run "+run)
	f.enter("Reason", "There is room again.")
	f.act("rankingRunRetry", "ranking_runs", run, "I was quicker.")
	f.awaitState("ranking_runs", "COMPLETED")
	f.press("Retry")
	f.meanwhile("retried it: “I was quicker.”", "Completed")
	f.press("Cancel")

	f.addImage("mug")
	image := f.shop.Select("SELECT id FROM product_images")
	f.shop.Exec("UPDATE product_images SET work = 'failed', error = 'storage was away'")
	f.press("Images")
	f.see("[data-title=Image]", image)
	f.act("productImageRetry", "product_images", image, "Storage is back.")
	f.awaitState("product_images", "COMPLETED")
	f.press("Retry image " + image)
	f.meanwhile("retried it: “Storage is back.”", "Completed")
}

func TestRetryingAllOfAWebhooksEvents(t *testing.T) {
	f := setUpWithWorkers(t)
	gate := f.gate()
	f.webhook(failingReceiver(t))
	f.stock()
	f.awaitState("outbox_events", "REVIEW_REQUIRED")
	f.signIn(f.shop.Admin)
	f.press("Operations", "Webhooks", "Retry failed")
	f.enter("Reason", "It should be back now.")
	f.press("Retry")
	f.told("good", "Retrying 1 event.")

	f.awaitState("outbox_events", "REVIEW_REQUIRED")
	f.press("Outbox")
	f.read("and it failed again.")
	retry := gate.hold("webhookEventsRetry")
	f.press("Webhooks", "Retry failed")
	f.enter("Reason", "One more try, then.")
	f.press("Retry")
	retry.await()
	f.act("outboxEventDiscard", "outbox_events", f.shop.Select("SELECT id FROM outbox_events"), "Nobody needs it.")
	retry.release()
	f.told("info", "None of its events awaits review, so there is nothing to retry.")
}

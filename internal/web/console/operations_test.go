package console_test

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestRetryingAnOutboxEvent(t *testing.T) {
	const reason = "The receiver is <b>back</b>."
	var mended atomic.Bool
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if !mended.Load() {
			http.Error(w, "down for repairs", http.StatusServiceUnavailable)
		}
	}))
	t.Cleanup(receiver.Close)
	f := setUpWithWorkers(t)
	f.signIn(f.shop.Admin)
	f.press("Operations", "Webhooks", "Add a webhook")
	f.enter("Address", receiver.URL)
	f.press("Save")
	f.read("whsec_")
	f.press("Close", "Outbox")

	f.stock()
	f.see("td .badge", "Review required")
	id := f.shop.Select("SELECT id FROM outbox_events")
	f.press(id + " · Rankings published")
	f.see("[data-title=Status]", "503", "503")

	mended.Store(true)
	f.press("Retry event " + id)
	f.enter("Reason", "short     ")
	f.press("Retry")
	f.await(`/10/.test(document.querySelector("dialog [role=alert]").textContent)`, "true")
	f.enter("Reason", reason)
	f.press("Retry")
	f.see("[data-title=Status]", "503", "503", "200")
	f.see("h2 .badge", "Completed")

	f.press("Audit log")
	f.choose("Action", "outboxEventRetry")
	f.see("[data-title=Action], [data-title=Target]", "outboxEventRetry", id)
	f.read(reason)

	f.press("Webhooks", "Edit", "Preview failed", "Save")
	f.see("td .badge", "Rankings published", "Ranking run failed", "Preview completed")
	f.press("New secret", "Make a new secret")
	f.read("whsec_")
	f.press("Close", "Delete", "Delete")
	f.see("td")
}

func TestRunsAndRiverUI(t *testing.T) {
	f := setUpWithWorkers(t)
	f.stock()
	f.shop.Record(With(Order("mug", yesterday, 1, "10"), Vars{"memberId": "m1"}))
	f.shop.Refresh()
	id := f.shop.Select("SELECT max(id) FROM ranking_runs")
	f.shop.Exec("UPDATE ranking_runs SET state = 'FAILED', error = 'the disk was full' WHERE id = $1", id)
	f.signIn(f.shop.Admin)
	f.press("Operations")
	f.read("the disk was full")
	f.press("Retry run " + id)
	f.enter("Reason", "There is room again.")
	f.press("Retry")
	f.see("td .badge", "Completed", "Completed")
	f.press("Rebuild lists", "Rebuild")
	f.see("td .badge", "Completed", "Completed", "Completed")

	f.press("Statistics", "Start a run")
	f.await(`[...document.querySelectorAll("[data-title=Cause]")].some((e) => e.textContent === "Admin")`, "true")
	f.see("tr:first-child [data-title=Members]", "1")
	f.press("Erase a member")
	f.enter("Member ID", "m1")
	f.press("Erase")
	f.read("The member is erased from 1 event.")

	statisticsJobs := f.value(`document.querySelector("td a").href`)
	f.press("Runs")
	rebuild := f.shop.Select("SELECT max(id) FROM ranking_runs")
	f.see("tr:first-child [data-title=Run]", rebuild)
	rebuildJobs := f.value(`document.querySelector("td a").href`)
	Eventually(t, "all jobs are done", func() bool {
		return f.shop.Select("SELECT count(*) FROM river_job WHERE args ? 'run_id' AND state <> 'completed'") == "0"
	})

	// River UI lists a run's own jobs, and no others.
	f.visit("about:blank")
	operator := "Basic " + base64.StdEncoding.EncodeToString([]byte("operator:"+OperatorPassword))
	_, err := chromedp.Call(f.ctx, network.Enable, network.EnableParams{})
	Must(t, err)
	_, err = chromedp.Call(f.ctx, network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: network.Headers{"Authorization": operator}})
	Must(t, err)
	const listed = `[...new Set([...document.querySelectorAll("a[href*='/jobs/jobs/']")].map((a) => Number(a.pathname.split("/").at(-1))))].filter(Boolean).sort((a, b) => a - b)`
	const jobsOf = "SELECT string_agg(id::text, ',' ORDER BY id) FROM river_job WHERE kind LIKE $1 AND args->>'run_id' = $2"
	f.do(chromedp.Navigate(rebuildJobs))
	f.await(listed, f.shop.Select(jobsOf, "ranking%", rebuild))
	f.do(chromedp.Navigate(statisticsJobs))
	f.await(listed, f.shop.Select(jobsOf, "statistics%", f.shop.Select("SELECT max(id) FROM statistics_runs")))
}

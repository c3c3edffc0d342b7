package app_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// scrape returns the value of each series.
func scrape(t *testing.T, env *Env) map[string]string {
	t.Helper()
	page := send(t, "GET", env.URL+"/metrics", "Authorization", asOperator)
	Equal(t, page.status, 200)
	values := map[string]string{}
	for line := range strings.Lines(page.body) {
		series, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		values[series] = value
	}
	return values
}

func TestMetricsFollowTheWork(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set(today + "T15:00:00Z")
	s := env.Shop("a")
	order := Order("A", "2026-04-19", 1, "5")
	s.Record(order, order)
	s.Admin.Query(`mutation { statisticsRunStart { userErrors { message } } }`, nil)
	s.Storefront.Do(`{ formulas { name } }`, nil)

	const age = `shelfrank_unpublished_change_age_seconds{shop="a"}`
	got := scrape(t, env)
	for series, want := range map[string]string{
		`shelfrank_events_total{result="accepted",shop="a"}`:         "1",
		`shelfrank_events_total{result="duplicate",shop="a"}`:        "1",
		`shelfrank_http_requests_total{code="200",route="graphql"}`:  "3",
		`shelfrank_graphql_errors_total{code="FORBIDDEN"}`:           "1",
		`shelfrank_page_cache_reads_total{result="miss"}`:            "1",
		`shelfrank_queue_jobs{queue="statistics",state="available"}`: "1",
		`shelfrank_outbox_events{shop="a",state="review_required"}`:  "0",
		`shelfrank_images{shop="a",state="failed"}`:                  "0",
		`shelfrank_backlog_up`:                                       "1",
	} {
		Equal(t, series+" "+got[series], series+" "+want)
	}
	if got[age] == "" || got[age] == "0" {
		t.Errorf("with an order unpublished, %s is %q", age, got[age])
	}
	s.Refresh()
	got = scrape(t, env)
	Equal(t, []string{got[age], got[`shelfrank_ranking_runs_total{shop="a",state="COMPLETED"}`]}, []string{"0", "1"})
}

func TestProbesWithoutPostgres(t *testing.T) {
	t.Parallel()
	server, err := embedded.Postgres(t.Context(), embedded.Options{Dir: ServerDir(t), Settings: map[string]string{"fsync": "off"}})
	Must(t, err)
	stop := sync.OnceValue(server.Close)
	t.Cleanup(func() { _ = stop() })
	env := NewPart(t, app.API, "SHELFRANK_DATABASE_URL="+server.URL())
	Eventually(t, "it is ready", func() bool { return send(t, "GET", env.URL+"/readyz").status == 200 })

	Must(t, stop())
	Eventually(t, "it is not ready", func() bool { return send(t, "GET", env.URL+"/readyz").status == 503 })
	Equal(t, send(t, "GET", env.URL+"/healthz").status, 200)
	got := scrape(t, env)
	Equal(t, []string{got["shelfrank_postgres_up"], got["shelfrank_backlog_up"]}, []string{"0", "0"})
}

func found(t *testing.T, pattern *regexp.Regexp, path string) map[string]bool {
	text, err := os.ReadFile(filepath.Join(Root(), path))
	Must(t, err)
	names := map[string]bool{}
	for _, match := range pattern.FindAllSubmatch(text, -1) {
		names[string(match[1])] = true
	}
	return names
}

// A metric with labels is not served until it has a value, so the source is the only whole list.
func TestTheManualAndTheAlertsNameRealMetrics(t *testing.T) {
	t.Parallel()
	inSource, inText := regexp.MustCompile(`(?:Name: |describe\()"(shelfrank_\w+)"`), regexp.MustCompile(`\b(shelfrank_\w+?)(?:_bucket)?\b`)
	defined := map[string]bool{}
	for _, dir := range []string{"graph", "internal"} {
		Must(t, fs.WalkDir(os.DirFS(Root()), dir, func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, ".go") {
				maps.Copy(defined, found(t, inSource, path))
			}
			return err
		}))
	}
	Equal(t, slices.Sorted(maps.Keys(found(t, inText, "docs/reference/monitoring.md"))), slices.Sorted(maps.Keys(defined)))
	for name := range found(t, inText, "examples/alerts.yml") {
		if !defined[name] {
			t.Errorf("an alert uses %s, which is no metric", name)
		}
	}
}

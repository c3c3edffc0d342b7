package app_test

import (
	"encoding/base64"
	"io"
	"net/http"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

type reply struct {
	status int
	http.Header
	body string
}

var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// send takes headers as names and values in turn. Its status is 0 if nothing listens.
func send(t *testing.T, method, url string, headers ...string) reply {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	Must(t, err)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := client.Do(req)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	Must(t, err)
	return reply{resp.StatusCode, resp.Header, string(body)}
}

func basic(credentials string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(credentials))
}

var asOperator = basic("operator:" + OperatorPassword)

func TestOnlyTheOperatorSeesAllShops(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	key := env.Shop("a").Admin.Key
	for _, path := range []string{"/jobs/", "/jobs/api/jobs", "/metrics", "/debug/pprof/"} {
		var statuses []int
		for _, authorization := range []string{"", "Bearer " + key, basic("operator:" + key), asOperator} {
			statuses = append(statuses, send(t, "GET", env.URL+path, "Authorization", authorization).status)
		}
		Equal(t, []any{path, statuses}, []any{path, []int{401, 401, 401, 200}})
	}
	Equal(t, send(t, "PUT", env.URL+"/jobs/api/queues/default/pause", "Authorization", asOperator, "Sec-Fetch-Site", "cross-site").status, 403)
	Eventually(t, "guessing is stopped", func() bool {
		for range 20 {
			if send(t, "GET", env.URL+"/metrics", "Authorization", basic("operator:guess")).status == 429 {
				return true
			}
		}
		return false
	})
}

func TestRequestIDs(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	id := func(given string) string {
		return send(t, "GET", env.URL+"/graphql", "X-Request-Id", given).Get("X-Request-Id")
	}
	Equal(t, id("from-the-proxy.1"), "from-the-proxy.1")
	made, another := id(`no "ID"`), id("")
	Equal(t, []any{len(made), len(another), made == another}, []any{16, 16, false})
}

func TestShutdownFinishesRequestsUnderWay(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("a")
	leaving := env.Another(app.API, "SHELFRANK_SHUTDOWN_DELAY=2s")
	Equal(t, send(t, "GET", leaving.URL+"/readyz").status, 200)

	answered := make(chan string, 1)
	stopped := make(chan struct{})
	Must(t, env.DB.AsOwner(t.Context(), s.ID, func(tx postgres.Tx) error {
		if _, err := tx.Exec(t.Context(), "LOCK product_metrics"); err != nil {
			return err
		}
		go func() {
			resp, err := s.Backend.On(leaving).Try(EventsRecord, Vars{"events": Vars{"id": "1", "type": "VIEW", "productId": "A"}})
			if err != nil {
				answered <- err.Error()
				return
			}
			answered <- string(resp.Data)
		}()
		Eventually(t, "the request waits", func() bool {
			return s.Select(`SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'product_metrics'::regclass
				AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) == "1"
		})
		go func() { leaving.Stop(); close(stopped) }()
		// Whether the 503 is seen depends on the machine's speed, but it must never be ready again.
		Eventually(t, "it is not ready", func() bool { return send(t, "GET", leaving.URL+"/readyz").status != 200 })
		Eventually(t, "it stops listening", func() bool { return send(t, "GET", leaving.URL+"/healthz").status == 0 })
		return nil
	}))
	Equal(t, <-answered, `{"eventsRecord":{"accepted":1,"duplicates":0,"userErrors":[]}}`)
	<-stopped
}

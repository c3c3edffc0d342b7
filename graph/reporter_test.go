package graph

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

func TestBusySaysToRetryAndIsNeverCached(t *testing.T) {
	r, busy := newReporter(Options{Metrics: prometheus.NewRegistry()}), fault.New(fault.Busy, "", "try again")
	refused, failure := userErrors(busy)
	if refused != nil || failure == nil {
		t.Error("a mutation would report it as the user's error")
	}
	const errs = `{"errors":[{"message":"try again","extensions":{"code":"BUSY"}}]`
	for want, resp := range map[string]*transport.Response{
		"503 1 no-store " + errs + "}":             r.refusal(t.Context(), busy),
		"200 1 no-store " + errs + `,"data":null}`: r.result(&graphql.Response{Errors: gqlerror.List{r.present(t.Context(), busy)}}),
	} {
		w := httptest.NewRecorder()
		resp.Write(w, httptest.NewRequest(http.MethodGet, "/graphql", nil))
		if got := fmt.Sprintf("%d %s %s %s", w.Code, w.Header().Get("Retry-After"), w.Header().Get("Cache-Control"), w.Body); got != want || !resp.Failed {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

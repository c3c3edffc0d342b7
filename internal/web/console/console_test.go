package console_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/web/console"
)

func request(t *testing.T, method, path, etag string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), method, path, nil)
	r.Header.Set("If-None-Match", etag)
	console.Handler().ServeHTTP(w, r)
	return w
}

func TestFilesAreServedUnderThePolicyAndRevalidated(t *testing.T) {
	page, script := request(t, http.MethodGet, "/", ""), request(t, http.MethodGet, "/js/main.js", "")
	Equal(t, []int{page.Code, script.Code}, []int{200, 200})
	if policy := page.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is not strict: %q", policy)
	}
	Equal(t, script.Header().Get("Cache-Control"), "no-cache")
	Equal(t, request(t, http.MethodGet, "/js/main.js", script.Header().Get("Etag")).Code, http.StatusNotModified)
	Equal(t, request(t, http.MethodGet, "/js/main.js", page.Header().Get("Etag")).Code, http.StatusOK)
}

func TestNothingElseIsServed(t *testing.T) {
	for _, path := range []string{"/js", "/js/", "/package.json", "/graphq"} {
		Equal(t, request(t, http.MethodGet, path, "").Code, http.StatusNotFound)
	}
	Equal(t, request(t, http.MethodPost, "/", "").Code, http.StatusMethodNotAllowed)
}

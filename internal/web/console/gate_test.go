package console_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// gate stands between the browser and the server, to make chosen requests slow or answer them itself.
type gate struct {
	f    *fixture
	rule atomic.Pointer[rule]
}

type rule struct {
	// part is some of the body of the requests that it applies to.
	part    string
	handler func(w http.ResponseWriter, r *http.Request) (answered bool)
}

// gate must be called before the browser signs in.
func (f *fixture) gate() *gate {
	server, err := url.Parse(f.env.URL)
	Must(f.t, err)
	g, proxy := &gate{f: f}, httputil.NewSingleHostReverseProxy(server)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if rule := g.rule.Load(); rule == nil || !bytes.Contains(body, []byte(rule.part)) || !rule.handler(w, r) {
			proxy.ServeHTTP(w, r)
		}
	}))
	// The page may still be polling as the test ends.
	f.expected = append(f.expected, "net::ERR_")
	f.t.Cleanup(front.Close)
	f.url = front.URL
	return g
}

// held is a kind of request that the gate keeps waiting.
type held struct {
	f       *fixture
	arrived atomic.Int32
	// release lets those that wait, and all later ones, through.
	release func()
}

func (g *gate) hold(part string) *held {
	open := make(chan struct{})
	h := &held{f: g.f, release: sync.OnceFunc(func() { close(open) })}
	g.f.t.Cleanup(h.release)
	g.rule.Store(&rule{part, func(_ http.ResponseWriter, r *http.Request) bool {
		h.arrived.Add(1)
		select {
		case <-open:
			return false
		case <-r.Context().Done():
			return true
		}
	}})
	return h
}

func (h *held) await() {
	h.f.t.Helper()
	Eventually(h.f.t, "the request is on its way", func() bool { return h.arrived.Load() > 0 })
}

// answer gives so many requests this JSON in the server's place.
func (g *gate) answer(part string, times int32, json string) {
	var answered atomic.Int32
	g.rule.Store(&rule{part, func(w http.ResponseWriter, _ *http.Request) bool {
		if answered.Add(1) > times {
			return false
		}
		_, _ = io.WriteString(w, json)
		return true
	}})
}

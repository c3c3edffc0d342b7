package faults

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

const storeOrders, storeProducts = 1500, 7

// trade is a store that fails one request in eight, and whose orders change between any two.
type trade struct {
	*woo.Store
	mu     sync.Mutex
	random *rand.Rand
	// units has the net units of each order, all of one product at 2.50.
	units           map[int64]int64
	calm            bool
	pages, failures int
	// midway is closed at the sixth page of the history, which is never answered.
	midway chan struct{}
}

func productOf(order int64) int64 { return 1 + order%storeProducts }

// change gives an order a new state.
func (s *trade) change(id int64, at time.Time) {
	units := 1 + s.random.IntN(5)
	o := woo.Order(id, time.Now().AddDate(0, 0, -2), woo.Line(productOf(id), units, fmt.Sprint(2.5*float64(units))))
	s.Delete(woo.Refunds, 10_000+id)
	switch s.random.IntN(12) {
	case 0:
		o["status"], units = "trash", 0
	case 1:
		o["status"], units = "cancelled", 0
	case 2:
		s.Put(woo.Refunds, woo.Refund(10_000+id, id, at, woo.Refunded(1, productOf(id), 1, "2.50")))
		units--
	}
	s.Put(woo.Orders, woo.With(o, woo.Object{"date_modified_gmt": woo.Stamp(at)}))
	s.units[id] = int64(units)
}

func (s *trade) serve(w http.ResponseWriter, r *http.Request, store http.Handler) {
	s.mu.Lock()
	failure, stalls := -1, false
	if !s.calm {
		s.change(100+s.random.Int64N(storeOrders+50), time.Now())
		failure = s.random.IntN(32)
		if failure < 4 {
			s.failures++
		}
		if strings.HasSuffix(r.URL.Path, "/orders") && r.FormValue("status") == "any" && r.FormValue("offset") != "" {
			s.pages++
			stalls = s.pages == 6
		}
	}
	s.mu.Unlock()
	switch {
	case stalls:
		close(s.midway)
		<-r.Context().Done()
	case failure == 0:
		woo.Refuse(w, http.StatusBadGateway, "", "")
	case failure == 1:
		_, _ = io.WriteString(w, "<html>Back soon</html>")
	case failure == 2:
		_, _ = io.WriteString(w, `[{"id": 100, "sta`)
	case failure == 3:
		panic(http.ErrAbortHandler)
	default:
		store.ServeHTTP(w, r)
	}
}

func TestFaultsOfASource(t *testing.T) {
	t.Parallel()
	r := newRig(t, "SHELFRANK_SOURCE_POLL_INTERVAL=2s", "SHELFRANK_SOURCE_RETRY_DELAYS=100ms", "SHELFRANK_LOG_LEVEL=debug")
	chosen := *seed
	if chosen == 0 {
		chosen = 1 + rand.Uint64N(1e9)
	}
	t.Logf("make faults SEED=%d", chosen)
	s := &trade{Store: woo.New(), random: rand.New(rand.NewPCG(chosen, 1)), units: map[int64]int64{}, midway: make(chan struct{}), calm: true}
	for id := range int64(storeOrders) {
		s.change(100+id, time.Now().Add(-time.Hour))
	}
	s.Intercept(s.serve)
	store := httptest.NewServer(s)
	t.Cleanup(store.Close)
	setCalm := func(calm bool) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.calm = calm
	}

	r.run("shop", "create", "woo", "--time-zone", "UTC", "--currency", "USD")
	admin, _ := r.run("key", "create", "--shop", "woo", "--role", "admin")
	api := r.serve("--only", "api")
	Must(t, api.change(admin, `mutation($input: SourceInput!) { r: sourceConnect(input: $input) { userErrors { message } } }`,
		Vars{"input": Vars{"platform": "WOOCOMMERCE", "url": store.URL, "key": woo.Key, "secret": woo.Secret}}))
	setCalm(false)
	worker := r.serve("--only", "worker")
	select {
	case <-s.midway:
	case <-time.After(2 * time.Minute):
		t.Fatal("the history never reached its sixth page")
	}
	worker.end(syscall.SIGKILL)
	logs := []string{api.log, worker.log}
	worker.start()

	// Nobody helps: the next worker must find the source, resume it, and poll its way to the truth.
	Eventually(t, "the history is read", func() bool {
		return query(r, "woo", pgx.RowTo[bool], "SELECT passed_at IS NOT NULL FROM sources")[0]
	})
	setCalm(true)
	want := map[string]int64{}
	for id, units := range s.units {
		want[fmt.Sprint(productOf(id))] += units
	}
	figures := func() map[string]int64 {
		return query(r, "woo", pgx.RowTo[map[string]int64], `SELECT jsonb_object_agg(id, units) FROM (
			SELECT p.id, sum(m.units) AS units FROM product_metrics m JOIN products p ON p.key = m.product_key
			GROUP BY 1 HAVING sum(m.revenue) = 250 * sum(m.units)) sums`)[0]
	}
	for deadline := time.Now().Add(time.Minute); fmt.Sprint(figures()) != fmt.Sprint(want) && time.Now().Before(deadline); {
		time.Sleep(250 * time.Millisecond)
	}
	Equal(t, figures(), want)
	t.Logf("%d requests, of which %d failed; %d pages of orders", s.Requests.Load(), s.failures, s.pages)

	worker.end(syscall.SIGTERM)
	for _, log := range append(logs, worker.log) {
		text, err := os.ReadFile(log)
		Must(t, err)
		for _, private := range []string{woo.Key, woo.Secret, "Zumwalde", "Larchmont", "buyer.example"} {
			if strings.Contains(string(text), private) {
				t.Errorf("a log holds %s", private)
			}
		}
	}
}

package woostore

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

const (
	statusTotals    = "/wc/v3/reports/orders/totals"
	analyticsOrders = "/wc-analytics/reports/orders"
)

// Unregister turns off the plugin that added an order status. Its orders stay, but only Analytics lists them.
func (s *Store) Unregister(status string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unregistered = append(s.unregistered, status)
}

// report answers with the count of each registered status, or for Analytics with the orders of all others.
func (s *Store) report(w http.ResponseWriter, path string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	counts := map[string]int{"pending": 0, "processing": 0, "completed": 0}
	rows := []Object{}
	for _, it := range s.tables[Orders] {
		if slices.Contains(s.unregistered, it.status) {
			rows = append(rows, Object{"order_id": it.id, "parent_id": it.parent, "status": it.status})
		} else if it.status != "trash" && it.status != "" {
			counts[it.status]++
		}
	}
	if path == statusTotals {
		rows = nil
		for _, status := range slices.Sorted(maps.Keys(counts)) {
			rows = append(rows, Object{"slug": status, "name": strings.ToUpper(status[:1]) + status[1:], "total": counts[status]})
		}
	}
	_, _ = io.WriteString(w, encode(rows))
}

// Cache returns an interceptor that keeps each answer for good, under the key of its request, whatever the headers ask.
func Cache(keyOf func(*http.Request) string) Interceptor {
	var mu sync.Mutex
	kept := map[string]*httptest.ResponseRecorder{}
	return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		mu.Lock()
		defer mu.Unlock()
		answer := kept[keyOf(r)]
		if answer == nil {
			answer = httptest.NewRecorder()
			store.ServeHTTP(answer, r)
			kept[keyOf(r)] = answer
		} else {
			w.Header().Set("X-LiteSpeed-Cache", "hit")
		}
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Bytes())
	}
}

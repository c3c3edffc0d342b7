package woocommerce_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/ingest/source/woocommerce"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func (f *fixture) impatient(timeout time.Duration) {
	f.Stores.Connectors[source.WooCommerce].(*woocommerce.Connector).Hurry(timeout)
}

func TestNoErrorIsTakenForADeletion(t *testing.T) {
	f := setUp(t, stocked(3))
	f.connect()
	f.impatient(time.Minute)
	rewrite := func(change func(body string) string) woo.Interceptor {
		return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			answer := httptest.NewRecorder()
			store.ServeHTTP(answer, r)
			_, _ = io.WriteString(w, change(answer.Body.String()))
		}
	}
	refuse := func(status int, code string) woo.Interceptor {
		return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { woo.Refuse(w, status, code, "No.") }
	}
	for want, fail := range map[string]woo.Interceptor{
		"refused the key": refuse(http.StatusUnauthorized, "woocommerce_rest_cannot_view"),
		"rest_no_route":   refuse(http.StatusNotFound, "rest_no_route"),
		"HTTP 503":        refuse(http.StatusServiceUnavailable, ""),
		"HTTP 500":        refuse(http.StatusInternalServerError, ""),
		"HTTP 404":        func(w http.ResponseWriter, r *http.Request, _ http.Handler) { http.NotFound(w, r) },
		"no whole answer": func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) },
		"redirects to": func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			http.Redirect(w, r, "/soon", http.StatusFound)
		},
		"maintenance":   rewrite(func(string) string { return "<html>Back soon</html>" }),
		"PHP notice":    rewrite(func(body string) string { return "<b>Notice</b>: oops\n" + body }),
		"cut short":     rewrite(func(body string) string { return body[:len(body)-1] }),
		"plugin may be": rewrite(func(string) string { return `{"ok": true}` }),
	} {
		// First the lists fail. Then they lack the orders, and the questions about each fail.
		for _, listsAnswer := range []bool{false, true} {
			f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
				switch {
				case !strings.Contains(r.URL.Path, "/orders"):
					store.ServeHTTP(w, r)
				case listsAnswer && r.FormValue("status") != "":
					_, _ = io.WriteString(w, "[]")
				default:
					fail(w, r, store)
				}
			})
			f.askForPass(0)
			contains(t, f.turn(), want)
			Equal(t, []any{f.figures(), f.src.State}, []any{"1:3:1500", source.Failing})
		}
	}
	f.store.Intercept(rewrite(func(body string) string { return "\ufeff\n" + body }))
	f.sync()
	Equal(t, []any{f.figures(), f.src.State}, []any{"1:3:1500", source.Live})
}

func TestAPassStopsAndAsksBeforeItVoidsManyOrders(t *testing.T) {
	f := setUp(t, stocked(40))
	f.connect()
	for id := range int64(11) {
		f.store.Delete(woo.Orders, 100+id)
	}
	f.store.Delete(woo.Products, 1)
	for range 2 {
		f.sync()
		Equal(t, []any{f.figures(), f.src.State, f.src.HeldDeletions}, []any{"1:40:20000", source.NeedsConfirmation, int32(11)})
	}
	Equal(t, f.shop.Select("SELECT bool_or(hidden) FROM products"), "false")
	f.askForPass(11)
	f.work()
	Equal(t, []any{f.figures(), f.src.State}, []any{"1:29:14500", source.Live})

	// The consent was for that once.
	for id := range int64(11) {
		f.store.Delete(woo.Orders, 120+id)
	}
	f.sync()
	Equal(t, f.src.State, source.NeedsConfirmation)
}

func TestTheHistoryResumesOnceTheStoreHasHadItsRest(t *testing.T) {
	f := setUp(t, stocked(350))
	var pages, refusals atomic.Int32
	f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/orders") && r.FormValue("status") == "any" && r.FormValue("offset") != "" && pages.Add(1) == 3 {
			refusals.Add(1)
			w.Header().Set("Retry-After", "600")
			woo.Refuse(w, http.StatusTooManyRequests, "", "")
			return
		}
		store.ServeHTTP(w, r)
	})
	f.begin()
	_, err := f.Stores.Finish(t.Context(), f.shop.Shop, f.src, func(*source.Source) {})
	contains(t, err.Error(), "HTTP 429 Too Many Requests; it is left alone until")

	before := f.store.Requests.Load()
	f.askForPass(0)
	f.Clock.Advance(9 * time.Minute)
	f.work()
	Equal(t, []any{f.store.Requests.Load(), *f.src.Progress}, []any{before, source.Progress{Stage: source.Orders, Done: 199, Total: 350}})
	f.Clock.Advance(3 * time.Minute)
	f.work()
	Equal(t, []any{f.figures(), pages.Load(), f.src.State}, []any{"1:350:175000", int32(5), source.Live})
}

func TestPagesShrinkForAStoreThatIsTooSlowForThem(t *testing.T) {
	f := setUp(t, stocked(60))
	f.begin()
	f.impatient(time.Second)
	f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.FormValue("per_page") == "100" && strings.Contains(r.FormValue("_fields"), "line_items") {
			<-r.Context().Done()
			return
		}
		store.ServeHTTP(w, r)
	})
	contains(t, f.turn(), "did not answer within 1s")
	f.impatient(time.Minute)
	f.work()
	Equal(t, f.figures(), "1:60:30000")
}

func TestOneProcessWorksAtATimeAndARemovedSourceStops(t *testing.T) {
	f := setUp(t, stocked(250))
	f.begin()
	f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.FormValue("offset") == "99" {
			before := f.store.Requests.Load()
			if _, err := f.Stores.Work(t.Context(), f.shop.Shop, f.src.ID); err != nil || f.store.Requests.Load() != before {
				t.Errorf("a second turn asked the store, or failed: %v", err)
			}
			if err := f.Stores.Remove(t.Context(), f.shop.Shop, "test", f.src.ID); err != nil {
				t.Error(err)
			}
		}
		store.ServeHTTP(w, r)
	})
	_, err := f.Stores.Work(t.Context(), f.shop.Shop, f.src.ID)
	Must(t, err)
	Equal(t, f.figures(), "1:100:50000")
	Equal(t, f.shop.TablesHolding(woo.Key, woo.Secret), nil)
}

func TestAnEmptyListDeletesNoRefundOrVariationThatItsOwnerStillLists(t *testing.T) {
	f := setUp(t, stocked(2))
	f.store.Put(woo.Variations, woo.Variation(2, 1, "Large", ""))
	f.store.Put(woo.Refunds, woo.Refund(200, 100, day, woo.Refunded(1, 1, 1, "5.00")), woo.Refund(201, 101, day, woo.Refunded(1, 1, 0, "1.00")))
	f.connect()
	f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/refunds") || strings.HasSuffix(r.URL.Path, "/variations") {
			_, _ = io.WriteString(w, "[]")
		} else {
			store.ServeHTTP(w, r)
		}
	})
	f.sync()
	Equal(t, []any{f.figures(), f.src.SetAside, f.shop.Select("SELECT bool_or(hidden) FROM products")}, []any{"1:1:400", int64(2), "false"})

	// One is deleted between the reads of its order and of the refunds.
	f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/refunds") {
			f.store.Delete(woo.Refunds, 200)
		}
		store.ServeHTTP(w, r)
	})
	_, _, err := f.Stores.Retry(t.Context(), f.shop.Shop, "test", f.src.ID, nil)
	Must(t, err)
	f.work()
	Equal(t, f.figures()+f.aside(), "1:2:900[]")
}

package woocommerce_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestNoAnswerComesFromACache(t *testing.T) {
	f := setUp(t, stocked(1))
	f.impatient(time.Minute)
	f.store.Intercept(woo.Cache(func(r *http.Request) string { return r.URL.String() }))
	f.connect()
	f.poll()
	f.store.Put(woo.Orders, woo.Order(101, day, woo.Line(1, 1, "5.00")))
	f.poll()
	Equal(t, f.figures(), "1:2:1000")
	f.store.Delete(woo.Orders, 100)
	f.sync()
	Equal(t, f.figures(), "1:1:500")

	f.store.Intercept(woo.Cache(func(r *http.Request) string { return r.URL.Path }))
	f.askForPass(0)
	contains(t, f.turn(), "a cache answered for the store (X-LiteSpeed-Cache)")
	Equal(t, f.src.State, source.Failing)
}

func TestAnAdminSeesAndSetsWhatStatusesCountAs(t *testing.T) {
	store := stocked(1)
	put := func(id int64, units int, status string, paid any) {
		store.Put(woo.Orders, woo.With(woo.Order(id, day, woo.Line(1, units, "0")), woo.Object{"status": status, "date_paid_gmt": paid}))
	}
	put(200, 1000, "quote", nil)
	put(201, 100, "delivered", woo.Stamp(day))
	for id := range int64(20) {
		put(300+id, 1, "shipped", woo.Stamp(day))
	}
	store.Unregister("delivered")
	f := setUp(t, store)
	f.connect()
	statuses := func() (all []string) {
		for _, s := range f.src.Statuses {
			if s.Orders > 0 {
				all = append(all, fmt.Sprint(s.Label, " ", s.Orders, " ", s.Registered))
			}
		}
		return all
	}
	set := func(status string, countsAs any) string {
		r := f.shop.Admin.Query(`mutation($id: ID!, $s: String!, $as: OrderStatus) { r: sourceStatusSet(id: $id, status: $s, countsAs: $as) { userErrors { code } } }`,
			Vars{"id": f.src.ID, "s": status, "as": countsAs})
		f.work()
		return r.Text("r.userErrors.*.code") + f.figures()
	}
	Equal(t, f.figures(), "1:121:500")
	Equal(t, statuses(), []string{"Processing 1 true", "Quote 1 true", "Shipped 20 true", "delivered 1 false"})
	contains(t, fmt.Sprint(f.src.Notices), "no longer registers: delivered (1)")

	Equal(t, set("quote", "PLACED"), "[]1:1121:500")
	Equal(t, set("quote", nil), "[]1:121:500")
	Equal(t, set("delivered", "VOID"), "[]1:21:500")
	Equal(t, len(f.src.Notices), 0)
	Equal(t, set("delivered", "PLACED"), "[]1:121:500")
	Equal(t, set("trash", "PLACED"), "[NOT_FOUND]1:121:500")

	// Most orders leave the store's lists at once, and none of them is taken for deleted, even with no Analytics.
	store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if strings.Contains(r.URL.Path, "analytics") {
			woo.Refuse(w, http.StatusNotFound, "rest_no_route", "No such route.")
		} else {
			store.ServeHTTP(w, r)
		}
	})
	store.Unregister("shipped")
	store.Delete(woo.Orders, 300)
	f.sync()
	Equal(t, []any{f.figures(), f.src.State}, []any{"1:120:500", source.Live})
	Equal(t, statuses(), []string{"Processing 1 true", "Quote 1 true", "delivered 1 false", "shipped 19 false"})
	contains(t, fmt.Sprint(f.src.Notices), "Analytics did not answer")
}

func TestARuleThatIsSetDuringTheFirstPassHoldsForAllOrders(t *testing.T) {
	f := setUp(t, stocked(150))
	f.begin()
	f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if r.FormValue("offset") == "99" {
			f.shop.Exec(`UPDATE sources SET status_rules = '{"processing": "VOID"}'`)
		}
		store.ServeHTTP(w, r)
	})
	f.work()
	Equal(t, f.figures(), "null")
}

func TestSubOrdersCountOnce(t *testing.T) {
	store := stocked(0)
	child := func(id int64, after time.Duration, lines ...woo.Object) woo.Object {
		return woo.With(woo.Order(id, day.Add(after), lines...), woo.Object{"parent_id": 100})
	}
	store.Put(woo.Orders, woo.Order(100, day, woo.Line(1, 3, "15.00"), woo.Line(2, 2, "8.00")),
		child(101, time.Second, woo.Line(1, 3, "15.00")), child(102, time.Second, woo.Line(2, 2, "8.00")),
		// An upsell and a renewal.
		child(103, time.Minute, woo.Line(3, 1, "1.00")), child(104, 30*24*time.Hour, woo.Line(1, 10, "50.00")))
	f := setUp(t, store)
	f.connect()
	Equal(t, f.figures(), "1:13:6500 2:2:800 3:1:100")

	now := day.AddDate(0, 2, 0)
	change := func(id int64, fields woo.Object, want string) {
		t.Helper()
		now = now.Add(time.Hour)
		store.Change(woo.Orders, id, woo.With(fields, woo.Object{"date_modified_gmt": woo.Stamp(now)}))
		f.poll()
		Equal(t, f.figures(), want)
	}
	store.Put(woo.Refunds, woo.Refund(900, 101, now, woo.Refunded(1, 1, 1, "5.00")))
	change(101, woo.Object{}, "1:12:6000 2:2:800 3:1:100")
	// The parent changes alone, and then gets a copy of the refund.
	change(100, woo.Object{"status": "completed"}, "1:12:6000 2:2:800 3:1:100")
	store.Put(woo.Refunds, woo.Refund(901, 100, now, woo.Refunded(1, 1, 1, "5.00")))
	change(100, woo.Object{}, "1:12:6000 2:2:800 3:1:100")
	change(102, woo.Object{"status": "failed"}, "1:12:6000 3:1:100")
	change(102, woo.Object{"status": "trash"}, "1:12:6000 3:1:100")
	change(100, woo.Object{}, "1:12:6000 3:1:100")
	change(102, woo.Object{"status": "cancelled", "date_paid_gmt": nil}, "1:12:6000 3:1:100")
	// While the whole is unpaid, the part that is complete counts by itself.
	change(100, woo.Object{"status": "pending"}, "1:12:6000 3:1:100")
	change(100, woo.Object{"status": "completed"}, "1:12:6000 3:1:100")
	// The parent's own time of change is now behind its sub-order's.
	for _, rule := range [][2]string{{`{"completed": "VOID"}`, "1:10:5000 3:1:100"}, {`{}`, "1:12:6000 3:1:100"}} {
		f.shop.Exec("UPDATE sources SET status_rules = $1::text::jsonb", rule[0])
		f.sync()
		Equal(t, f.figures(), rule[1])
	}
	change(100, woo.Object{"status": "trash"}, "1:10:5000 3:1:100")
	f.sync()
	Equal(t, f.figures(), "1:10:5000 3:1:100")
}

func TestAnOrderInAnotherCurrencyCountsAndItsMoneyAtItsOwnRate(t *testing.T) {
	store := stocked(0)
	put := func(id int64, currency, total string, meta ...string) {
		var metas []woo.Object
		for _, pair := range meta {
			key, value, _ := strings.Cut(pair, "=")
			metas = append(metas, woo.Object{"key": key, "value": value})
		}
		store.Put(woo.Orders, woo.With(woo.Order(100+id, day, woo.Line(id, 2, total)), woo.Object{"currency": currency, "meta_data": metas, "customer_id": id}))
	}
	const rate = "_wcpay_multi_currency_order_exchange_rate="
	put(1, "EUR", "16.00", rate+"0.8")
	put(2, "JPY", "3000", "_woocs_order_rate=150", "_woocs_order_base_currency=USD")
	put(3, "CHF", "30.00")
	put(4, "CHF", "12.50", rate+"2", "_wcpay_multi_currency_order_default_currency=GBP")
	put(5, "KWD", "1.234", rate+"0")
	put(6, "USD", "7.00", rate+"2")
	store.Put(woo.Refunds, woo.Refund(901, 101, day, woo.Refunded(1, 1, 1, "8.00")), woo.Refund(903, 103, day, woo.Refunded(1, 3, 1, "15.00")))
	f := setUp(t, store)
	f.connect()
	leftOut := func() string {
		return f.shop.Admin.Query(`{ sources { moneyLeftOut { currency orders amount } } }`, nil).Text("sources.0.moneyLeftOut")
	}
	Equal(t, []any{f.figures(), f.src.SetAside}, []any{"1:1:1000 2:2:2000 3:1:0 4:2:0 5:2:0 6:2:700", int64(0)})
	Equal(t, f.shop.Backend.Query(`{ order(id: "103") { memberId } }`, nil).Text("order.memberId"), "3")
	Equal(t, leftOut(), "[map[amount:27.50 currency:CHF orders:2] map[amount:1.234 currency:KWD orders:1]]")

	store.Delete(woo.Orders, 105)
	put(4, "CHF", "12.50", rate+"0.5")
	f.sync()
	Equal(t, leftOut(), "[map[amount:15.00 currency:CHF orders:1]]")
}

func TestTheStateIsTrue(t *testing.T) {
	f := setUp(t, stocked(1))
	f.impatient(time.Minute)
	f.connect()
	state := func() source.State {
		src, err := f.Stores.Get(t.Context(), f.shop.Shop, f.src.ID)
		Must(t, err)
		f.src = src
		return src.State
	}
	f.Clock.Advance(16 * time.Minute)
	Equal(t, state(), source.Quiet)

	f.store.Intercept(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	contains(t, f.turn(), "HTTP 503")
	_, _, err := f.Stores.Retry(t.Context(), f.shop.Shop, "test", f.src.ID, nil)
	Must(t, err)
	Equal(t, state(), source.Failing)
	f.askForPass(0)
	Equal(t, state(), source.Failing)
	f.store.Intercept(nil)
	f.work()
	Equal(t, state(), source.Live)

	const body = `{"id": 100}`
	Equal(t, f.post("order.updated", woo.Sign("another secret", body), body), http.StatusUnauthorized)
	Equal(t, state(), source.Live)
	contains(t, *f.src.LastError+fmt.Sprint(f.src.Notices), "secret that the store signs with[The store's webhooks are being refused")
	Equal(t, f.post("order.updated", woo.Sign(webhookSecret, body), body), http.StatusOK)
	Equal(t, []any{state(), len(f.src.Notices)}, []any{source.Live, 0})
}

package activity_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const day = "2026-04-20"

func setUp(t *testing.T) (*Env, *Shop) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set(day + "T15:00:00Z")
	return env, env.Shop("shop")
}

// send returns the accepted, the duplicates, and each error's index, code and field.
func send(s *Shop, events ...Vars) string {
	r := s.Backend.Query(EventsRecord, Vars{"events": events})
	return strings.Join([]string{
		r.Text("eventsRecord.accepted"), r.Text("eventsRecord.duplicates"), r.Text("eventsRecord.userErrors.*.index"),
		r.Text("eventsRecord.userErrors.*.code"), r.Text("eventsRecord.userErrors.*.field"),
	}, " ")
}

func totals(s *Shop) string {
	return s.Select(`SELECT (sum(views), sum(carts), sum(likes), sum(orders), sum(units), sum(revenue)) FROM product_metrics`)
}

func TestEachTypeAddsToItsSignal(t *testing.T) {
	_, s := setUp(t)
	s.Record(Event("VIEW", "A", day), Event("VIEW", " A ", day), Event("CART", "A", day), Event("LIKE", "A", day), Event("UNLIKE", "A", day),
		Event("UNLIKE", "A", day), Order("A", day, 5, "10.50"), Cancel("A", day, 1, "2.10"), Cancel("A", day, 0, "1"), Event("VIEW", "a", day))
	Equal(t, totals(s), "(3,1,-1,1,4,740)")
	Equal(t, s.Select(`SELECT array_agg(name ORDER BY id) FROM products`), "{A,a}")
	Equal(t, s.Select(`SELECT array_agg(type ORDER BY amount) FROM ledger`), "{CANCEL,CANCEL,ORDER}")
}

// Each client sends the same events in an order of its own, over two servers, to a few products
// that do not exist yet.
func TestOverlappingBatchesCountOnce(t *testing.T) {
	env, s := setUp(t)
	servers := []*Env{env, env.Another(app.API)}
	random := rand.New(rand.NewPCG(1, 0))
	events, want := make([]Vars, 1200), map[string]int{}
	for i := range events {
		product, date, quantity := fmt.Sprint("P", random.IntN(1+random.IntN(30))), fmt.Sprint("2026-04-1", random.IntN(3)), 1+random.IntN(9)
		events[i] = With(Order(product, date, quantity, "1"), Vars{"orderId": fmt.Sprint(random.IntN(200))})
		want[product+" "+date] += quantity
	}
	var accepted, duplicates atomic.Int64
	var clients sync.WaitGroup
	for client := range 8 {
		order := random.Perm(len(events))
		clients.Go(func() {
			for ; len(order) > 0; order = order[100:] {
				batch := make([]Vars, 100)
				for i := range batch {
					batch[i] = events[order[i]]
				}
				r, err := s.Backend.On(servers[client%2]).Try(EventsRecord, Vars{"events": batch})
				if err != nil || len(r.Errors) > 0 {
					t.Errorf("a batch failed: %v %+v", err, r)
					return
				}
				var counts struct{ Accepted, Duplicates int64 }
				r.Into("eventsRecord", &counts)
				accepted.Add(counts.Accepted)
				duplicates.Add(counts.Duplicates)
			}
		})
	}
	clients.Wait()
	Equal(t, fmt.Sprint(accepted.Load(), duplicates.Load(), " ", s.Select(`SELECT count(*) FROM ledger`)), "1200 8400 1200")
	got := map[string]int{}
	s.SelectJSON(&got, `SELECT jsonb_object_agg(p.id || ' ' || m.day, m.units) FROM product_metrics m JOIN products p ON p.key = m.product_key`)
	Equal(t, got, want)
}

func TestAnIDRepeatedInOneBatchCountsOnce(t *testing.T) {
	_, s := setUp(t)
	order := Order("A", day, 2, "3")
	Equal(t, send(s, order, order, With(Event("VIEW", "B", day), Vars{"id": order["id"]})), "1 2 [] [] []")
	Equal(t, totals(s), "(0,0,0,1,2,300)")
}

func TestShopsDoNotShareIDs(t *testing.T) {
	env, s := setUp(t)
	order := Order("A", day, 2, "3")
	Equal(t, send(s, order)+", "+send(env.Shop("other"), order), "1 0 [] [] [], 1 0 [] [] []")
}

func TestAPoisonEventBlocksNoOther(t *testing.T) {
	_, s := setUp(t)
	events := make([]Vars, 500)
	for i := range events {
		events[i] = Order("A", day, 1, "1")
	}
	delete(events[123], "quantity")
	Equal(t, send(s, events...), "499 0 [123] [INVALID] [quantity]")
	Equal(t, totals(s), "(0,0,0,499,499,49900)")

	// Its ID is not used up.
	events[123]["quantity"] = 1
	Equal(t, send(s, events...), "1 499 [] [] []")
}

func TestInvalidEventsNameTheirField(t *testing.T) {
	_, s := setUp(t)
	for _, c := range []struct {
		field string
		value any
		code  string
	}{
		{"id", " ", "INVALID"}, {"id", strings.Repeat("é", 201), "LIMIT_EXCEEDED"}, {"productId", "a\x00b", "INVALID"},
		{"memberId", strings.Repeat("x", 201), "LIMIT_EXCEEDED"}, {"quantity", -1, "INVALID"}, {"quantity", nil, "INVALID"},
		{"amount", nil, "INVALID"}, {"amount", "-1", "INVALID"}, {"amount", "1,50", "INVALID"}, {"amount", "0.001", "INVALID"},
		{"amount", "1e3", "INVALID"}, {"amount", "1000000000000.01", "LIMIT_EXCEEDED"},
		{"occurredAt", "yesterday", "INVALID"}, {"occurredAt", "2026-04-20T12:00:00", "INVALID"},
		{"occurredAt", "1989-12-31T23:59:59Z", "INVALID"}, {"occurredAt", "2026-04-21T16:00:00Z", "INVALID"},
		{"orderedAt", "2026-04-20T13:00:00Z", "INVALID"},
	} {
		Equal(t, send(s, Event("VIEW", "A", day), With(Cancel("A", day, 1, "1"), Vars{c.field: c.value})), fmt.Sprintf("1 0 [1] [%s] [%s]", c.code, c.field))
	}
	Equal(t, send(s, Order("A", day, 0, "1")), "0 0 [0] [INVALID] [quantity]")
	Equal(t, send(s, Event("VIEW", strings.Repeat("é", 200), "1990-01-01T00:00:00Z"), Event("VIEW", "A", "2026-04-21T14:00:00Z")), "2 0 [] [] []")
}

func TestASumThatWouldOverflowIsRefused(t *testing.T) {
	_, s := setUp(t)
	const half = "500000000000"
	Equal(t, send(s, Order("A", day, 1, half), Order("B", day, 1, "1"), Order("A", day, 1, half), Order("A", day, 1, "0.01"), Event("VIEW", "A", day)),
		"4 0 [3] [LIMIT_EXCEEDED] [amount]")
	Equal(t, totals(s), "(1,0,0,3,3,100000000000100)")
}

func TestRefusingManyOverflowsTakesNoMoreStatementsThanOne(t *testing.T) {
	env, s := setUp(t)
	const most = "1000000000000"
	s.Record(Order("A", day, 1, most))
	statements := func(n int) int {
		events := []Vars{Order("B", day, 1, "1")}
		for i := range n {
			events = append(events, With(Order("A", day, 1, most), Vars{"orderId": fmt.Sprint(i)}))
		}
		return len(env.SQL.During(func() {
			r := s.Backend.Query(EventsRecord, Vars{"events": events})
			Equal(t, fmt.Sprint(r.Text("eventsRecord.accepted"), " ", len(r.Get("eventsRecord.userErrors").([]any))), fmt.Sprint("1 ", n))
		}))
	}
	one := statements(1)
	Equal(t, statements(4999) <= one, true)
	Equal(t, totals(s), "(0,0,0,3,3,100000000000200)")
}

func TestAMarketIsStoredWhateverItsCase(t *testing.T) {
	_, s := setUp(t)
	in := func(market string) Vars { return With(Order("A", day, 1, "1"), Vars{"market": market}) }
	Equal(t, send(s, in("DE"), in(" de "), in("ΕΛΛΆΣ"), in("ελλάς"), in(""), in(strings.Repeat("x", 201))), "5 0 [5] [LIMIT_EXCEEDED] [market]")
	Equal(t, s.Select(`SELECT (count(DISTINCT market), count(market), min(market)) FROM ledger`), "(2,4,de)")
}

func TestABatchOverTheLimitStoresNothing(t *testing.T) {
	_, s := setUp(t)
	events := make([]Vars, 5001)
	for i := range events {
		events[i] = Event("VIEW", "A", day)
	}
	Equal(t, send(s, events...), "0 0 [<nil>] [LIMIT_EXCEEDED] [events]")
	Equal(t, send(s, events[1:]...), "5000 0 [] [] []")
}

func TestOnlyTheLedgersIDsAreRememberedForEver(t *testing.T) {
	env, s := setUp(t)
	events := []Vars{Event("VIEW", "A", day), Order("A", day, 1, "1"), Cancel("A", day, 1, "1")}
	s.Record(events...)
	after := func(d time.Duration) string {
		env.Clock.Advance(d)
		Must(t, env.Activity.ExpireIDs(t.Context(), s.Shop))
		return send(s, events...)
	}
	Equal(t, after(7*24*time.Hour-time.Hour), "0 3 [] [] []")
	Equal(t, after(2*time.Hour), "1 2 [] [] []")
	Equal(t, totals(s), "(2,0,0,1,0,0)")
}

func TestAnOrderIDTakesOnlySoManyEvents(t *testing.T) {
	_, s := setUp(t)
	line := func(id string) Vars { return With(Order("A", day, 1, "1"), Vars{"orderId": id}) }
	for range ledger.MaxEvents / 5000 {
		events := make([]Vars, 5000)
		for i := range events {
			events[i] = line("0")
		}
		s.Record(events...)
	}
	refused := line("0")
	Equal(t, send(s, refused, line("1")), "1 0 [0] [LIMIT_EXCEEDED] [orderId]")
	Equal(t, send(s, With(refused, Vars{"orderId": "2"})), "1 0 [] [] []")
}

package graph_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql/introspection"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func wantRefusal(t *testing.T, resp *Response, status int, code, message string) {
	t.Helper()
	if resp.Status != status || resp.Code() != code || !strings.Contains(resp.Errors[0].Message, message) {
		t.Fatalf("got %d %+v, want %d %s with %q", resp.Status, resp.Errors, status, code, message)
	}
}

func TestLimitsAreNamed(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("a")
	const histories = `query($n: Int!) { rankings(period: WEEKLY, size: $n) { entries { product { rankHistory(from: "2025-01-01", to: "2026-01-01") { date rank } } } } }`
	s.Storefront.Query(histories, Vars{"n": 10})

	Equal(t, env.SQL.During(func() {
		// The query is cached by now, and its cost still follows its variables.
		wantRefusal(t, s.Storefront.Do(histories, Vars{"n": 100}), 200, "BAD_USER_INPUT", "cost limit of 50000")
		wantRefusal(t, s.Storefront.Do("{"+strings.Repeat("role ", 10_000)+"}", nil), 200, "BAD_USER_INPUT", "token limit of 10000")
		wantRefusal(t, s.Storefront.Do("{ role }", Vars{"a": make([]int, 10_000)}), 413, "BAD_USER_INPUT", "token limit of 10000")
		wantRefusal(t, s.Admin.Do(strings.Repeat("{ a ", 17)+strings.Repeat("}", 17), nil), 200, "BAD_USER_INPUT", "depth limit of 16")

		// A body of unknown length is cut off as it is read.
		resp, err := s.Backend.Post("application/json", io.MultiReader(strings.NewReader(strings.Repeat(" ", 8<<20+1))))
		Must(t, err)
		wantRefusal(t, resp, 413, "BAD_USER_INPUT", "limit of 8 MiB")
	}), nil)
	wantRefusal(t, s.Storefront.Do(`{ rankings(size: 1000000) { entries { rank } } }`, nil), 200, "BAD_USER_INPUT", "from 1 to 100")

	long := s.Storefront.Do(`{ rankings(period: `+strings.Repeat("A", 100_000)+`) { page } }`, nil)
	Equal(t, len(long.Errors[0].Message) < 1100, true)
}

func TestFullBatchesPassInline(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	var events, products strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&events, `{id: "e%d", type: CANCEL, productId: "P%[1]d", occurredAt: "2026-04-16T12:00:00Z", quantity: 1, amount: "2.50",
			memberId: "M", orderId: "O%[1]d", orderedAt: "2026-04-15T12:00:00Z"}`, i)
		fmt.Fprintf(&products, `{id: "P%d", name: "N", brand: {id: "B", name: "B"}, categories: [{id: "C", name: "C"}, {id: "D", name: "D"}],
			price: "1", url: "/p", imageUrl: "/i", available: true, hidden: false, parentId: null}`, i)
	}
	Equal(t, s.Backend.Query(`mutation { productsUpsert(products: [`+products.String()+`]) { upserted } }`, nil).Text("productsUpsert.upserted"), "5000")
	Equal(t, s.Backend.Query(`mutation { eventsRecord(events: [`+events.String()+`]) { accepted } }`, nil).Text("eventsRecord.accepted"), "5000")
}

func TestIntrospectionSwitch(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("a")
	Equal(t, s.Storefront.Query(introspection.Query, nil).Text("__schema.queryType.name"), "Query")

	closed := s.Admin.On(env.Another(app.API, "SHELFRANK_INTROSPECTION=false"))
	for _, query := range []string{introspection.Query, `{ ...F } fragment F on Query { t: __type(name: "Shop") { name } }`} {
		wantRefusal(t, closed.Do(query, nil), 200, "FORBIDDEN", "introspection is switched off")
	}
	Equal(t, closed.Query(`{ __typename }`, nil).Text("__typename"), "Query")
}

func TestDeferredFragmentsComeAtOnce(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	s.Upsert(Vars{"id": "A", "brand": Vars{"id": "B"}})
	resp := s.Backend.Query(`{ product(id: "A") { id ... @defer { brand { id } } ...F @defer } } fragment F on Product { images { id } }`, nil)
	Equal(t, string(resp.Data), `{"product":{"id":"A","brand":{"id":"B"},"images":[]}}`)
}

func TestRequestsTimeOut(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("a")
	hasty := env.Another(app.API, "SHELFRANK_REQUEST_TIMEOUT=200ms")
	Must(t, env.DB.AsOwner(t.Context(), s.ID, func(tx postgres.Tx) error {
		if _, err := tx.Exec(t.Context(), "LOCK products, formulas"); err != nil {
			return err
		}
		// Formulas are read by a shared load, which no request's deadline ends.
		for _, query := range []string{`{ product(id: "A") { id } }`, `{ rankings { page } }`, `mutation { productsUpsert(products: {id: "A"}) { upserted } }`} {
			resp := s.Backend.On(hasty).Do(query, nil)
			Equal(t, resp.Code()+": "+resp.Errors[0].Message, "INTERNAL: the request took longer than the time limit of 200ms")
		}
		Eventually(t, "no statement is left waiting", func() bool {
			return s.Select(`SELECT count(*) FROM pg_locks WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) == "0"
		})
		return nil
	}))
	Equal(t, s.Select("SELECT count(*) FROM products"), "0")
}

func TestPageCacheKeepsShopsAndRolesApart(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-17T12:00:00Z")
	a, b := env.Shop("a"), env.Shop("b")
	a.Record(Order("A", "2026-04-17", 2, "5"))
	b.Record(Order("B", "2026-04-17", 3, "5"))
	read := func(c *Client) string {
		return c.Query(`{ rankings { entries { product { id } signals { units } } } }`, nil).Text("rankings.entries")
	}
	for range 5 {
		Equal(t, read(a.Backend), "[map[product:map[id:A] signals:map[units:2]]]")
		Equal(t, read(a.Storefront), "[map[product:map[id:A] signals:<nil>]]")
		Equal(t, read(b.Storefront), "[map[product:map[id:B] signals:<nil>]]")
		Equal(t, read(b.Admin), "[map[product:map[id:B] signals:map[units:3]]]")
	}
	Eventually(t, "a page comes from the cache", func() bool {
		read(a.Storefront)
		return len(env.SQL.During(func() { read(a.Storefront) })) == 0
	})
}

func TestRevokedKeyGetsNoCachedPage(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s := env.Shop("a")
	reader := s.Storefront.On(env.Another(app.API))
	reader.Query(`{ role }`, nil)
	Must(t, env.Shops.RevokeKey(t.Context(), s.Shop, "test", reader.Key))
	// Reading all the while must not keep the key alive.
	for end := time.Now().Add(time.Second); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		reader.Do(`{ role }`, nil)
	}
	wantRefusal(t, reader.Do(`{ role }`, nil), 401, "UNAUTHENTICATED", "revoked")
}

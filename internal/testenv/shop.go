package testenv

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Shop is a shop with a client for each role.
type Shop struct {
	*shop.Shop
	Storefront, Backend, Admin *Client
	env                        *Env
}

// Shop creates a shop in UTC and USD.
func (e *Env) Shop(slug string) *Shop {
	e.t.Helper()
	return e.ShopWith(shop.Spec{Slug: slug, TimeZone: "UTC", Currency: "USD", WeekStart: time.Monday})
}

// ShopWith creates a shop. Unless the spec names a default formula it is revenue, by which a test needs no buyers to order a list.
func (e *Env) ShopWith(spec shop.Spec) *Shop {
	e.t.Helper()
	spec.DefaultFormula = cmp.Or(spec.DefaultFormula, "revenue")
	sh, err := e.Shops.Create(e.t.Context(), "test", spec)
	Must(e.t, err)
	return &Shop{Shop: sh, Storefront: e.Client(sh, shop.Storefront), Backend: e.Client(sh, shop.Backend), Admin: e.Client(sh, shop.Admin), env: e}
}

// Client returns a client with a new key.
func (e *Env) Client(sh *shop.Shop, role shop.Role) *Client {
	e.t.Helper()
	key, err := e.Shops.CreateKey(e.t.Context(), sh, "test", role, "")
	Must(e.t, err)
	return &Client{URL: e.URL + "/graphql", Key: key, t: e.t}
}

// EventsRecord is the mutation that Record sends.
const EventsRecord = `mutation($events: [EventInput!]!) {
	eventsRecord(events: $events) { accepted duplicates userErrors { code message field index } } }`

// Event returns an event with a new ID. The time is a date, for noon UTC, or in RFC 3339.
func Event(eventType, productID, at string) Vars {
	if len(at) == len(time.DateOnly) {
		at += "T12:00:00Z"
	}
	return Vars{"id": rand.Text(), "type": eventType, "productId": productID, "occurredAt": at}
}

// Order returns an order line.
func Order(productID, at string, quantity int, amount string) Vars {
	return With(Event("ORDER", productID, at), Vars{"quantity": quantity, "amount": amount})
}

// Cancel returns a cancellation.
func Cancel(productID, at string, quantity int, amount string) Vars {
	return With(Order(productID, at, quantity, amount), Vars{"type": "CANCEL"})
}

// With sets more fields of an input, and returns it.
func With(input, more Vars) Vars {
	for name, value := range more {
		input[name] = value
	}
	return input
}

// Record sends events, which must all be valid.
func (s *Shop) Record(events ...Vars) {
	s.env.t.Helper()
	Equal(s.env.t, s.Backend.Query(EventsRecord, Vars{"events": events}).Text("eventsRecord.userErrors"), "[]")
}

// ProductsUpsert is the mutation that Upsert sends.
const ProductsUpsert = `mutation($products: [ProductInput!]!) {
	productsUpsert(products: $products) { upserted userErrors { code message field index } } }`

// Upsert sends products, which must all be valid.
func (s *Shop) Upsert(products ...Vars) {
	s.env.t.Helper()
	Equal(s.env.t, s.Backend.Query(ProductsUpsert, Vars{"products": products}).Text("productsUpsert.userErrors"), "[]")
}

// Refresh publishes what is marked, as a command does, and waits for it.
func (s *Shop) Refresh() {
	s.env.t.Helper()
	Must(s.env.t, s.env.WorkOff(s.env.t.Context(), s.Shop))
}

// ForgetLists makes every process read or compute the shop's lists again, as a publication does.
func (s *Shop) ForgetLists() { s.Exec("UPDATE ranking_state SET version = version + 1") }

// Exec runs SQL for the shop, as the database's owner.
func (s *Shop) Exec(sql string, args ...any) {
	t := s.env.t
	t.Helper()
	Must(t, s.env.DB.AsOwner(t.Context(), s.ID, func(tx postgres.Tx) error {
		_, err := tx.Exec(t.Context(), sql, args...)
		return err
	}))
}

// Select returns the one value that a query gives for the shop, as text.
func (s *Shop) Select(sql string, args ...any) (value string) {
	t := s.env.t
	t.Helper()
	Must(t, s.env.DB.InShop(t.Context(), s.ID, func(tx postgres.Tx) error {
		return tx.QueryRow(t.Context(), "SELECT coalesce(("+sql+")::text, 'null')", args...).Scan(&value)
	}))
	return value
}

// SelectJSON decodes the one JSON value that a query gives for the shop.
func (s *Shop) SelectJSON(into any, sql string, args ...any) {
	s.env.t.Helper()
	Must(s.env.t, json.Unmarshal([]byte(s.Select(sql, args...)), into))
}

// TablesHolding returns the tables, River's too, in which any of the texts stands as a whole word, or anywhere in a packed value.
func (s *Shop) TablesHolding(texts ...string) (tables []string) {
	s.env.t.Helper()
	patterns := make([]string, len(texts))
	for i, text := range texts {
		patterns[i] = `\m` + regexp.QuoteMeta(text) + `\M|` + hex.EncodeToString([]byte(text))
	}
	var all []string
	s.SelectJSON(&all, `SELECT json_agg(relname ORDER BY relname) FROM pg_class
		WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND has_table_privilege(oid, 'SELECT')`)
	for _, table := range all {
		if s.Select(`SELECT bool_or(r::text ~ $1) FROM `+table+` r`, strings.Join(patterns, "|")) == "true" {
			tables = append(tables, table)
		}
	}
	return tables
}

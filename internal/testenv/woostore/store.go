// Package woostore is a small WooCommerce for tests and benchmarks. It answers the part of the REST API that a
// source uses, with the real one's quirks, and a test compares its answers with a recording of a real store.
package woostore

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"
)

// The store's one key.
const (
	Key    = "ck_of_the_fake_store"
	Secret = "cs_of_the_fake_store"
)

// Kind is a table of the store.
type Kind string

// The kinds. Refunds and variations have a parent_id.
const (
	Orders     Kind = "orders"
	Refunds    Kind = "refunds"
	Products   Kind = "products"
	Variations Kind = "variations"
	Categories Kind = "categories"
	Webhooks   Kind = "webhooks"
)

// Object is a resource, or a part of one.
type Object = map[string]any

type item struct {
	id, parent             int64
	status, modified, json string
}

// Store is an http.Handler. Set its fields before it serves; its methods are safe to call at any time.
type Store struct {
	Zone, Currency string
	// WeekStart is "" for a store that does not tell it.
	WeekStart string
	// Writable lets the key make webhooks.
	Writable bool
	// TaxPercent is added to the prices that shoppers see. HidesSoldOut keeps what is out of stock from them.
	TaxPercent   int64
	HidesSoldOut bool
	// SortsTerms stands for a plugin that forces its own order on categories.
	SortsTerms bool

	// Requests counts all that came, and MostAtOnce is the most that were in flight.
	Requests, MostAtOnce atomic.Int64

	inFlight     atomic.Int64
	intercept    atomic.Pointer[Interceptor]
	mu           sync.RWMutex
	tables       map[Kind][]item
	unregistered []string
}

// New returns an empty store in UTC and USD.
func New() *Store { return &Store{Zone: "UTC", Currency: "USD", tables: map[Kind][]item{}} }

// Interceptor sees each request first, and may pass it on to the store.
type Interceptor func(w http.ResponseWriter, r *http.Request, store http.Handler)

// Intercept sets the interceptor, or with nil removes it.
func (s *Store) Intercept(i Interceptor) { s.intercept.Store(&i) }

func (s *Store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Requests.Add(1)
	if now := s.inFlight.Add(1); now > s.MostAtOnce.Load() {
		s.MostAtOnce.Store(now)
	}
	defer s.inFlight.Add(-1)
	if i := s.intercept.Load(); i != nil && *i != nil {
		(*i)(w, r, http.HandlerFunc(s.answer))
	} else {
		s.answer(w, r)
	}
}

func (s *Store) find(kind Kind, id int64) (int, bool) {
	return slices.BinarySearchFunc(s.tables[kind], id, func(it item, id int64) int { return cmp.Compare(it.id, id) })
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Put adds resources, or replaces those with their IDs. It stamps nothing.
func (s *Store) Put(kind Kind, resources ...Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, resource := range resources {
		text := encode(resource)
		f := gjson.GetMany(text, "id", "parent_id", "status", "date_modified_gmt")
		it := item{f[0].Int(), f[1].Int(), f[2].Str, f[3].Str, text}
		if at, found := s.find(kind, it.id); found {
			s.tables[kind][at] = it
		} else {
			s.tables[kind] = slices.Insert(s.tables[kind], at, it)
		}
	}
}

// Get returns a copy of a resource, or nil.
func (s *Store) Get(kind Kind, id int64) (resource Object) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if at, found := s.find(kind, id); found {
		resource, _ = gjson.Parse(s.tables[kind][at].json).Value().(Object)
	}
	return resource
}

// Count returns how many resources of the kind there are.
func (s *Store) Count(kind Kind) int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.tables[kind])
}

// Change sets some fields of a resource, which must exist.
func (s *Store) Change(kind Kind, id int64, fields Object) {
	s.Put(kind, With(s.Get(kind, id), fields))
}

// Delete removes resources for good. As at a real store, a refund's order is not stamped, and the lines of a product lose its ID.
func (s *Store) Delete(kind Kind, ids ...int64) {
	s.mu.Lock()
	s.tables[kind] = slices.DeleteFunc(s.tables[kind], func(it item) bool { return slices.Contains(ids, it.id) })
	s.mu.Unlock()
	if kind != Products {
		return
	}
	for _, holder := range []Kind{Orders, Refunds} {
		s.mu.RLock()
		all := slices.Clone(s.tables[holder])
		s.mu.RUnlock()
		for _, it := range all {
			resource := s.Get(holder, it.id)
			for _, line := range resource["line_items"].([]any) {
				if line := line.(Object); slices.Contains(ids, int64(line["product_id"].(float64))) {
					line["product_id"], line["variation_id"], line["sku"] = 0, 0, nil
				}
			}
			s.Put(holder, resource)
		}
	}
}

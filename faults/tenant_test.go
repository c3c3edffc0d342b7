package faults

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// Every product sells well on every day, and only the last few ever leave the lists. So each list
// is always full, and a reader can tell a partial one.
const (
	products    = 130
	steady      = 110
	days        = 3
	depth       = 100
	seededUnits = 1000
)

const (
	recordEvents   = `mutation($events: [EventInput!]!) { r: eventsRecord(events: $events) { accepted duplicates userErrors { message } } }`
	upsertProducts = `mutation($products: [ProductInput!]!) { r: productsUpsert(products: $products) { userErrors { message } } }`
)

// formulas has the built-in ones, and one that uses every other rule.
var formulas = func() map[string]naive.Formula {
	all := maps.Clone(naive.Builtin)
	all["trending"] = naive.Formula{
		Terms:   []naive.Term{{Signal: "UNITS", Weight: 1, Curve: "LINEAR"}, {Signal: "CARTS", Weight: 2, Curve: "LN"}},
		Divisor: 1, Decay: 0.5, CarryOver: 0.1, ByOrderDay: true, Boosts: map[string]float64{"sale": 20}, Depth: depth,
	}
	return all
}()

// tenant is a shop, and all that the service has acknowledged for it.
type tenant struct {
	slug string
	// price is that of every unit, in won. It differs between shops, and so shows whose figures a list has.
	price             int64
	admin, storefront string
	began             time.Time
	hook              *receiver

	mu    sync.Mutex
	model naive.Shop
	// orders join the model's events when the load has ended.
	orders map[string]orderState
	// exports join them too. One user alone changes them.
	exports []export
	// widths are those of the images, by ID.
	widths map[string]int
}

func newTenant(s *server, slug, zone string, price int64) *tenant {
	r, t := s.rig, s.rig.t
	r.run("shop", "create", slug, "--time-zone", zone, "--currency", "KRW")
	location, err := time.LoadLocation(zone)
	Must(t, err)
	n := &tenant{slug: slug, price: price, began: time.Now().In(location), widths: map[string]int{}, orders: map[string]orderState{},
		model: naive.Shop{Zone: location, WeekStart: time.Monday, Products: map[string]naive.Product{}}}
	n.admin, _ = r.run("key", "create", "--shop", slug, "--role", "admin")
	n.storefront, _ = r.run("key", "create", "--shop", slug, "--role", "storefront")
	n.hook = newReceiver(s, slug, n.admin)

	Must(t, s.change(n.admin, `mutation($terms: [TermInput!]!) { r: formulaUpsert(input: {name: "trending", terms: $terms, dailyDecay: 0.5,
		cancellationDay: ORDERED, boosts: [{categoryId: "sale", boost: 20}]}) { userErrors { message } } }`, Vars{"terms": formulas["trending"].Terms}))
	for i := range products * days {
		n.model.Events = append(n.model.Events, naive.Event{
			Type: "ORDER", Product: n.product(i % products), At: n.daysAgo(i / products), Quantity: seededUnits, Amount: seededUnits * price,
		})
	}
	Must(t, s.change(n.admin, recordEvents, Vars{"events": inputs("seed", n.model.Events)}))
	return n
}

func (n *tenant) product(i int) string { return fmt.Sprint(n.slug, "-", i) }

func (n *tenant) daysAgo(ago int) time.Time { return n.began.AddDate(0, 0, -ago) }

func (n *tenant) event(r *rand.Rand) naive.Event {
	kinds := []string{"VIEW", "VIEW", "VIEW", "CART", "LIKE", "UNLIKE", "ORDER", "ORDER", "CANCEL"}
	ago := r.IntN(days)
	e := naive.Event{Type: kinds[r.IntN(len(kinds))], Product: n.product(r.IntN(products)), At: n.daysAgo(ago)}
	switch e.Type {
	case "ORDER":
		e.Quantity = 1 + r.Int64N(9)
	case "CANCEL":
		e.Quantity, e.OrderedAt = 1, n.daysAgo(ago+r.IntN(days-ago))
	}
	e.Amount = e.Quantity * n.price
	return e
}

// inputs gives the events IDs, which the shops have in common.
func inputs(batch string, events []naive.Event) []Vars {
	all := make([]Vars, len(events))
	for i, e := range events {
		all[i] = Vars{"id": fmt.Sprint(batch, "/", i), "type": e.Type, "productId": e.Product, "occurredAt": e.At.Format(time.RFC3339)}
		if e.Quantity > 0 {
			With(all[i], Vars{"quantity": e.Quantity, "amount": fmt.Sprint(e.Amount)})
		}
		if !e.OrderedAt.IsZero() {
			all[i]["orderedAt"] = e.OrderedAt.Format(time.RFC3339)
		}
	}
	return all
}

package faults

import (
	"fmt"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

const syncOrders = `mutation($orders: [OrderInput!]!) { r: ordersSync(orders: $orders) { applied unchanged userErrors { message } } }`

// syncedOrders is few enough that the users of a shop keep meeting on the same ones.
const syncedOrders = 25

// orderState is the newest acknowledged state of an order, as the events that it stands for.
type orderState struct {
	updatedAt time.Time
	events    []naive.Event
}

// sync sends states of random orders, with times in no order. No two have the same time, but by a
// chance of one in billions, so it never matters which server took one first.
func (u *user) sync(int) {
	var inputs []Vars
	var states []orderState
	for range 1 + u.IntN(8) {
		state := orderState{updatedAt: u.began.Add(-time.Duration(u.Int64N(1e13)) * time.Microsecond)}
		var input Vars
		input, state.events = u.state()
		inputs = append(inputs, With(input, Vars{"id": fmt.Sprint(u.IntN(syncedOrders)), "updatedAt": state.updatedAt.Format(time.RFC3339Nano)}))
		states = append(states, state)
	}
	var result struct{ Applied, Unchanged int }
	send := func(s *server) error { return s.ask(u.admin, syncOrders, Vars{"orders": inputs}, &result) }
	u.persist(send)
	if result.Applied+result.Unchanged != len(states) {
		u.t.Errorf("a batch of %d states gave %+v", len(states), result)
	}
	u.mu.Lock()
	for i, state := range states {
		if id := inputs[i]["id"].(string); state.updatedAt.After(u.orders[id].updatedAt) {
			u.orders[id] = state
		}
	}
	u.mu.Unlock()
	if u.IntN(5) == 0 {
		u.persist(send)
		if result.Unchanged != len(states) {
			u.t.Errorf("an acknowledged batch of %d states, sent again, gave %+v", len(states), result)
		}
	}
}

// state returns a random state, and the events that it stands for.
func (u *user) state() (input Vars, events []naive.Event) {
	ago, status := u.IntN(days), []string{"PLACED", "PLACED", "CANCELLED", "VOID"}[u.IntN(4)]
	placed, later := u.daysAgo(ago), u.daysAgo(u.IntN(ago+1))
	lines, refunded := []Vars{}, []Vars{}
	for _, product := range u.Perm(products)[:1+u.IntN(4)] {
		add := func(typ string, at, orderedAt time.Time, quantity int64) Vars {
			events = append(events, naive.Event{Type: typ, Product: u.product(product), At: at, OrderedAt: orderedAt, Quantity: quantity, Amount: quantity * u.price})
			return Line(u.product(product), int(quantity), fmt.Sprint(quantity*u.price))
		}
		left := 2 + u.Int64N(8)
		lines = append(lines, add("ORDER", placed, time.Time{}, left))
		if u.IntN(3) == 0 {
			refunded, left = append(refunded, add("CANCEL", later, placed, 1)), left-1
		}
		if status == "CANCELLED" {
			add("CANCEL", later, placed, left)
		}
	}
	if status == "VOID" {
		events = nil
	}
	return Vars{
		"status": status, "placedAt": placed.Format(time.RFC3339), "cancelledAt": later.Format(time.RFC3339),
		"lines": lines, "refunds": []Vars{Refund(later.Format(time.RFC3339), refunded...)},
	}, events
}

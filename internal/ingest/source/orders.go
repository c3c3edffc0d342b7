package source

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// ShelfProperty is the name under which a store's order line carries a shelf's handle.
const ShelfProperty = "_shelfrank_shelf"

// OrderUpdate is one of a platform's orders, translated.
type OrderUpdate struct {
	Number int64
	// Input has no ID while too little is known of the order to have a state. Then only its notes are kept.
	order.Input
	// Currency is that of the lines' amounts, which need not be rounded. If it is not the shop's, Rate says how much of it
	// one unit of the shop's was worth, or is zero if that is not known.
	Currency string
	Rate     decimal.Decimal
	// StoreStatus is the platform's own word for its status, and Parent the number of the order that it names as its parent.
	StoreStatus string
	Parent      int64
	// LeftOut counts its lines that count for no product.
	LeftOut int32
	// Problem, if set, is why it could not be translated.
	Problem string
	// Notes is what the connector wants to remember of the order, and is stored as JSON. It may name a customer only by
	// their ID, under the top-level key "member", where an erasure finds it.
	Notes any
}

// problem returns why the order cannot be sent on, or "".
func (t *Turn) problem(o *OrderUpdate) string {
	switch {
	case o.Problem != "" || o.ID == "":
		return o.Problem
	case o.Status != ledger.Void && !currencyCode.MatchString(o.Currency):
		return fmt.Sprintf("%.10q is not a currency", o.Currency)
	case o.CountLines() > order.MaxLines:
		return fmt.Sprintf("it has %d lines, counting those of refunds; the limit is %d", o.CountLines(), order.MaxLines)
	}
	return ""
}

// sender names the store among those that send an order's states. It stays the same if the store is connected again.
func (t *Turn) sender() string {
	sender := strings.ToLower(string(t.Platform))
	if t.URL != nil {
		sender += " " + *t.URL
	}
	return sender
}

// PutOrders stores different orders, and sets aside those that cannot be applied.
func (t *Turn) PutOrders(ctx context.Context, orders []*OrderUpdate) error {
	if len(orders) == 0 {
		return nil
	}
	var live, void []record
	var tried []int64
	var sound []*OrderUpdate
	var refused []Aside
	for _, o := range orders {
		r := record{number: o.Number, live: o.Status != ledger.Void, leftOut: o.LeftOut, notes: o.Notes, status: o.StoreStatus, parent: o.Parent}
		if problem := t.problem(o); problem != "" {
			refused = append(refused, Aside{Number: o.Number, Name: o.ID, Reason: problem})
		} else if o.ID != "" {
			r.otherCurrency, r.otherAmount = o.convert(t.Shop.Currency)
			o.Sender = t.sender()
			o.Input.Number = o.Number
			sound = append(sound, o)
		}
		if r.live {
			live = append(live, r)
		} else {
			void = append(void, r)
		}
		tried = append(tried, o.Number)
	}
	// A live order is recorded before it is stored, and a void one only afterwards. So if the process dies in between,
	// every order that counts is still recorded as live, and the next full pass checks whether it was deleted.
	if err := t.hold(ctx, func(tx postgres.Tx) error { return t.writeRecords(ctx, tx, OrderKind, live) }); err != nil {
		return err
	}
	for len(sound) > 0 {
		var batch []*order.Input
		for lines := 0; len(batch) < min(len(sound), order.MaxOrders); {
			next := &sound[len(batch)].Input
			lines += next.CountLines()
			if lines > order.MaxLines && batch != nil {
				break
			}
			batch = append(batch, next)
		}
		result, err := t.service.Orders.Sync(ctx, t.Shop, batch)
		if err != nil {
			return err
		}
		for _, f := range result.Refused {
			refused = append(refused, Aside{Number: sound[*f.Index].Number, Name: sound[*f.Index].ID, Reason: f.Message})
		}
		sound = sound[len(batch):]
	}
	return t.hold(ctx, func(tx postgres.Tx) error {
		if err := t.writeRecords(ctx, tx, OrderKind, void); err != nil {
			return err
		}
		return t.settle(ctx, tx, OrderKind, tried, refused)
	})
}

// Deleted returns the state that voids an order which the platform has deleted. It reuses the time of the order's
// newest state, and wins that tie by arriving later. So if the store is restored from a backup, the order's old state
// arrives later still, and counts again.
func (t *Turn) Deleted(ctx context.Context, id string) (order.Input, error) {
	void := order.Input{Status: ledger.Void}
	stored, err := t.service.Orders.Get(ctx, t.Shop, id)
	if err != nil || stored == nil {
		return void, err
	}
	var placed, updated ledger.Instant
	if stored.State != nil {
		placed, updated = stored.State.PlacedAt, stored.State.UpdatedAt
	} else if len(stored.Entries) > 0 {
		placed, updated = stored.Entries[0].At, stored.Entries[0].At
	} else {
		return void, nil
	}
	void.ID = id
	void.PlacedAt = Time(placed.Time())
	void.UpdatedAt = Time(updated.Time())
	return void, nil
}

// Time writes a time as an order.Input has it.
func Time(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }

package model

import (
	"strconv"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Order is an order in a response, with its amounts in major units.
type Order struct {
	ID                               string
	Status                           *ledger.Status
	UpdatedAt, PlacedAt, CancelledAt *time.Time
	MemberID, Market                 *string
	Units                            int64
	Revenue                          string
	Entries                          []*OrderEntry
}

// OrderEntry is a sale or a cancellation of an Order.
type OrderEntry struct {
	Type                       ledger.Type
	ProductID                  string
	OccurredAt                 time.Time
	Quantity                   int64
	Amount                     string
	Origin                     ledger.Origin
	MemberID, Market, ImportID *string
}

// NewOrder returns nil for nil.
func NewOrder(o *order.Order, currency money.Currency) *Order {
	if o == nil {
		return nil
	}
	units, revenue := o.Net()
	out := &Order{ID: o.ID, Units: units, Revenue: currency.Format(revenue), Entries: make([]*OrderEntry, len(o.Entries))}
	if s := o.State; s != nil {
		out.Status, out.UpdatedAt, out.PlacedAt = &s.Status, new(s.UpdatedAt.Time()), new(s.PlacedAt.Time())
		if out.MemberID, out.Market = unlessBlank(s.Member), unlessBlank(s.Market); s.CancelledAt != 0 {
			out.CancelledAt = new(s.CancelledAt.Time())
		}
	}
	for i, e := range o.Entries {
		out.Entries[i] = &OrderEntry{
			Type: e.Type, ProductID: e.Product, OccurredAt: e.At.Time(), Quantity: e.Quantity, Amount: currency.Format(e.Amount),
			Origin: e.Origin(), MemberID: unlessBlank(e.Member), Market: unlessBlank(e.Market),
		}
		if e.Import != 0 {
			out.Entries[i].ImportID = new(strconv.FormatInt(e.Import, 10))
		}
	}
	return out
}

func unlessBlank(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

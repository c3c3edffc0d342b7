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
	OrderCount                       int
	Reports                          []*OrderReport
}

// OrderReport is what one state, file or event said about an Order.
type OrderReport struct {
	Order                     int
	Origin                    ledger.Origin
	Source                    *string
	ImportIDs                 []string
	AsOf                      time.Time
	SoldUnits, CancelledUnits int64
	Counts                    bool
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
	Shelf                      *string
	Order                      int
}

// NewOrder returns nil if the order has no state and nothing counts for it.
func NewOrder(o *order.Order, currency money.Currency) *Order {
	if o == nil || o.State == nil && len(o.Entries) == 0 {
		return nil
	}
	units, revenue := order.Net(o.Entries)
	out := &Order{ID: o.ID, Units: units, Revenue: currency.Format(revenue), Entries: make([]*OrderEntry, len(o.Entries)), OrderCount: len(o.Orders)}
	if s := o.State; s != nil {
		out.Status = &s.Status
		out.UpdatedAt = new(s.UpdatedAt.Time())
		out.PlacedAt = new(s.PlacedAt.Time())
		out.MemberID = unlessBlank(s.Member)
		out.Market = unlessBlank(s.Market)
		if s.CancelledAt != 0 {
			out.CancelledAt = new(s.CancelledAt.Time())
		}
	}
	for i, e := range o.Entries {
		out.Entries[i] = &OrderEntry{
			Type: e.Type, ProductID: e.Product, OccurredAt: e.At.Time(), Quantity: e.Quantity, Amount: currency.Format(e.Amount),
			Origin: e.Origin, MemberID: unlessBlank(e.Member), Market: unlessBlank(e.Market), Shelf: unlessBlank(e.Shelf), Order: int(e.Nth) + 1,
		}
		if e.Import != 0 {
			out.Entries[i].ImportID = new(strconv.FormatInt(e.Import, 10))
		}
	}
	for i, each := range o.Orders {
		counting := each.Counting()
		for _, r := range each.Reports {
			out.Reports = append(out.Reports, newOrderReport(r, i+1, counting[r]))
		}
	}
	return out
}

func newOrderReport(r *ledger.Report, order int, counts bool) *OrderReport {
	out := &OrderReport{Order: order, Origin: r.Origin, Source: unlessBlank(r.From()), ImportIDs: []string{}, AsOf: r.Age().Time(), Counts: counts}
	out.SoldUnits, out.CancelledUnits = r.Told()
	for _, id := range r.Imports() {
		out.ImportIDs = append(out.ImportIDs, strconv.FormatInt(id, 10))
	}
	return out
}

func unlessBlank(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

package order

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Order is all that is known under an order ID.
type Order struct {
	ID string
	// State is the newest, or nil if only files and events have told of the ID.
	State *ledger.State
	// Entries are what counts, in order of time, sales first.
	Entries []ledger.Entry
	// Orders has more than one where orders share the ID. Their entries are in order too, and their reports oldest first.
	Orders []ledger.Folded
}

// Net returns the units and revenue of some entries, less their cancellations.
func Net(entries []ledger.Entry) (units, revenue int64) {
	for _, e := range entries {
		sign := int64(1)
		if e.Type == ledger.Cancel {
			sign = -1
		}
		units += sign * e.Quantity
		revenue += sign * e.Amount
	}
	return units, revenue
}

// Get returns what is known under an order ID, or nil if nothing has told of it.
func (s *Service) Get(ctx context.Context, sh *shop.Shop, id string) (*Order, error) {
	id, err := field.ID("id", id)
	if err != nil {
		return nil, err
	}
	book, err := ledger.Read(ctx, s.db.Shop(sh.ID), id)
	if err != nil || len(book.Reports) == 0 {
		return nil, err
	}
	o := &Order{ID: id, Orders: book.Fold(sh.Zone)}
	for _, each := range o.Orders {
		slices.SortFunc(each.Entries, compareEntries)
		slices.SortStableFunc(each.Reports, func(a, b *ledger.Report) int { return cmp.Compare(a.Age(), b.Age()) })
		o.Entries = append(o.Entries, each.Entries...)
		if each.State != nil && (o.State == nil || each.State.Age() >= o.State.UpdatedAt) {
			o.State = each.State.State
		}
	}
	slices.SortStableFunc(o.Entries, compareEntries)
	return o, nil
}

func compareEntries(a, b ledger.Entry) int {
	return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(b.Type, a.Type), cmp.Compare(a.Product, b.Product),
		cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Amount, b.Amount))
}

// Package posting keeps what the ledger's entries add to each day, by product, buyer and market.
//
// A writer posts the difference between an order's entries before and after a change. Buyers and
// markets' figures are counted from postings, so nothing that ranks ever reads an order. Buyers
// cannot be summed as they are written: whether two sizes are one product is for the catalog to say,
// and that can change.
package posting

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// The figures of a posting. The order is part of the stored form.
const (
	// Bought is the units that the buyer ordered on the day, less those that they gave back on any day. Gifts are not among them.
	Bought = iota
	Orders
	Units
	Revenue
	// UnitsShift and RevenueShift move cancellations to the day of their order: add them to Units and Revenue for that view.
	UnitsShift
	RevenueShift
	Views
	Carts
	Likes
	// Gifts is as Bought, for the units that were gifts.
	Gifts
	numFigures
)

// Figures are what something adds to a day.
type Figures [numFigures]int64

// ErrOverflow is the error of a sum that is past its bound.
var ErrOverflow = errors.New("a product's total for one day would pass the limit")

// Add adds other figures. It fails long before a sum could leave 64 bits.
func (f *Figures) Add(more *Figures) error {
	for i := range f {
		f[i] += more[i]
		if max(f[i], -f[i]) > math.MaxInt64/4 {
			return ErrOverflow
		}
	}
	return nil
}

// Slot is how exactly postings, and recent views, carts and likes, know their time.
const Slot = 5 * time.Minute

// SlotOf returns the number of the slot that holds a time.
func SlotOf(t time.Time) int32 { return int32(t.Unix() / int64(Slot/time.Second)) }

// Posting is what one buyer's entries add to one product's day in one market.
type Posting struct {
	Day     calendar.Date
	Product int32
	// Buyer is a digest, and Slot the time of their purchase. Both are 0 for views, carts and likes.
	Buyer  int64
	Slot   int32
	Market string
	Figures
}

func compare(a, b *Posting) int {
	switch {
	case a.Day != b.Day:
		return cmp.Compare(a.Day, b.Day)
	case a.Product != b.Product:
		return cmp.Compare(a.Product, b.Product)
	}
	return cmp.Or(cmp.Compare(a.Buyer, b.Buyer), cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.Market, b.Market))
}

// Net sums the postings that differ only in their figures, and leaves out those that come to nothing.
// The result is in order of day and product.
func Net(postings []Posting) ([]Posting, error) {
	// Postings are large, so their pointers are sorted.
	sorted := make([]*Posting, len(postings))
	for i := range postings {
		sorted[i] = &postings[i]
	}
	slices.SortFunc(sorted, compare)
	net := make([]Posting, 0, len(postings))
	for i, p := range sorted {
		if i == 0 || compare(sorted[i-1], p) != 0 {
			net = append(net, *p)
		} else if err := net[len(net)-1].Add(&p.Figures); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(net, func(p Posting) bool { return p.Figures == Figures{} }), nil
}

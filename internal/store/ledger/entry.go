package ledger

import (
	"encoding/binary"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// Entry is a sale, a cancellation or another event that counts. Quantity and Amount are never negative.
type Entry struct {
	Type                    Type
	Product, Member, Market string
	// Guest is who made the purchase, if no member did.
	Guest shop.Guest

	At  Instant
	Day calendar.Date
	// OrderedAt and OrderedDay are zero unless a cancellation knows the time of its order.
	OrderedAt  Instant
	OrderedDay calendar.Date

	Quantity, Amount int64

	Origin Origin
	// Import is the earliest import that has brought it, or 0.
	Import int64
	// Nth is which of its book's orders it is of, from 0. In a loose book it is which of the identical rows it is.
	Nth int32

	// bought is set for a cancellation.
	bought purchase
	// Shelf is the handle that a sale carries, and report what the entry comes of. Only a fold gives them: neither is stored with it.
	Shelf  string
	report *Report
}

// purchase is who bought, when and where.
type purchase struct {
	member string
	at     Instant
	day    calendar.Date
	market string
}

// purchase returns that which a sale is, or which a cancellation counts against.
func (e *Entry) purchase() purchase {
	if e.Type == Order {
		return purchase{e.Member, e.At, e.Day, e.Market}
	}
	return e.bought
}

// stored returns the entry as it is read back.
func (e Entry) stored() Entry {
	e.Shelf = ""
	e.report = nil
	return e
}

// post says what the entry adds to each day. A cancellation bears on up to three: its buyer's, its own and its order's.
// So many of its units are gifts.
func (e *Entry) post(gifts int64, add func(calendar.Date, posting.Figures)) {
	switch e.Type {
	case View:
		add(e.Day, posting.Figures{posting.Views: 1})
	case Cart:
		add(e.Day, posting.Figures{posting.Carts: 1})
	case Like:
		add(e.Day, posting.Figures{posting.Likes: 1})
	case Unlike:
		add(e.Day, posting.Figures{posting.Likes: -1})
	case Order:
		add(e.Day, posting.Figures{
			posting.Bought: e.Quantity - gifts, posting.Gifts: gifts, posting.Orders: 1, posting.Units: e.Quantity, posting.Revenue: e.Amount,
		})
	case Cancel:
		add(e.bought.day, posting.Figures{posting.Bought: gifts - e.Quantity, posting.Gifts: -gifts})
		add(e.Day, posting.Figures{posting.Units: -e.Quantity, posting.Revenue: -e.Amount})
		if e.OrderedAt != 0 && e.OrderedDay != e.Day {
			add(e.Day, posting.Figures{posting.UnitsShift: e.Quantity, posting.RevenueShift: e.Amount})
			add(e.OrderedDay, posting.Figures{posting.UnitsShift: -e.Quantity, posting.RevenueShift: -e.Amount})
		}
	}
}

// buyer is a member, or else a guest, or else an order, or else a line with no order.
type buyer struct {
	member, bookID string
	guest          shop.Guest
	nth            int32
}

func (e *Entry) buyer(bookID string) buyer {
	if member := e.purchase().member; member != "" {
		return buyer{member: member}
	}
	if e.Guest != 0 {
		return buyer{guest: e.Guest}
	}
	return buyer{bookID: bookID, nth: e.Nth}
}

// digest is never 0. Two of one product's buyers on one day share it once in 2^63.
func (b buyer) digest() int64 {
	if b.guest != 0 {
		return int64(b.guest)
	}
	digest := hash([]string{"buyer", b.member, b.bookID}, int64(b.nth))
	return int64(binary.BigEndian.Uint64(digest[:]) | 1)
}

// figure is what tells a person that two entries are the same, whoever reported them.
type figure struct {
	typ     Type
	product string
	at      Instant
	goods
}

func (e *Entry) figure() figure { return figure{e.Type, e.Product, e.At, goods{e.Quantity, e.Amount}} }

// gains returns how many more entries of each figure there are after a change than before it.
func gains(before, after []Entry) map[figure]int64 {
	gained := make(map[figure]int64, len(after))
	for i := range before {
		gained[before[i].figure()]--
	}
	for i := range after {
		gained[after[i].figure()]++
	}
	return gained
}

// Package ledger keeps what states, files and live events have said of each order, and derives from
// that what counts.
//
// A Book holds the reports of one order ID. Book.Fold turns them into entries: it is a pure function,
// and the only place where the rules of what counts stand. A Writer locks and reads books, adds or
// deletes reports, folds again, and posts the difference to the daily metrics.
package ledger

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Type is what happened.
type Type string

// The types of event.
const (
	View   Type = "VIEW"
	Cart   Type = "CART"
	Like   Type = "LIKE"
	Unlike Type = "UNLIKE"
	Order  Type = "ORDER"
	Cancel Type = "CANCEL"
)

// Types holds them all, in the order in which to show them. A packed line has its type's index, so add at the end.
var Types = []Type{View, Cart, Like, Unlike, Order, Cancel}

// movesGoods reports whether the type is a sale or a cancellation.
func (t Type) movesGoods() bool { return t == Order || t == Cancel }

// Event is one thing that happened to a product, as a live event or a file's row tells it.
// Quantity and Amount are never negative.
type Event struct {
	// Digest is of the event's ID, or else of the row's values.
	Digest                         Digest
	Type                           Type
	Product, Member, Order, Market string
	// Guest is set only for a sale or a cancellation with no member.
	Guest shop.Guest
	// Shelf is the handle of the shelf that a sale's product was clicked on.
	Shelf string

	At  Instant
	Day calendar.Date
	// OrderedAt and OrderedDay are zero unless a cancellation knows the time of its order.
	OrderedAt  Instant
	OrderedDay calendar.Date

	Quantity, Amount int64
}

// InOrder reports whether the event is part of an order. A view that names an order is not.
func (e *Event) InOrder() bool { return e.Order != "" && e.Type.movesGoods() }

// SetGuest gives a sale or a cancellation the guest that a key stands for, unless it has a member. A
// cancellation that names the time of its order is of the guest of that day.
func (e *Event) SetGuest(sh *shop.Shop, key string) {
	if e.Member == "" && e.Type.movesGoods() {
		e.Guest = sh.Guest(key, cmp.Or(e.OrderedDay, e.Day))
	}
}

// orderID returns the order that the event is part of, or "".
func (e *Event) orderID() string {
	if e.InOrder() {
		return e.Order
	}
	return ""
}

// bookID returns the book that holds the event, if it is kept.
func (e *Event) bookID() string {
	if e.InOrder() {
		return e.Order
	}
	return looseID(e.Digest)
}

func (e *Event) line() Line {
	return Line{
		Type: e.Type, Product: e.Product, Member: e.Member, Guest: e.Guest, Market: e.Market, Shelf: e.Shelf,
		At: e.At, OrderedAt: e.OrderedAt, Quantity: e.Quantity, Amount: e.Amount,
	}
}

// entry returns the event as it would count with no other report beside it.
func (e *Event) entry() Entry {
	return Entry{
		Type: e.Type, Product: e.Product, At: e.At, Day: e.Day, OrderedAt: e.OrderedAt, OrderedDay: e.OrderedDay,
		Quantity: e.Quantity, Amount: e.Amount,
	}
}

// Instant is a time as it is stored: microseconds from 1970. Zero stands for none.
type Instant int64

// Lengths of time, to add to instants.
const (
	second = Instant(time.Second / time.Microsecond)
	minute = 60 * second
	day    = 24 * 60 * minute
)

// InstantOf returns the instant of t, or none for the zero time.
func InstantOf(t time.Time) Instant {
	if t.IsZero() {
		return 0
	}
	return Instant(t.UnixMicro())
}

// Time returns the instant in UTC.
func (i Instant) Time() time.Time { return time.UnixMicro(int64(i)).UTC() }

// Digest is the start of a SHA-256 hash.
type Digest = [16]byte

// UUID returns a digest as PostgreSQL holds it.
func UUID(d Digest) pgtype.UUID { return pgtype.UUID{Bytes: d, Valid: true} }

// hash returns the digest of some texts and numbers. Stored digests depend on it: it may never change.
func hash(texts []string, numbers ...int64) Digest {
	var space [256]byte
	b := space[:0]
	for _, s := range texts {
		b = append(binary.BigEndian.AppendUint32(b, uint32(len(s))), s...)
	}
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint64(b, uint64(n))
	}
	sum := sha256.Sum256(b)
	return Digest(sum[:])
}

func memberDigest(member string) Digest { return hash([]string{"member", member}) }

// Package ledger is the one way by which events, files' rows and orders' states reach the ledger
// and the daily metrics, and holds the rules of what counts once.
//
// The rules are methods of Book, which is one order in memory and needs no database. A Writer locks
// and reads the books, applies a rule, and stores the difference.
package ledger

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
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

// Types holds them all, in the order in which to show them.
var Types = []Type{View, Cart, Like, Unlike, Order, Cancel}

// Instant is a time as it is stored: microseconds from 1970. Zero stands for none.
type Instant int64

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

// Key is what the ledger knows an entry by: the digest of an event ID with Repeat 0, or else a
// digest of the entry's values, and which of the entries with those values it is, from 1.
type Key struct {
	Digest Digest `json:"digest"`
	Repeat int32  `json:"repeat"`
}

// Entry is one thing that happened to a product. Quantity and Amount are never negative.
// Entries that are set aside are stored as JSON, so the keys never change.
type Entry struct {
	Key
	Type    Type   `json:"type"`
	Product string `json:"product"`
	Member  string `json:"member,omitempty"`
	Order   string `json:"order"`
	Market  string `json:"market,omitempty"`

	At  Instant       `json:"at"`
	Day calendar.Date `json:"day"`
	// OrderedAt and OrderedDay are zero unless a cancellation knows the time of its order.
	OrderedAt  Instant       `json:"orderedAt,omitempty"`
	OrderedDay calendar.Date `json:"orderedDay,omitempty"`

	Quantity int64 `json:"quantity"`
	Amount   int64 `json:"amount"`
	// Import is the import that brought it, or 0.
	Import int64 `json:"import,omitempty"`
	// ByStatus marks a cancellation that comes of an order's status, and not of a refund.
	ByStatus bool `json:"byStatus,omitempty"`

	// purchase is derived from the rest of the entry and its order, whenever it is stored.
	purchase purchase
}

// Origin is the way by which an entry came.
type Origin string

// The origins.
const (
	FromEvent Origin = "EVENT"
	FromFile  Origin = "FILE"
	FromState Origin = "STATE"
)

// Origin returns the way by which the entry came.
func (e *Entry) Origin() Origin {
	switch {
	case e.Import != 0:
		return FromFile
	case e.Repeat == 0:
		return FromEvent
	}
	return FromState
}

// InOrder reports whether the entry is part of an order. A view that names an order is not.
func (e *Entry) InOrder() bool { return e.Order != "" && e.isSale() }

func (e *Entry) isSale() bool { return e.Type == Order || e.Type == Cancel }

// Hash returns the digest of some texts and numbers. Stored digests depend on it: it may never change.
func Hash(texts []string, numbers ...int64) Digest {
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

// Sum returns a digest of a collection with one more item. The items' order makes no difference.
func Sum(sum, item Digest, variant uint64) Digest {
	for _, at := range [...]int{0, 8} {
		binary.BigEndian.PutUint64(sum[at:], binary.BigEndian.Uint64(sum[at:])+binary.BigEndian.Uint64(item[at:])*(2*variant+1))
	}
	return sum
}

// Difference returns the entries that only before has, and those that only after has. One whose
// values changed is in both.
func Difference(before, after []Entry) (removed, added []Entry) {
	if len(before) == 0 {
		return nil, after
	}
	left := make(map[Key]*Entry, len(before))
	for i := range before {
		left[before[i].Key] = &before[i]
	}
	for _, e := range after {
		if was := left[e.Key]; was != nil && *was == e {
			delete(left, e.Key)
		} else {
			added = append(added, e)
		}
	}
	for _, e := range before {
		if left[e.Key] != nil {
			removed = append(removed, e)
		}
	}
	return removed, added
}

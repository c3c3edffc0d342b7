package ledger

import (
	"cmp"
	"encoding/binary"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// purchase says whose purchase an order line is, or a cancellation counts against. It is zero for
// other entries, and for those that v0.1.0 stored.
type purchase struct {
	// buyer is a digest, never 0. Two of one product's buyers on one day share it once in 2^63.
	buyer int64
	day   calendar.Date
	// at and market are set for a cancellation alone: an order line's are its own.
	at     Instant
	market string
}

// buyer returns the digest of the entry's member, or else of its order, or else of the line itself.
func (e *Entry) buyer() int64 {
	var digest Digest
	switch {
	case e.Member != "":
		digest = memberDigest(e.Member)
	case e.Order != "":
		digest = Hash([]string{"order", e.Order})
	default:
		digest = Hash([]string{"line", string(e.Digest[:])}, int64(e.Repeat))
	}
	return int64(binary.BigEndian.Uint64(digest[:]) | 1)
}

// attribute sets the purchase of an entry. For a cancellation, line is its order's line, if one is stored.
func (e *Entry) attribute(line *Entry) {
	switch {
	case e.Type == Order:
		e.purchase = purchase{buyer: e.buyer(), day: e.Day}
	case e.Type != Cancel:
	case line != nil:
		e.purchase = purchase{line.buyer(), line.Day, line.At, cmp.Or(e.Market, line.Market)}
	case e.OrderedAt != 0:
		e.purchase = purchase{e.buyer(), e.OrderedDay, e.OrderedAt, e.Market}
	default:
		e.purchase = purchase{e.buyer(), e.Day, e.At, e.Market}
	}
}

// attribute sets the purchases of the book's entries. An order's lines nearly always share their
// buyer, time and market. Where they do not, a cancellation goes by its product's first line, or else
// by the order's first, so the order of arrival makes no difference.
func (b *Book) attribute() {
	var cancellations []*Entry
	for i := range b.Entries {
		if e := &b.Entries[i]; e.Type == Cancel {
			cancellations = append(cancellations, e)
		} else {
			e.attribute(nil)
		}
	}
	if len(cancellations) == 0 {
		return
	}
	var first *Entry
	firstOf := map[string]*Entry{}
	for i := range b.Entries {
		if e := &b.Entries[i]; e.Type == Order {
			first, firstOf[e.Product] = earlier(first, e), earlier(firstOf[e.Product], e)
		}
	}
	for _, e := range cancellations {
		e.attribute(cmp.Or(firstOf[e.Product], first))
	}
}

// earlier returns the line that comes first. The first of the two may be nil.
func earlier(a, b *Entry) *Entry {
	if a != nil && cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Market, b.Market)) <= 0 {
		return a
	}
	return b
}

package ledger

import (
	"encoding/binary"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/varint"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Row is one part of a file's row. A row's further parts follow its Main part. A Failed part has the
// form of a Reversal.
type Row struct {
	Event
	Part Part
	// Identified is set if the digest is of an event ID, and not of the row's values.
	Identified bool
	// Withdraws is the digest of the sale that a Failed row would have been.
	Withdraws Digest
	// Whole says that the file has all the lines of the row's order.
	Whole bool
	// BareDate is set if the row's time has no time of day.
	BareDate bool

	// Former, unless it is zero, is the digest that an earlier release gave the same row.
	// FormerOrder is the order ID that it read, if that was another.
	Former      Digest
	FormerOrder string
}

func (r *Row) line() Line {
	l := r.Event.line()
	l.Part = r.Part
	l.BareDate = r.BareDate
	digest := r.Digest
	if r.Part == Failed {
		l.Type = Order
		l.At = r.OrderedAt
		l.OrderedAt = 0
		digest = r.Withdraws
	}
	if r.Identified && r.Part != Unsold {
		l.Identified = true
		l.Digest = digest
	}
	return l
}

// OrderGroup is what the Group of an order's rows has before its ID.
const OrderGroup = "o"

// Group returns a text that is the same for rows that must be stored together. Rows in order of
// it tend to be in order of time, so that each transaction touches few days.
func (r *Row) Group() string {
	switch {
	case r.InOrder():
		return OrderGroup + r.Order
	case r.Part == Reversal:
		return fmt.Sprintf("d%s%02x", r.OrderedDay, r.Digest[0])
	}
	return fmt.Sprintf("d%s%02x", r.Day, r.Digest[0])
}

// Checksum sums rows as they were read. Their order makes no difference.
type Checksum uint64

// Add takes in more rows.
func (c *Checksum) Add(rows []Row) {
	var packed []byte
	for i := range rows {
		packed = rows[i].Pack(packed[:0])
		*c += Checksum(xxhash.Sum64(packed))
	}
}

// File returns what a file with these rows is known by. It is never 0.
func (c Checksum) File(source string, latest Instant, partial bool) uint64 {
	digest := hash([]string{"file", source}, int64(c), int64(latest), int64(bitIf(partial, 1)))
	return binary.BigEndian.Uint64(digest[:]) | 1
}

// The flags of a packed row, above its part.
const (
	rowIdentified = 8 << iota
	rowWhole
	rowWithdraws
	rowFormer
	rowBareDate
	rowFormerOrder
	rowGuest
	rowShelf
)

// Pack appends the row in the form in which it waits to be stored. Millions may, so the form is no
// more than their values. A later release must be able to read it: add to it by new flags.
func (r *Row) Pack(b []byte) []byte {
	flags := uint64(r.Part) |
		bitIf(r.Identified, rowIdentified) |
		bitIf(r.Whole, rowWhole) |
		bitIf(r.Withdraws != Digest{}, rowWithdraws) |
		bitIf(r.Former != Digest{}, rowFormer) |
		bitIf(r.BareDate, rowBareDate) |
		bitIf(r.FormerOrder != "", rowFormerOrder) |
		bitIf(r.Guest != 0, rowGuest) |
		bitIf(r.Shelf != "", rowShelf)
	b = binary.AppendUvarint(b, flags)
	b = append(b, r.Digest[:]...)
	if flags&rowWithdraws != 0 {
		b = append(b, r.Withdraws[:]...)
	}
	if flags&rowFormer != 0 {
		b = append(b, r.Former[:]...)
	}
	for _, n := range [...]int64{int64(r.At), int64(r.Day), int64(r.OrderedAt), int64(r.OrderedDay), r.Quantity, r.Amount} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	b = varint.AppendText(b, string(r.Type), r.Product, r.Member, r.Order, r.Market)
	if flags&rowFormerOrder != 0 {
		b = varint.AppendText(b, r.FormerOrder)
	}
	if flags&rowGuest != 0 {
		b = varint.Append(b, int64(r.Guest))
	}
	if flags&rowShelf != 0 {
		b = varint.AppendText(b, r.Shelf)
	}
	return b
}

// Unpack appends the rows that Pack has written.
func Unpack(rows []Row, packed []byte) ([]Row, error) {
	in := varint.NewReader(packed)
	for in.More() {
		flags := in.Uint()
		r := Row{Part: Part(flags % rowIdentified), Identified: flags&rowIdentified != 0, Whole: flags&rowWhole != 0, BareDate: flags&rowBareDate != 0}
		var digest Digest
		in.Fill(digest[:])
		if flags&rowWithdraws != 0 {
			in.Fill(r.Withdraws[:])
		}
		if flags&rowFormer != 0 {
			in.Fill(r.Former[:])
		}
		r.Event = Event{
			Digest: digest,
			At:     Instant(in.Uint()), Day: calendar.Date(in.Uint()), OrderedAt: Instant(in.Uint()), OrderedDay: calendar.Date(in.Uint()),
			Quantity: int64(in.Uint()), Amount: int64(in.Uint()),
			Type: Type(in.Text()), Product: in.Text(), Member: in.Text(), Order: in.Text(), Market: in.Text(),
		}
		if flags&rowFormerOrder != 0 {
			r.FormerOrder = in.Text()
		}
		if flags&rowGuest != 0 {
			r.Guest = shop.Guest(in.Int())
		}
		if flags&rowShelf != 0 {
			r.Shelf = in.Text()
		}
		rows = append(rows, r)
	}
	if err := in.Err(); err != nil {
		return nil, fmt.Errorf("an import's waiting rows: %w", err)
	}
	return rows, nil
}

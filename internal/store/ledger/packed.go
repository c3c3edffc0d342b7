package ledger

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Group returns a text that is the same for rows that must be stored together. Rows in order of
// it tend to be in order of time, so that each transaction touches few days.
func (r *Row) Group() string {
	switch {
	case r.InOrder():
		return "o" + r.Order
	case r.Part == Reversal:
		return fmt.Sprintf("d%s%02x", r.OrderedDay, r.Digest[0])
	}
	return fmt.Sprintf("d%s%02x", r.Day, r.Digest[0])
}

// Pack appends the row in the form in which it waits to be stored. Millions may, so the form is no
// more than their values. A later release must be able to read it: add to it by new flags.
func (r *Row) Pack(b []byte) []byte {
	flags := uint64(r.Part)
	for i, set := range [...]bool{r.Identified, r.Whole, r.Withdraws != Digest{}, r.Former != Digest{}} {
		if set {
			flags |= packedIdentified << i
		}
	}
	b = append(binary.AppendUvarint(b, flags), r.Digest[:]...)
	if flags&packedWithdraws != 0 {
		b = append(b, r.Withdraws[:]...)
	}
	if flags&packedFormer != 0 {
		b = append(b, r.Former[:]...)
	}
	for _, n := range [...]int64{int64(r.At), int64(r.Day), int64(r.OrderedAt), int64(r.OrderedDay), r.Quantity, r.Amount} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	for _, s := range [...]string{string(r.Type), r.Product, r.Member, r.Order, r.Market} {
		b = append(binary.AppendUvarint(b, uint64(len(s))), s...)
	}
	return b
}

// The flags of a packed row, above its part.
const (
	packedIdentified = 8 << iota
	packedWhole
	packedWithdraws
	packedFormer
)

// Unpack appends the rows that Pack has written.
func Unpack(rows []Row, packed []byte) ([]Row, error) {
	// The rows' texts share one copy.
	all, at, damaged := string(packed), 0, false
	number := func() int64 {
		n, size := binary.Uvarint(packed[at:])
		at, damaged = at+max(size, 0), damaged || size <= 0
		return int64(n)
	}
	text := func(size int64) string {
		if damaged = damaged || size < 0 || size > int64(len(all)-at); damaged {
			return ""
		}
		at += int(size)
		return all[at-int(size) : at]
	}
	for at < len(all) && !damaged {
		flags := number()
		r := Row{Part: Part(flags % packedIdentified), Identified: flags&packedIdentified != 0, Whole: flags&packedWhole != 0}
		copy(r.Digest[:], text(16))
		if flags&packedWithdraws != 0 {
			copy(r.Withdraws[:], text(16))
		}
		if flags&packedFormer != 0 {
			copy(r.Former[:], text(16))
		}
		r.At, r.Day, r.OrderedAt, r.OrderedDay = Instant(number()), calendar.Date(number()), Instant(number()), calendar.Date(number())
		r.Quantity, r.Amount = number(), number()
		r.Type, r.Product, r.Member, r.Order, r.Market = Type(text(number())), text(number()), text(number()), text(number()), text(number())
		rows = append(rows, r)
	}
	if damaged {
		return nil, errors.New("an import's waiting rows are damaged")
	}
	return rows, nil
}

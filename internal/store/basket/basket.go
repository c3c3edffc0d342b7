// Package basket keeps what each order holds, by the day of the order.
//
// It is a log. A writer takes back an order's basket as it was, and adds it as it is now. Baskets
// have no identity, so one that is taken back cancels any that equals it. They name the products as
// they were sold: which of those are one product is for the catalog to say, and that can change.
package basket

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/varint"
)

// Basket is the net units of an order's products, but for gifts.
type Basket struct {
	// Buyer is the start of a digest. It only has to tell three buyers from two.
	Buyer uint32
	Lines []Line
}

// Line is net units of a product. They are below 0 where a refund names another variant than its sale.
type Line struct {
	Product int32
	Units   int64
}

// Sum leaves one line for each product, in order of key, and none that comes to nothing. It works in place.
func Sum(lines []Line) []Line {
	slices.SortFunc(lines, func(a, b Line) int { return cmp.Compare(a.Product, b.Product) })
	sums := lines[:0]
	for _, l := range lines {
		if last := len(sums) - 1; last >= 0 && sums[last].Product == l.Product {
			sums[last].Units += l.Units
		} else {
			sums = append(sums, l)
		}
	}
	return slices.DeleteFunc(sums, func(l Line) bool { return l.Units == 0 })
}

// A row holds records, one after another. Every later release must read this form:
//
//	twice the body's length, plus 1 if the basket is taken back | body
//
// A body is the buyer (4 bytes), and for each line its key less the key before, and its units.

const buyerBytes = 4

// record is a packed basket, and whether it is taken back.
type record struct {
	body      []byte
	takenBack bool
}

// appendBody packs a basket whose lines are summed.
func (b Basket) appendBody(body []byte) []byte {
	body = binary.LittleEndian.AppendUint32(body, b.Buyer)
	var before int32
	for _, l := range b.Lines {
		body = binary.AppendUvarint(body, uint64(l.Product-before))
		body = binary.AppendVarint(body, l.Units)
		before = l.Product
	}
	return body
}

// unpack reads a body into the basket, whose lines it uses again.
func (b *Basket) unpack(body []byte) error {
	b.Buyer = binary.LittleEndian.Uint32(body)
	b.Lines = b.Lines[:0]
	in := varint.NewReader(body[buyerBytes:])
	var product int32
	for in.More() {
		product += int32(in.Uint())
		if product < 0 {
			in.Fail()
		}
		b.Lines = append(b.Lines, Line{product, in.Int()})
	}
	return in.Err()
}

func (r record) appendTo(data []byte) []byte {
	head := uint64(2 * len(r.body))
	if r.takenBack {
		head++
	}
	return append(binary.AppendUvarint(data, head), r.body...)
}

// firstRecord returns the record that the data begins with, and what follows it.
func firstRecord(data []byte) (r record, rest []byte, err error) {
	head, size := binary.Uvarint(data)
	length := head / 2
	if size <= 0 || length < buyerBytes || length > uint64(len(data)-size) {
		return r, nil, varint.ErrDamaged
	}
	data = data[size:]
	return record{data[:length], head%2 == 1}, data[length:], nil
}

// net returns the records that no other cancels.
func net(data []byte) (iter.Seq[record], error) {
	takenBack := map[string]int{}
	for rest := data; len(rest) > 0; {
		r, after, err := firstRecord(rest)
		if err != nil {
			return nil, err
		}
		if r.takenBack {
			takenBack[string(r.body)]++
		}
		rest = after
	}
	return func(yield func(record) bool) {
		for rest := data; len(rest) > 0; {
			r, after, _ := firstRecord(rest) // All have been read once.
			rest = after
			switch {
			case r.takenBack:
			case takenBack[string(r.body)] > 0:
				takenBack[string(r.body)]--
			case !yield(r):
				return
			}
		}
		for body, times := range takenBack {
			for range times {
				if !yield(record{[]byte(body), true}) {
					return
				}
			}
		}
	}, nil
}

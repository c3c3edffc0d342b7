package ledger

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/varint"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// A book's reports are stored as its erased members and then its reports. A report and a line each
// begin with flags, which say what follows. Every later release must read this form: add to it by new flags.

// The flags of a packed report.
const (
	packedState = 1 << iota
	packedFile
	packedWholeOrder
)

// The flags of a packed line, above its type and its part, which have three bits each. Most lines have
// the time, the member, the market and the guest of the line before, and leave them out.
const (
	packedTime = 1 << (6 + iota)
	packedBuyer
	packedOrderedAt
	packedBareDate
	packedEventID
	packedDigest
	packedInherited
	packedCounted
	packedGuest
	packedShelf
)

func bitIf(set bool, bit uint64) uint64 {
	if set {
		return bit
	}
	return 0
}

// pack returns the stored form, which for a book with nothing in it is empty.
func (b *Book) pack() []byte {
	if len(b.Reports)+len(b.Erased) == 0 {
		return []byte{}
	}
	p := binary.AppendUvarint(nil, uint64(len(b.Erased)))
	for _, digest := range b.Erased {
		p = append(p, digest[:]...)
	}
	for _, r := range b.Reports {
		p = r.pack(p)
	}
	return p
}

func unpackBook(id string, packed []byte) (*Book, error) {
	b := &Book{ID: id}
	if len(packed) == 0 {
		return b, nil
	}
	in := varint.NewReader(packed)
	for range in.Count() {
		var digest Digest
		in.Fill(digest[:])
		b.Erased = append(b.Erased, digest)
	}
	for in.More() {
		b.Reports = append(b.Reports, unpackReport(in))
	}
	if err := in.Err(); err != nil {
		return nil, fmt.Errorf("the reports of order %q: %w", id, err)
	}
	return b, nil
}

func (r *Report) pack(p []byte) []byte {
	p = binary.AppendUvarint(p, bitIf(r.Origin == FromState, packedState)|bitIf(r.Origin == FromFile, packedFile)|bitIf(r.Whole, packedWholeOrder))
	if s := r.State; s != nil {
		p = varint.AppendText(p, s.Sender, string(s.Status), s.Member, s.Market)
		p = varint.Append(p, s.Number, int64(s.UpdatedAt), int64(s.PlacedAt), int64(s.CancelledAt), int64(s.Guest))
	}
	if r.Origin == FromFile {
		p = varint.AppendText(p, r.Source)
		p = binary.AppendUvarint(p, uint64(len(r.Filings)))
		for _, f := range r.Filings {
			p = varint.Append(p, int64(f.File), f.Import, int64(f.Index), int64(f.Age), int64(bitIf(f.Replaces, 1)))
		}
	}
	p = binary.AppendUvarint(p, uint64(len(r.Lines)))
	last := &Line{}
	for i := range r.Lines {
		p = r.Lines[i].pack(p, last)
		last = &r.Lines[i]
	}
	return p
}

func unpackReport(in *varint.Reader) *Report {
	flags := in.Uint()
	r := &Report{Origin: FromEvent, Whole: flags&packedWholeOrder != 0}
	if flags&packedState != 0 {
		r.Origin = FromState
		r.State = &State{
			Sender: in.Text(), Status: Status(in.Text()), Member: in.Text(), Market: in.Text(),
			Number: in.Int(), UpdatedAt: Instant(in.Int()), PlacedAt: Instant(in.Int()), CancelledAt: Instant(in.Int()),
			Guest: shop.Guest(in.Int()),
		}
	}
	if flags&packedFile != 0 {
		r.Origin = FromFile
		r.Source = in.Text()
		for range in.Count() {
			r.Filings = append(r.Filings, Filing{
				File: uint64(in.Int()), Import: in.Int(), Index: int32(in.Int()), Age: Instant(in.Int()), Replaces: in.Int() != 0,
			})
		}
	}
	r.Lines = make([]Line, in.Count())
	last := &Line{}
	for i := range r.Lines {
		r.Lines[i].unpack(in, last)
		last = &r.Lines[i]
	}
	return r
}

func (l *Line) pack(p []byte, last *Line) []byte {
	flags := uint64(slices.Index(Types, l.Type)) | uint64(l.Part)<<3 |
		bitIf(l.At != last.At, packedTime) |
		bitIf(l.Member != last.Member || l.Market != last.Market, packedBuyer) |
		bitIf(l.OrderedAt != 0, packedOrderedAt) |
		bitIf(l.BareDate, packedBareDate) |
		bitIf(l.Identified, packedEventID) |
		bitIf(l.Digest != Digest{}, packedDigest) |
		bitIf(l.Inherited.Import != 0, packedInherited) |
		bitIf(l.Inherited.Counted, packedCounted) |
		bitIf(l.Guest != last.Guest, packedGuest) |
		bitIf(l.Shelf != "", packedShelf)
	p = binary.AppendUvarint(p, flags)
	p = varint.AppendText(p, l.Product)
	p = varint.Append(p, l.Quantity, l.Amount)
	if flags&packedTime != 0 {
		p = varint.Append(p, int64(l.At))
	}
	if flags&packedBuyer != 0 {
		p = varint.AppendText(p, l.Member, l.Market)
	}
	if flags&packedOrderedAt != 0 {
		p = varint.Append(p, int64(l.OrderedAt))
	}
	if flags&packedDigest != 0 {
		p = append(p, l.Digest[:]...)
	}
	if flags&packedInherited != 0 {
		p = varint.Append(p, l.Inherited.Import)
	}
	if flags&packedGuest != 0 {
		p = varint.Append(p, int64(l.Guest))
	}
	if flags&packedShelf != 0 {
		p = varint.AppendText(p, l.Shelf)
	}
	return p
}

func (l *Line) unpack(in *varint.Reader, last *Line) {
	flags := in.Uint()
	if flags&7 >= uint64(len(Types)) {
		in.Fail()
		return
	}
	*l = Line{
		Type: Types[flags&7], Part: Part(flags >> 3 & 7), BareDate: flags&packedBareDate != 0, Identified: flags&packedEventID != 0,
		Product: in.Text(), Quantity: in.Int(), Amount: in.Int(),
		At: last.At, Member: last.Member, Market: last.Market, Guest: last.Guest,
	}
	if flags&packedTime != 0 {
		l.At = Instant(in.Int())
	}
	if flags&packedBuyer != 0 {
		l.Member = in.Text()
		l.Market = in.Text()
	}
	if flags&packedOrderedAt != 0 {
		l.OrderedAt = Instant(in.Int())
	}
	if flags&packedDigest != 0 {
		in.Fill(l.Digest[:])
	}
	if flags&packedInherited != 0 {
		l.Inherited.Import = in.Int()
	}
	if flags&packedGuest != 0 {
		l.Guest = shop.Guest(in.Int())
	}
	if flags&packedShelf != 0 {
		l.Shelf = in.Text()
	}
	l.Inherited.Counted = flags&packedCounted != 0
}

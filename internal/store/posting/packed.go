package posting

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/varint"
)

// A row holds postings of one day and one range of product keys, one after another:
//
//	key within the range | buyer (8 bytes) | slot, from the day's start in UTC | market | a bit for each figure that is not 0 | those figures
//
// A market is 0 for none, or its number among the row's markets, from 1. Where a number is first used, the name follows it.

// rangeSize is the number of product keys in a row. It is part of the stored form.
const rangeSize = 64

func firstSlot(day calendar.Date) int64 { return int64(day) * int64(24*time.Hour/Slot) }

func pack(postings []Posting) []byte {
	b := make([]byte, 0, 24*len(postings))
	var markets []string
	for i := range postings {
		p := &postings[i]
		b = binary.AppendUvarint(b, uint64(p.Product%rangeSize))
		b = binary.LittleEndian.AppendUint64(b, uint64(p.Buyer))
		b = varint.Append(b, int64(p.Slot)-firstSlot(p.Day))
		if at := slices.Index(markets, p.Market); at >= 0 || p.Market == "" {
			b = binary.AppendUvarint(b, uint64(at+1))
		} else {
			markets = append(markets, p.Market)
			b = binary.AppendUvarint(b, uint64(len(markets)))
			b = varint.AppendText(b, p.Market)
		}
		b = packFigures(b, &p.Figures)
	}
	return b
}

func packFigures(b []byte, figures *Figures) []byte {
	var present uint64
	for i, n := range figures {
		if n != 0 {
			present |= 1 << i
		}
	}
	b = binary.AppendUvarint(b, present)
	for _, n := range figures {
		if n != 0 {
			b = varint.Append(b, n)
		}
	}
	return b
}

// unpack visits the postings of a row. Each is valid until visit returns.
func unpack(day calendar.Date, keyRange int32, data []byte, visit func(*Posting)) error {
	r := varint.NewReader(data)
	markets := []string{""}
	p := &Posting{Day: day}
	for r.More() {
		p.Product = keyRange*rangeSize + int32(r.Uint()%rangeSize)
		var buyer [8]byte
		r.Fill(buyer[:])
		p.Buyer = int64(binary.LittleEndian.Uint64(buyer[:]))
		p.Slot = int32(r.Int() + firstSlot(day))
		market := r.Uint()
		if market > uint64(len(markets)) {
			return varint.ErrDamaged
		} else if market == uint64(len(markets)) {
			markets = append(markets, r.Text())
		}
		p.Market = markets[market]
		p.Figures = Figures{}
		for i, present := 0, r.Uint(); present != 0 && i < numFigures; i, present = i+1, present>>1 {
			if present&1 != 0 {
				p.Figures[i] = r.Int()
			}
		}
		if err := r.Err(); err != nil {
			return err
		}
		visit(p)
	}
	return nil
}

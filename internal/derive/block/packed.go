// Package block reads daily metrics in the form that ranking sums: variants rolled up into their
// parents, and each day of a few thousand products packed by column.
//
// Scanning rows is what makes a ranking slow, so a run stores each day's packed blocks, and packs
// again only what has changed.
package block

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/shelfrank/shelfrank/internal/derive/score"
)

// Size is the number of product keys in a block. It is part of the stored format.
const Size = 4096

// The columns are the first signals, the two shifts that move cancellations to their order's day,
// and then any later signals.
const (
	UnitsShift   = score.FirstSignals
	RevenueShift = score.FirstSignals + 1
	firstColumns = score.FirstSignals + 2
	numColumns   = score.NumSignals + 2
)

// Table holds figures by column, then by slot.
type Table [numColumns][]int64

// Signals returns the table's columns by signal.
func (t *Table) Signals() (signals score.Columns[int64]) {
	copy(signals[:], t[:score.FirstSignals])
	copy(signals[score.FirstSignals:], t[firstColumns:])
	return signals
}

// Reset makes it a table of so many slots, all zero.
func (t *Table) Reset(slots int) {
	for c := range t {
		if cap(t[c]) < slots {
			t[c] = make([]int64, slots)
		}
		t[c] = t[c][:slots]
		clear(t[c])
	}
}

// Packed is the slots of a table that are not all zero. No such slots make it empty.
//
//	format (1 byte) | rows (2) | a width for the gaps and each column | gaps | columns
//
// Format 1 has the first 8 columns, and each later format one more. Columns that are left out are 0.
// Gaps and columns hold a little-endian signed integer for each row, of the width that their
// largest needs: 0, 1, 2, 4 or 8 bytes. A gap is the number of empty slots before a row.
type Packed []byte

const widthsAt = 3

var errDamaged = errors.New("packed metrics are damaged; a rebuild of their dates packs them again")

// Pack returns the table's packed form.
func (t *Table) Pack() Packed { return t.packSlots(everySlot[:len(t[0])]) }

// packSlots is Pack for a table whose figures are all in the sorted slots.
func (t *Table) packSlots(among []uint16) Packed {
	// Each slot's bits are gathered in gaps, a column at a time, before its gap takes their place.
	var slotBuffer [Size]uint16
	var gapBuffer [Size]int64
	gaps := gapBuffer[:]
	var widths [1 + numColumns]int
	for c, column := range t {
		widths[1+c] = widthOf(column, among, gaps)
	}
	slots := slotBuffer[:0]
	next := uint16(0)
	for _, slot := range among {
		if gaps[slot] != 0 {
			slots = append(slots, slot)
			gaps[slot] = int64(slot - next)
			next = slot + 1
		}
	}
	if len(slots) == 0 {
		return Packed{}
	}
	widths[0] = widthOf(gaps, slots, gaps)
	size := widthsAt + len(widths)
	p := make(Packed, size, size+len(slots)*sum(widths[:])+8)
	p[0] = byte(1 + numColumns - firstColumns)
	binary.LittleEndian.PutUint16(p[1:], uint16(len(slots)))
	for c, width := range widths {
		column := gaps
		p[widthsAt+c] = byte(width)
		if c > 0 {
			column = t[c-1]
		}
		if width == 0 {
			continue
		}
		// Each value is written as 8 bytes, of which the next overwrites those beyond the width.
		data := p[len(p):cap(p)]
		for i, slot := range slots {
			binary.LittleEndian.PutUint64(data[i*width:], uint64(column[slot]))
		}
		p = p[:len(p)+len(slots)*width]
	}
	return p
}

func sum(values []int) (total int) {
	for _, v := range values {
		total += v
	}
	return total
}

// widthOf returns the bytes that a column's values in the slots need, and sets their bits in seen.
func widthOf(column []int64, slots []uint16, seen []int64) int {
	var set, magnitude int64
	for _, slot := range slots {
		v := column[slot]
		set |= v
		// A negative value needs as many bits as its complement.
		magnitude |= v ^ v>>63
		seen[slot] |= v
	}
	switch {
	case set == 0:
		return 0
	case magnitude <= math.MaxInt8:
		return 1
	case magnitude <= math.MaxInt16:
		return 2
	case magnitude <= math.MaxInt32:
		return 4
	}
	return 8
}

// check makes sure that a stored block has the length that its header promises.
func (p Packed) check() error {
	if len(p) == 0 || p[0] == 0 || p.columns() > numColumns || len(p) < p.headerSize() {
		return errDamaged
	}
	size := p.headerSize()
	for _, width := range p[widthsAt:p.headerSize()] {
		size += int(width) * p.rows()
	}
	if size != len(p) || p.rows() > Size {
		return errDamaged
	}
	return nil
}

func (p Packed) columns() int { return firstColumns + int(p[0]) - 1 }

func (p Packed) headerSize() int { return widthsAt + 1 + p.columns() }

func (p Packed) rows() int { return int(binary.LittleEndian.Uint16(p[1:])) }

// appendSlots appends the slots that have figures, in order.
func (p Packed) appendSlots(slots []uint16) []uint16 {
	if len(p) == 0 {
		return slots
	}
	gaps := p[p.headerSize():]
	slot := -1
	for i := range p.rows() {
		slot++
		switch p[widthsAt] {
		case 1:
			slot += int(gaps[i])
		case 2:
			slot += int(binary.LittleEndian.Uint16(gaps[2*i:]))
		}
		slots = append(slots, uint16(slot))
	}
	return slots
}

// Add adds the packed figures, times sign, to the table.
func (t *Table) Add(p Packed, sign int64) {
	if len(p) == 0 {
		return
	}
	rows, widths, data := p.rows(), p[widthsAt:p.headerSize()], p[p.headerSize():]
	if widths[0] == 0 {
		for c, width := range widths[1:] {
			addDense(t[c][:rows], data, width, sign)
			data = data[int(width)*rows:]
		}
		return
	}
	var buffer [Size]uint16
	slots := p.appendSlots(buffer[:0])
	data = data[int(widths[0])*rows:]
	for c, width := range widths[1:] {
		addColumn(t[c], slots, data[:int(width)*rows], width, sign)
		data = data[int(width)*rows:]
	}
}

func addColumn(column []int64, slots []uint16, data []byte, width byte, sign int64) {
	switch width {
	case 1:
		for i, b := range data[:len(slots)] {
			column[slots[i]] += sign * int64(int8(b))
		}
	case 2:
		for i, slot := range slots {
			column[slot] += sign * int64(int16(binary.LittleEndian.Uint16(data[2*i:])))
		}
	case 4:
		for i, slot := range slots {
			column[slot] += sign * int64(int32(binary.LittleEndian.Uint32(data[4*i:])))
		}
	case 8:
		for i, slot := range slots {
			column[slot] += sign * int64(binary.LittleEndian.Uint64(data[8*i:]))
		}
	}
}

// addDense is addColumn where there are no gaps. It takes the common widths a word at a time.
func addDense(column []int64, data []byte, width byte, sign int64) {
	switch width {
	case 0:
		return
	case 1:
		for i, b := range data[:len(column)] {
			column[i] += sign * int64(int8(b))
		}
		return
	case 2:
		for ; len(column) >= 4 && len(data) >= 8; column, data = column[4:], data[8:] {
			word := binary.LittleEndian.Uint64(data)
			column[0] += sign * int64(int16(word))
			column[1] += sign * int64(int16(word>>16))
			column[2] += sign * int64(int16(word>>32))
			column[3] += sign * int64(int16(word>>48))
		}
	case 4:
		for ; len(column) >= 2 && len(data) >= 8; column, data = column[2:], data[8:] {
			word := binary.LittleEndian.Uint64(data)
			column[0] += sign * int64(int32(word))
			column[1] += sign * int64(int32(word>>32))
		}
	}
	addColumn(column, everySlot[:len(column)], data, width, sign)
}

var everySlot = func() (slots [Size]uint16) {
	for i := range slots {
		slots[i] = uint16(i)
	}
	return slots
}()

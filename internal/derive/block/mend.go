package block

import "slices"

// figures are some products' figures on one day. Row i of the table is of the product keys[i], and the keys are sorted.
type figures struct {
	keys []int32
	Table
}

func (f *figures) reset(keys []int32) {
	f.keys = keys
	f.Reset(len(keys))
}

// mender replaces figures in packed days. Its work grows with their rows and not with Size, as a market's day may have three.
type mender struct {
	// table is all zero between calls.
	table Table
	slots []uint16
}

// mend returns a block's packed day without the marked products' figures, and with those of the fresh ones that are in the block.
func (m *mender) mend(block int32, stored Packed, marked []int32, fresh *figures) Packed {
	if m.table[0] == nil {
		m.table.Reset(Size)
	}
	first := block * Size
	m.table.Add(stored, 1)
	for _, key := range keysWithin(marked, first, first+Size) {
		for c := range m.table {
			m.table[c][key-first] = 0
		}
	}

	m.slots = stored.appendSlots(m.slots[:0])
	keys := keysWithin(fresh.keys, first, first+Size)
	for _, key := range keys {
		m.slots = append(m.slots, uint16(key-first))
	}
	firstRow, _ := slices.BinarySearch(fresh.keys, first)
	for c, column := range m.table {
		for i, n := range fresh.Table[c][firstRow : firstRow+len(keys)] {
			column[keys[i]-first] = n
		}
	}

	slices.Sort(m.slots)
	m.slots = slices.Compact(m.slots)
	packed := m.table.packSlots(m.slots)
	for _, column := range m.table {
		for _, slot := range m.slots {
			column[slot] = 0
		}
	}
	return packed
}

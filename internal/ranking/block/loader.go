package block

import (
	"context"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/calendar"
)

// Loader reads stored blocks, and brings their stale parts up to date from the metrics.
type Loader struct {
	q        *dbgen.Queries
	days     calendar.Range
	products int32
	stale    *Stale
	table    Table
}

// NewLoader returns a loader of the days, for a catalog of so many products.
func NewLoader(q *dbgen.Queries, days calendar.Range, products int32, stale *Stale) *Loader {
	return &Loader{q: q, days: days, products: products, stale: stale}
}

// Load returns a block, day by day. It writes nothing.
func (l *Loader) Load(ctx context.Context, block int32) (*Chunk, error) {
	keys := l.keysOf(block)
	days, _, err := l.read(ctx, block, keys, []calendar.Date{})
	return newChunk(keys, days), err
}

func (l *Loader) keysOf(block int32) []int32 {
	first := block * Size
	keys := make([]int32, min(Size, l.products-first))
	for slot := range keys {
		keys[slot] = first + int32(slot)
	}
	return keys
}

// read returns a block's days but for some that are not stale, and those that it packed again.
func (l *Loader) read(ctx context.Context, block int32, keys []int32, except []calendar.Date) (days map[calendar.Date]Packed, repacked dbgen.BlocksWriteParams, err error) {
	rows, err := l.q.BlocksRead(ctx, dbgen.BlocksReadParams{Block: block, FirstDay: l.days.First, LastDay: l.days.Last, ExceptDays: except})
	if err != nil {
		return nil, repacked, err
	}
	days = make(map[calendar.Date]Packed, len(rows))
	for _, row := range rows {
		days[row.Day] = row.Data
		if err := days[row.Day].check(); err != nil && !l.stale.whole[row.Day] {
			return nil, repacked, fmt.Errorf("%s: %w", row.Day, err)
		}
	}
	repacked, err = l.repack(ctx, keys, days)
	repacked.Block = block
	return days, repacked, err
}

// repack mends the stale days of a block in place, and returns those that came out different.
func (l *Loader) repack(ctx context.Context, keys []int32, days map[calendar.Date]Packed) (changed dbgen.BlocksWriteParams, err error) {
	first, end := keys[0], keys[len(keys)-1]+1
	var variants family
	for _, day := range l.stale.Days() {
		marked, whole := l.stale.within(day, first, end)
		if !whole && len(marked) == 0 {
			continue
		}
		if variants == nil {
			rows, err := l.q.VariantsOfRange(ctx, first, end)
			if err != nil {
				return changed, err
			}
			variants = familyOf(rows)
		}
		l.table.Reset(len(keys))
		if whole {
			err = l.readWhole(ctx, day, keys, variants)
		} else {
			l.table.Add(days[day], 1)
			err = l.readMarked(ctx, day, first, marked, variants)
		}
		if err != nil {
			return changed, err
		}
		if packed := l.table.Pack(); !slices.Equal(packed, days[day]) {
			days[day], changed.Days, changed.Data = packed, append(changed.Days, day), append(changed.Data, packed)
		}
	}
	return changed, nil
}

func (l *Loader) readWhole(ctx context.Context, day calendar.Date, keys []int32, variants family) error {
	first, end := keys[0], keys[len(keys)-1]+1
	slotOf := func(key int32) int {
		if key >= end {
			return -1
		}
		return int(key - first)
	}
	rows, err := l.q.MetricsOfRange(ctx, dbgen.MetricsOfRangeParams{Day: day, FirstKey: first, EndKey: end})
	if err != nil {
		return err
	}
	others := variants.variantsOf(keys)
	for i, interest := range rows.Interest {
		row := narrowRow{interest, rows.Sales[i]}
		if key := first + row.slot(); !row.fits() {
			others = append(others, key)
		} else if slot := slotOf(variants.countsFor(key)); slot >= 0 {
			row.addTo(&l.table, slot)
		}
	}
	return l.readKeys(ctx, day, others, variants, slotOf)
}

func (l *Loader) readMarked(ctx context.Context, day calendar.Date, first int32, marked []int32, variants family) error {
	for _, key := range marked {
		for c := range l.table {
			l.table[c][key-first] = 0
		}
	}
	return l.readKeys(ctx, day, append(variants.variantsOf(marked), marked...), variants, func(key int32) int {
		if indexIn(marked, key) < 0 {
			return -1
		}
		return int(key - first)
	})
}

func (l *Loader) readKeys(ctx context.Context, day calendar.Date, keys []int32, variants family, slotOf func(int32) int) error {
	if len(keys) == 0 {
		return nil
	}
	rows, err := l.q.MetricsOfKeys(ctx, []calendar.Date{day}, keys)
	for i := range rows {
		variants.rollUp(&l.table, &rows[i], slotOf)
	}
	return err
}

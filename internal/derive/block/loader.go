package block

import (
	"context"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Loader reads stored blocks, and brings their stale parts up to date from the metrics.
type Loader struct {
	q        *dbgen.Queries
	days     calendar.Range
	products int32
	stale    *Stale
	table    Table
	// variants are those of the block that begins at variantsFrom. Like hasMarkets, they are read when first needed.
	variants     family
	variantsFrom int32
	hasMarkets   *bool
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
	err = l.eachPatch(ctx, keys, func(p *patch) error {
		p.begin(&l.table, days[p.day])
		if err := p.read(ctx, l.q, &l.table); err != nil {
			return err
		}
		if packed := l.table.Pack(); !slices.Equal(packed, days[p.day]) {
			days[p.day], changed.Days, changed.Data = packed, append(changed.Days, p.day), append(changed.Data, packed)
		}
		return nil
	})
	return changed, err
}

// eachPatch visits what is stale in the block of the keys, a day at a time.
func (l *Loader) eachPatch(ctx context.Context, keys []int32, visit func(*patch) error) error {
	first, end := keys[0], keys[len(keys)-1]+1
	p := &patch{keys: keys}
	for _, p.day = range l.stale.Days() {
		p.marked, p.whole = l.stale.within(p.day, first, end)
		if p.whole {
			p.marked = keys
		} else if len(p.marked) == 0 {
			continue
		}
		if l.variants == nil || l.variantsFrom != first {
			rows, err := l.q.VariantsOfRange(ctx, first, end)
			if err != nil {
				return err
			}
			l.variants, l.variantsFrom = familyOf(rows), first
		}
		p.variants = l.variants
		if err := visit(p); err != nil {
			return err
		}
	}
	return nil
}

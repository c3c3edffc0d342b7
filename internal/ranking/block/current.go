package block

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/calendar"
)

// The functions here give the metrics as they are now, whatever runs have or have not packed.
// They write nothing, and q must be a snapshot.

// directLimit is the most product-days that are looked up one by one, rather than read in blocks.
const directLimit = 20_000

// Each visits all products, in chunks.
func Each(ctx context.Context, q *dbgen.Queries, days calendar.Range, visit func(*Chunk) error) error {
	return eachBlock(ctx, q, days, func(int32) bool { return true }, visit)
}

// EachOf visits chunks that hold the products of the sorted keys, and maybe others.
func EachOf(ctx context.Context, q *dbgen.Queries, days calendar.Range, keys []int32, visit func(*Chunk) error) error {
	if len(keys)*days.Days() <= directLimit {
		return Only(ctx, q, days, keys, visit)
	}
	return eachBlock(ctx, q, days, func(block int32) bool { return len(keysWithin(keys, block*Size, (block+1)*Size)) > 0 }, visit)
}

// Only visits chunks of just the products of the sorted keys, read straight from the metrics.
func Only(ctx context.Context, q *dbgen.Queries, days calendar.Range, keys []int32, visit func(*Chunk) error) error {
	var table Table
	for keys := range slices.Chunk(keys, Size) {
		pairs, err := q.VariantsOfKeys(ctx, keys)
		if err != nil {
			return err
		}
		variants := familyOf(pairs)
		rows, err := q.MetricsOfKeys(ctx, slices.Collect(days.All()), append(variants.variantsOf(keys), keys...))
		if err != nil {
			return err
		}
		packed := make(map[calendar.Date]Packed, len(rows))
		for i := range rows {
			table.Reset(len(keys))
			variants.rollUp(&table, &rows[i], func(key int32) int { return indexIn(keys, key) })
			packed[rows[i].Day] = table.Pack()
		}
		if err := visit(newChunk(keys, packed)); err != nil {
			return err
		}
	}
	return nil
}

func eachBlock(ctx context.Context, q *dbgen.Queries, days calendar.Range, wanted func(block int32) bool, visit func(*Chunk) error) error {
	products, err := q.ProductCount(ctx)
	if err != nil {
		return err
	}
	stale, err := unpacked(ctx, q, days, products)
	if err != nil {
		return err
	}
	loader := NewLoader(q, days, products, stale)
	for block := int32(0); block*Size < products; block++ {
		if !wanted(block) {
			continue
		}
		chunk, err := loader.Load(ctx, block)
		if err != nil {
			return err
		}
		if err := visit(chunk); err != nil {
			return err
		}
	}
	return nil
}

// unpacked returns what runs have planned to pack, and what has changed since they planned.
func unpacked(ctx context.Context, q *dbgen.Queries, days calendar.Range, products int32) (*Stale, error) {
	stale, err := ReadStale(ctx, q, days)
	if err != nil {
		return nil, err
	}
	changes, err := q.ChangesUnpacked(ctx, days.First, days.Last)
	if err != nil {
		return nil, err
	}
	var regrouped []int32
	for _, change := range changes {
		if change.FirstDay != nil {
			stale.Add(*change.FirstDay, change.ProductKeys)
		} else {
			regrouped = append(regrouped, change.ProductKeys...)
		}
	}
	if err := stale.Regroup(ctx, q, days, regrouped); err != nil {
		return nil, err
	}
	return stale, stale.Complete(ctx, q, products)
}

package block

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Day is one day of a chunk, or the sum of a stretch that begins on that day.
type Day struct {
	Date calendar.Date
	Data Packed
}

// Chunk is the metrics of at most Size products over some days.
type Chunk struct {
	// Keys has the product in each slot, in order.
	Keys []int32
	// Days are in order. A day with no figures may be missing.
	Days []Day
}

// Within returns the chunk's days that are in the range.
func (c *Chunk) Within(r calendar.Range) []Day {
	if r.Days() == 0 {
		return nil
	}
	return c.Days[c.find(r.First):c.find(r.Last+1)]
}

func (c *Chunk) find(date calendar.Date) int {
	i, _ := slices.BinarySearchFunc(c.Days, date, func(d Day, date calendar.Date) int { return cmp.Compare(d.Date, date) })
	return i
}

func newChunk(keys []int32, days map[calendar.Date]Packed) *Chunk {
	c := &Chunk{Keys: keys, Days: make([]Day, 0, len(days))}
	for date, data := range days {
		c.Days = append(c.Days, Day{date, data})
	}
	slices.SortFunc(c.Days, func(a, b Day) int { return cmp.Compare(a.Date, b.Date) })
	return c
}

// family maps variants to their parents.
type family map[int32]int32

func familyOf[Row ~struct{ Key, ParentKey int32 }](rows []Row) family {
	f := make(family, len(rows))
	for _, row := range rows {
		pair := struct{ Key, ParentKey int32 }(row)
		f[pair.Key] = pair.ParentKey
	}
	return f
}

// variantsOfKeys returns the variants among the products, and the products' own variants.
func variantsOfKeys(ctx context.Context, q *dbgen.Queries, keys []int32) (family, error) {
	if len(keys) == 0 {
		return family{}, nil
	}
	pairs, err := q.VariantsOfKeys(ctx, keys)
	return familyOf(pairs), err
}

// countsFor returns the product that a product's activity counts for.
func (f family) countsFor(key int32) int32 {
	if parent, isVariant := f[key]; isVariant {
		return parent
	}
	return key
}

// variantsOf returns the variants whose parent is one of the sorted keys, and that are not
// among them themselves.
func (f family) variantsOf(keys []int32) (variants []int32) {
	for variant, parent := range f {
		_, wanted := slices.BinarySearch(keys, parent)
		if _, among := slices.BinarySearch(keys, variant); wanted && !among {
			variants = append(variants, variant)
		}
	}
	return variants
}

// addMetrics adds a day's rows to the table. slotOf gives the slot that a product counts for, or a
// negative one if it is not wanted.
func (t *Table) addMetrics(row *dbgen.MetricsOfKeysRow, slotOf func(key int32) int) {
	for i, key := range row.ProductKeys {
		if slot := slotOf(key); slot >= 0 {
			for c := range firstColumns {
				t[c][slot] += row.Figures[c*len(row.ProductKeys)+i]
			}
		}
	}
}

func indexIn(sorted []int32, key int32) int {
	if i, found := slices.BinarySearch(sorted, key); found {
		return i
	}
	return -1
}

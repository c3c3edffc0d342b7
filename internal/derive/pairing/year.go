package pairing

import (
	"context"
	"fmt"
	"hash/maphash"
	"iter"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/basket"
)

// readBatch is how many days one statement reads, which bounds the memory that packed rows take.
const readBatch = 32

// Year is the baskets of some days, under one family. It never changes.
type Year struct {
	// Edition is the same for two years that were read from the same rows, and so have the same lists.
	Edition uint64

	family uint64
	days   map[calendar.Date]*Day
	// baskets counts them all, and holding, by key, those that hold each product.
	baskets int64
	holding []int32
}

// Stamps tell what is stored for some days, without reading it.
type Stamps []dbgen.BasketStampsRow

// ReadStamps returns those of the days that have baskets.
func ReadStamps(ctx context.Context, q *dbgen.Queries, days calendar.Range) (Stamps, error) {
	return q.BasketStamps(ctx, days.First, days.Last)
}

// Edition returns that of the year which would be read.
func (s Stamps) Edition(family *Family) uint64 {
	edition := family.digest
	for _, row := range s {
		edition += maphash.Comparable(seed, row)
	}
	return edition
}

// Read returns the baskets of some days. It reads only the days that none of the known years has as they
// are now, so after an order it reads today. The queries must be of one snapshot.
func Read(ctx context.Context, q *dbgen.Queries, days calendar.Range, family *Family, known ...*Year) (*Year, error) {
	stamps, err := ReadStamps(ctx, q, days)
	if err != nil {
		return nil, err
	}
	y := &Year{Edition: stamps.Edition(family), family: family.digest, days: make(map[calendar.Date]*Day, len(stamps))}
	missing := map[calendar.Date]int64{}
	for _, row := range stamps {
		at := slices.IndexFunc(known, func(other *Year) bool {
			return other.family == y.family && other.days[row.Day] != nil && other.days[row.Day].stamp == row.Stamp
		})
		if at >= 0 {
			y.days[row.Day] = known[at].days[row.Day]
		} else {
			missing[row.Day] = row.Stamp
		}
	}
	var room Day
	for batch := range slices.Chunk(slices.Sorted(maps.Keys(missing)), readBatch) {
		packed, err := basket.Read(ctx, q, batch)
		if err != nil {
			return nil, err
		}
		for _, date := range batch {
			room = Day{products: room.products[:0], ends: room.ends[:0], buyers: room.buyers[:0]}
			if err := packed[date].Each(func(b *basket.Basket) { room.add(b, family) }); err != nil {
				return nil, fmt.Errorf("the baskets of %s: %w", date, err)
			}
			y.days[date] = &Day{slices.Clone(room.products), slices.Clone(room.ends), slices.Clone(room.buyers), missing[date]}
		}
	}
	y.count()
	return y, nil
}

func (y *Year) count() {
	for _, day := range y.days {
		y.baskets += int64(len(day.ends))
		for _, key := range day.products {
			if int(key) >= len(y.holding) {
				y.holding = append(y.holding, make([]int32, int(key)+1-len(y.holding))...)
			}
			y.holding[key]++
		}
	}
}

// Baskets yields the products of each basket, which are shared. The days come in order.
func (y *Year) Baskets() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for _, date := range slices.Sorted(maps.Keys(y.days)) {
			day := y.days[date]
			for i := range day.ends {
				if !yield(day.basket(i)) {
					return
				}
			}
		}
	}
}

// Bytes is the memory that the year takes, counting the days that it shares.
func (y *Year) Bytes() int {
	const dayOverhead = 120
	size := 4 * cap(y.holding)
	for _, day := range y.days {
		size += dayOverhead + 4*(cap(day.products)+cap(day.ends)+cap(day.buyers))
	}
	return size
}

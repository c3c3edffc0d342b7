package block

import (
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Stale is, for each day, the products whose packed figures are behind the metrics.
type Stale struct {
	whole map[calendar.Date]bool
	some  map[calendar.Date][]int32
}

// NewStale returns an empty set.
func NewStale() *Stale {
	return &Stale{whole: map[calendar.Date]bool{}, some: map[calendar.Date][]int32{}}
}

// ReadStale returns what runs have planned to pack within the days.
func ReadStale(ctx context.Context, q *dbgen.Queries, days calendar.Range) (*Stale, error) {
	rows, err := q.StaleDaysRead(ctx, days.First, days.Last)
	s := NewStale()
	for _, row := range rows {
		s.Add(row.Day, row.ProductKeys)
	}
	s.sort()
	return s, err
}

// Add marks products on a day; nil marks all.
func (s *Stale) Add(day calendar.Date, keys []int32) {
	if keys == nil {
		s.whole[day] = true
		delete(s.some, day)
	} else if !s.whole[day] {
		s.some[day] = append(s.some[day], keys...)
	}
}

// Days returns the days that have anything marked, in order.
func (s *Stale) Days() []calendar.Date {
	days := slices.AppendSeq(slices.Collect(maps.Keys(s.whole)), maps.Keys(s.some))
	slices.Sort(days)
	return days
}

// Size returns how many days of products are marked, in a catalog of so many.
func (s *Stale) Size(products int32) int {
	size := len(s.whole) * int(products)
	for _, keys := range s.some {
		size += len(keys)
	}
	return size
}

// Complete also marks the parents of the marked variants, in a catalog of so many products.
// A day on which many are marked becomes wholly stale, which is cheaper to read.
func (s *Stale) Complete(ctx context.Context, q *dbgen.Queries, products int32) error {
	s.sort()
	var all []int32
	for day, keys := range s.some {
		if worthWhole(len(keys), int(products)) {
			s.Add(day, nil)
		} else {
			all = append(all, keys...)
		}
	}
	parents, err := Parents(ctx, q, SortedSet(all))
	if err != nil || len(parents) == 0 {
		return err
	}
	for day, keys := range s.some {
		for _, key := range keys {
			if parent, ok := parents[key]; ok {
				s.some[day] = append(s.some[day], parent)
			}
		}
	}
	s.sort()
	return nil
}

// Store adds the set to what runs will pack.
func (s *Stale) Store(ctx context.Context, q *dbgen.Queries) error {
	if len(s.whole) > 0 {
		if err := q.StaleDaysAddWhole(ctx, slices.Collect(maps.Keys(s.whole))); err != nil {
			return err
		}
	}
	for day, keys := range s.some {
		if err := q.StaleDayAdd(ctx, day, keys); err != nil {
			return err
		}
	}
	return nil
}

// within returns the marked keys of a day that are from first to before end, unless all are.
func (s *Stale) within(day calendar.Date, first, end int32) (keys []int32, whole bool) {
	keys = keysWithin(s.some[day], first, end)
	return keys, s.whole[day] || worthWhole(len(keys), int(end-first))
}

func (s *Stale) touches(days calendar.Range) bool {
	for day := range days.All() {
		if s.whole[day] || len(s.some[day]) > 0 {
			return true
		}
	}
	return false
}

func (s *Stale) sort() {
	for day, keys := range s.some {
		s.some[day] = SortedSet(keys)
	}
}

// worthWhole reports whether scanning all of a range beats looking up the marked part of it. A lookup costs as much as scanning about ten rows.
func worthWhole(marked, of int) bool { return marked > of/10 }

// Parents returns the parent of each of the products that is a variant.
func Parents(ctx context.Context, q *dbgen.Queries, keys []int32) (map[int32]int32, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	rows, err := q.ParentsOf(ctx, keys)
	parents := make(map[int32]int32, len(rows))
	for _, row := range rows {
		parents[row.Key] = row.ParentKey
	}
	return parents, err
}

// SortedSet sorts keys in place, and drops repeats.
func SortedSet(keys []int32) []int32 {
	slices.Sort(keys)
	return slices.Compact(keys)
}

func keysWithin(sorted []int32, first, end int32) []int32 {
	from, _ := slices.BinarySearch(sorted, first)
	to, _ := slices.BinarySearch(sorted, end)
	return sorted[from:to]
}

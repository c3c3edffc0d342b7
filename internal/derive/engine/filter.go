package engine

import (
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/block"
)

// Filter says which products take part in a list. The zero value admits all. Its methods take over
// the slices that they are given.
type Filter struct {
	// only is nil for no restriction. All three are sorted.
	only, without, hidden []int32
	// With an end above 0, only the keys from first to before end are admitted.
	first, end int32
}

// Only returns a filter that admits just these products.
func Only(keys []int32) Filter {
	if keys == nil {
		keys = []int32{}
	}
	return Filter{only: block.SortedSet(keys)}
}

// Between returns a filter that admits the keys from first to before end, which is above 0.
func Between(first, end int32) Filter { return Filter{first: first, end: end} }

// Without leaves more products out.
func (f Filter) Without(keys []int32) Filter {
	f.without = block.SortedSet(append(keys, f.without...))
	return f
}

// Hiding marks the products as hidden. They keep their places but do not count toward a list's length, so a stored list
// is still right when one of them is shown again.
func (f Filter) Hiding(keys []int32) Filter {
	f.hidden = block.SortedSet(keys)
	return f
}

func (f Filter) admits(key int32) bool {
	return (f.end == 0 || f.first <= key && key < f.end) && (f.only == nil || has(f.only, key)) && !has(f.without, key)
}

func (f Filter) hides(key int32) bool { return has(f.hidden, key) }

func has(sorted []int32, key int32) bool {
	_, found := slices.BinarySearch(sorted, key)
	return found
}

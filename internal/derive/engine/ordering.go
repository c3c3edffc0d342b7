package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/score"
)

// Ordering holds every entry of a list, at any depth, and looks them up by product. A shop's category lists, brand lists
// and shelves are all cut from one, which costs one pass over the days. The zero value is empty.
type Ordering struct {
	// entries are encoded as in a stored list, which takes a quarter of the memory. offsets[key] is where a product's
	// entry begins, plus 1, or 0 if it is not listed.
	entries []byte
	offsets []uint32
	count   int

	sorting sync.Once
	sorted  []Place
}

// Place is a product in an order.
type Place struct {
	Score float64
	Key   int32
}

// Ordering returns the whole of a pipeline's one list.
func (p Pipeline) Ordering(ctx context.Context, q *dbgen.Queries) (*Ordering, error) {
	var parts [][]byte
	var part []byte
	o := &Ordering{}
	size := 0
	err := p.Each(ctx, q, func(_ int, entries []Entry) error {
		part = part[:0]
		o.offsets = append(o.offsets, make([]uint32, int(entries[len(entries)-1].Key)+1-len(o.offsets))...)
		for i := range entries {
			e := &entries[i]
			o.offsets[e.Key] = uint32(size + len(part) + 1)
			part = e.appendTo(part)
		}
		parts = append(parts, slices.Clone(part))
		size = size + len(part)
		o.count = o.count + len(entries)
		return nil
	})
	o.entries = slices.Concat(parts...)
	return o, err
}

// Bytes is the most memory that the order takes.
func (o *Ordering) Bytes() int { return len(o.entries) + 4*cap(o.offsets) + 16*o.count }

func (o *Ordering) at(key int32) (r reader, listed bool) {
	if int(key) >= len(o.offsets) || o.offsets[key] == 0 {
		return r, false
	}
	return reader{data: o.entries[o.offsets[key]-1:]}, true
}

// Of returns a product's entry, and whether it has one.
func (o *Ordering) Of(key int32) (e Entry, listed bool) {
	r, listed := o.at(key)
	if listed {
		r.entry(&e, score.NumSignals)
	}
	return e, listed
}

// All returns every product, best first and with ties in no order. The slice is shared.
func (o *Ordering) All() []Place {
	o.sorting.Do(func() {
		o.sorted = make([]Place, 0, o.count)
		for key := range o.offsets {
			o.sorted = o.appendPlace(o.sorted, int32(key))
		}
		sortPlaces(o.sorted)
	})
	return o.sorted
}

// Among is All for just these products, each once.
func (o *Ordering) Among(keys []int32) []Place {
	places := make([]Place, 0, min(len(keys), o.count))
	for _, key := range block.SortedSet(slices.Clone(keys)) {
		places = o.appendPlace(places, key)
	}
	sortPlaces(places)
	return places
}

func (o *Ordering) appendPlace(places []Place, key int32) []Place {
	r, listed := o.at(key)
	if !listed {
		return places
	}
	var e Entry
	r.start(&e)
	return append(places, Place{e.Score, key})
}

func sortPlaces(places []Place) {
	slices.SortFunc(places, func(a, b Place) int { return cmp.Compare(b.Score, a.Score) })
}

// Head returns the entries of the first so many places, and of those that tie with the last, for a Sorter to cut.
func (o *Ordering) Head(places []Place, want int) *Head {
	places = WithTies(places, want)
	head := &Head{Entries: make([]Entry, len(places))}
	for i, place := range places {
		head.Entries[i], _ = o.Of(place.Key)
	}
	return head
}

// WithTies returns the first n places, and all that tie with the last of them.
func WithTies(places []Place, n int) []Place {
	for n < len(places) && places[n].Score == places[n-1].Score {
		n++
	}
	return places[:min(n, len(places))]
}

package pairing

import (
	"hash/maphash"
	"slices"
)

// Family says which product each variant is listed as. It never changes.
type Family struct {
	// listedAs is by key, up to the last variant's.
	listedAs []int32
	// digest is the same for two versions of a catalog that group their products alike.
	digest uint64
}

// seed keys the digests, which never leave the process.
var seed = maphash.MakeSeed()

// NewFamily returns the family of some variants, and of the parent of each.
func NewFamily(variants, parents []int32) *Family {
	if len(variants) == 0 {
		return &Family{}
	}
	f := &Family{listedAs: make([]int32, slices.Max(variants)+1)}
	for key := range f.listedAs {
		f.listedAs[key] = int32(key)
	}
	for i, key := range variants {
		f.listedAs[key] = parents[i]
		f.digest += maphash.Comparable(seed, [2]int32{key, parents[i]})
	}
	return f
}

// ListedAs returns the key of a product's parent, or else its own.
func (f *Family) ListedAs(key int32) int32 {
	if int(key) < len(f.listedAs) {
		return f.listedAs[key]
	}
	return key
}

// Bytes is the memory that the family takes.
func (f *Family) Bytes() int { return 4 * len(f.listedAs) }

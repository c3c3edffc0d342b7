package memo

import (
	"time"

	"github.com/maypok86/otter/v2"
)

// store is otter's cache with its type hidden. Go compiles a generic type's methods again in every
// package that can reach it, and otter has hundreds for each type of key and value: that more than
// doubles the time that the project takes to build.
type store interface {
	GetIfPresent(key any) (any, bool)
	Set(key, value any) (any, bool)
	Invalidate(key any) (any, bool)
	InvalidateAll()
}

//go:noinline
func newStore(ttl time.Duration, capacity uint64, weigh func(key, value any) uint32) store {
	return otter.Must(&otter.Options[any, any]{ExpiryCalculator: otter.ExpiryWriting[any, any](ttl), MaximumWeight: capacity, Weigher: weigh})
}

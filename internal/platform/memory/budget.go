// Package memory bounds what a process holds for its clients: the work whose size an input decides,
// and the bodies that strangers are still sending.
package memory

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// MB is the unit of the setting and of messages.
const MB = 1_000_000

// Overdrawn is the error of work that needs more than a whole budget.
type Overdrawn struct{ Need, Total int64 }

func (e Overdrawn) Error() string {
	return fmt.Sprintf("it would take %d MB of memory, over the limit of %d MB", (e.Need+MB-1)/MB, e.Total/MB)
}

// Budget shares bytes between pieces of work. It serves in order of arrival, so small pieces
// cannot starve a large one.
type Budget struct {
	total int64
	free  *semaphore.Weighted
	// door admits one piece of work at a time to its reservation. Two that each held a part, and
	// waited for the rest, could wait for ever.
	door *semaphore.Weighted
}

// NewBudget returns a budget of so many bytes.
func NewBudget(bytes int64) *Budget {
	return &Budget{total: bytes, free: semaphore.NewWeighted(bytes), door: semaphore.NewWeighted(1)}
}

// Total returns the size of the budget.
func (b *Budget) Total() int64 { return b.total }

// Reserve waits until so many bytes are free, and holds them until release is called. It fails at
// once with [Overdrawn] if they never can be.
func (b *Budget) Reserve(ctx context.Context, bytes int64) (release func(), err error) {
	return b.ReserveInTwoSteps(ctx, bytes, func() (int64, error) { return 0, nil })
}

// ReserveInTwoSteps is Reserve for work that must load something to learn what else it needs, as a
// picture's file tells its number of pixels. It calls load once the first bytes are held.
func (b *Budget) ReserveInTwoSteps(ctx context.Context, first int64, load func() (more int64, err error)) (release func(), err error) {
	if first > b.total {
		return nil, Overdrawn{first, b.total}
	}
	if err := b.door.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer b.door.Release(1)
	if err := b.free.Acquire(ctx, first); err != nil {
		return nil, err
	}
	more, err := load()
	if err == nil && first+more > b.total {
		err = Overdrawn{first + more, b.total}
	}
	if err == nil {
		err = b.free.Acquire(ctx, more)
	}
	if err != nil {
		b.free.Release(first)
		return nil, err
	}
	return func() { b.release(first + more) }, nil
}

func (b *Budget) release(bytes int64) {
	if bytes > b.total/2 {
		// Left to its own pace, the collector would let the next piece in beside this one's remains.
		runtime.GC()
	}
	b.free.Release(bytes)
}

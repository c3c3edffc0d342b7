package watermark

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// Budget bounds the pixels that are being decoded at once. It serves in order of arrival, so
// small images cannot starve a large one.
type Budget struct {
	total  int64
	pixels *semaphore.Weighted
}

// NewBudget returns a budget of so many pixels.
func NewBudget(pixels int64) *Budget {
	return &Budget{total: pixels, pixels: semaphore.NewWeighted(pixels)}
}

// Spend runs work once the source's pixels are free. One larger than the whole budget runs alone.
func (b *Budget) Spend(ctx context.Context, source *Source, work func() error) error {
	pixels := min(source.Pixels(), b.total)
	if err := b.pixels.Acquire(ctx, pixels); err != nil {
		return err
	}
	defer b.pixels.Release(pixels)
	if 2*pixels > b.total {
		// Left to its own pace, the collector would let the next image in beside this one's remains.
		defer runtime.GC()
	}
	return work()
}

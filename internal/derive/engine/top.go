package engine

import (
	"context"
	"math"
	"slices"
)

// top is a head in the making: in no order, and with all the entries that tie for last.
type top struct {
	*Head
	want int
	// best is a min-heap of the highest visible scores, want of them once it is full.
	best []float64
	// cutAt is the length past which ties are settled.
	cutAt int
}

func newTop(head *Head, want int) top { return top{Head: head, want: want, cutAt: 2 * want} }

// trim settles ties once they have piled up, as they do where most products have the same score.
func (t *top) trim(ctx context.Context, sorter *Sorter) error {
	if len(t.Entries) <= t.cutAt {
		return nil
	}
	err := sorter.Cut(ctx, []*Head{t.Head}, func(int) int { return t.want })
	t.Entries, t.cutAt = slices.Clone(t.Entries), len(t.Entries)+t.want
	return err
}

// offer raises the floor over the whole chunk first, so that only the few products that stay above
// it become entries. It collects their slots in the empty slice, and returns that for reuse.
func (t *top) offer(scores *Scores, filter Filter, slots []int) []int {
	floor := t.floor()
	for slot := range scores.Keys {
		value, listed := scores.At(slot)
		if !listed {
			continue
		}
		if value < floor {
			t.Truncated = true
			continue
		}
		key := scores.Keys[slot]
		if !filter.admits(key) {
			continue
		}
		if slots = append(slots, slot); !filter.hides(key) {
			t.push(value)
			floor = t.floor()
		}
	}
	count := len(t.Entries) + len(slots)
	t.Entries = slices.DeleteFunc(t.Entries, func(e Entry) bool { return e.Score < floor })
	slots = slices.DeleteFunc(slots, func(slot int) bool { value, _ := scores.At(slot); return value < floor })
	t.Entries = slices.Grow(t.Entries, len(slots))
	for _, slot := range slots {
		t.Entries = append(t.Entries, scores.entry(slot, filter))
	}
	t.Truncated = t.Truncated || len(t.Entries) < count
	return slots
}

// floor returns the score below which nothing can be in the head.
func (t *top) floor() float64 {
	if len(t.best) < t.want {
		return math.Inf(-1)
	}
	return t.best[0]
}

// push is written out because container/heap would box every score.
func (t *top) push(value float64) {
	if len(t.best) < t.want {
		// A sorted slice is a heap.
		if t.best = append(t.best, value); len(t.best) == t.want {
			slices.Sort(t.best)
		}
		return
	}
	at := 0
	for child := 1; child < len(t.best); child = 2*at + 1 {
		if child+1 < len(t.best) && t.best[child+1] < t.best[child] {
			child++
		}
		if t.best[child] >= value {
			break
		}
		t.best[at], at = t.best[child], child
	}
	t.best[at] = value
}

package engine

import (
	"context"
	"math"
	"slices"
)

// top collects the best entries of a list while chunks are scanned. They are unsorted, and include all that tie for the
// last place.
type top struct {
	*Head
	want int
	// best is a min-heap of the highest visible scores, want of them once it is full.
	best []float64
	// cutAt is the number of entries above which trim sorts and cuts them.
	cutAt int
}

func newTop(head *Head, want int) top { return top{Head: head, want: want, cutAt: 2 * want} }

// trim sorts the entries and cuts them to the wanted length once there are more than cutAt. That happens where many
// products tie for the last place, as when thousands have each sold one unit.
func (t *top) trim(ctx context.Context, sorter *Sorter) error {
	if len(t.Entries) <= t.cutAt {
		return nil
	}
	err := sorter.Cut(ctx, []*Head{t.Head}, func(int) int { return t.want })
	t.Entries = slices.Clone(t.Entries)
	t.cutAt = len(t.Entries) + t.want
	return err
}

// offer adds a chunk's scores. It first finds the lowest score that can still be in the top, and then builds entries
// only for the products that reach it. slots is an empty scratch slice, which it returns for reuse.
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
		slots = append(slots, slot)
		if !filter.hides(key) {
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
		t.best = append(t.best, value)
		if len(t.best) == t.want {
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
		t.best[at] = t.best[child]
		at = child
	}
	t.best[at] = value
}

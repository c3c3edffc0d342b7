package engine

import (
	"context"
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/ranking/block"
)

// Standing is how a product takes part in a ranking.
type Standing int

// A hidden product keeps its place but is not counted; an excluded one has none.
const (
	Visible Standing = iota
	Hidden
	Excluded
)

// Ranker keeps the head of each target's ranking over the chunks that it is given.
type Ranker struct {
	scanner  *Scanner
	sorter   *Sorter
	standing func(key int32) Standing
	tops     []top
	slots    []int
}

// top is a head in the making: in no order, and with all the entries that tie for last.
type top struct {
	Head
	want int
	// best is a min-heap of the highest visible scores, want of them once it is full.
	best []float64
	// cutAt is the length past which ties are settled.
	cutAt int
}

// NewRanker returns a ranker that keeps, for each target, the number of visible entries that want
// gives for its formula's depth.
func NewRanker(q *dbgen.Queries, targets []Target, want func(depth int) int, standing func(key int32) Standing) *Ranker {
	r := &Ranker{scanner: NewScanner(q, targets...), sorter: NewSorter(q), standing: standing, tops: make([]top, len(targets))}
	for i, t := range targets {
		n := want(t.Formula.Depth)
		r.tops[i] = top{Head: Head{Terms: t.Formula.Terms, Divisor: t.Formula.Divisor}, want: n, cutAt: 2 * n}
	}
	return r
}

// Add ranks a chunk.
func (r *Ranker) Add(ctx context.Context, chunk *block.Chunk) error {
	return r.scanner.Scan(ctx, chunk, func(target int, scores *Scores) error {
		t := &r.tops[target]
		r.offer(t, scores)
		if len(t.Entries) <= t.cutAt {
			return nil
		}
		err := r.sorter.Cut(ctx, []*Head{&t.Head}, func(int) int { return t.want })
		t.Entries, t.cutAt = slices.Clone(t.Entries), len(t.Entries)+t.want
		return err
	})
}

// Heads returns a head for each target, which a Sorter has yet to put in order and cut.
func (r *Ranker) Heads() []*Head {
	heads := make([]*Head, len(r.tops))
	for i := range r.tops {
		heads[i] = &r.tops[i].Head
	}
	return heads
}

// offer raises the top's floor over the whole chunk first, so that only the few products that
// stay above it become entries.
func (r *Ranker) offer(t *top, scores *Scores) {
	floor := t.floor()
	r.slots = r.slots[:0]
	for slot := range scores.Keys {
		value, listed := scores.At(slot)
		if !listed {
			continue
		}
		if value < floor {
			t.Truncated = true
			continue
		}
		standing := r.standing(scores.Keys[slot])
		if standing == Visible {
			t.push(value)
			floor = t.floor()
		}
		if standing != Excluded {
			r.slots = append(r.slots, slot)
		}
	}
	count := len(t.Entries) + len(r.slots)
	t.Entries = slices.DeleteFunc(t.Entries, func(e Entry) bool { return e.Score < floor })
	r.slots = slices.DeleteFunc(r.slots, func(slot int) bool { value, _ := scores.At(slot); return value < floor })
	t.Entries = slices.Grow(t.Entries, len(r.slots))
	for _, slot := range r.slots {
		e := scores.Entry(slot)
		e.Hidden = r.standing(e.Key) == Hidden
		t.Entries = append(t.Entries, e)
	}
	t.Truncated = t.Truncated || len(t.Entries) < count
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

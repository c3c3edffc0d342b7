package engine

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Tally holds one signal's sum for each product, in a window and in the baseline before it, each floored at 0. A
// trend's score needs the totals of all products, so unlike a formula it cannot be scored a chunk at a time.
type Tally struct {
	// Keys are sorted. Seen[i] is the sum of Keys[i] in the window, and Usual[i] its sum in the baseline.
	Keys        []int32
	Seen, Usual []int64
	All         score.Shares
}

// Count says which signal to tally, over which days.
type Count struct {
	Signal score.Signal
	// Either range may be empty.
	Window, Baseline calendar.Range
	// Seen holds each product's sum, by key, for a window of hours, which the daily metrics cannot give.
	Seen map[int32]int64
}

// byOrderDay counts a cancellation on the day of its order, so that today's refund of last month's order does not lower
// today's trend.
var byOrderDay = &score.Formula{CancellationDay: score.Ordered}

// Tally reads the days, and counts.
func (c Count) Tally(ctx context.Context, q *dbgen.Queries, days Scan) (*Tally, error) {
	reads := c.Window
	if reads.Days() == 0 {
		reads = c.Baseline
	} else if c.Baseline.Days() > 0 {
		reads = reads.Cover(c.Baseline)
	}
	t := &Tally{}
	var window, baseline sums
	return t, days(ctx, q, reads, Filter{}, func(chunk *block.Chunk) error {
		of := func(s *sums, days calendar.Range) []int64 {
			s.reset(chunk)
			s.moveTo(days)
			return s.signals(byOrderDay)[c.Signal.Index()]
		}
		seen, usual := of(&window, c.Window), of(&baseline, c.Baseline)
		for slot, key := range chunk.Keys {
			t.add(key, max(seen[slot]+c.Seen[key], 0), max(usual[slot], 0))
		}
		return ctx.Err()
	})
}

func (t *Tally) add(key int32, seen, usual int64) {
	if seen > 0 || usual > 0 {
		t.Keys = append(t.Keys, key)
		t.Seen = append(t.Seen, seen)
		t.Usual = append(t.Usual, usual)
		t.All.Seen += float64(seen)
		t.All.Usual += float64(usual)
	}
}

// Of returns a product's figures.
func (t *Tally) Of(key int32) (seen, usual int64) {
	if i, found := slices.BinarySearch(t.Keys, key); found {
		return t.Seen[i], t.Usual[i]
	}
	return 0, 0
}

// Sum returns the figures of those of the products that the filter admits. It cannot overflow in
// practice: that would take 92,000 products or days at the metrics' bound.
func (t *Tally) Sum(keys []int32, filter Filter) (seen, usual int64) {
	for _, key := range keys {
		if filter.admits(key) {
			s, u := t.Of(key)
			seen, usual = seen+s, usual+u
		}
	}
	return seen, usual
}

// Trending returns the pipeline of the products that trend, of those that the filter admits.
func (t *Tally) Trending(filter Filter) Pipeline {
	products := func(_ context.Context, _ *dbgen.Queries, _ calendar.Range, _ Filter, visit func(*block.Chunk) error) error {
		for keys := range slices.Chunk(t.Keys, block.Size) {
			if err := visit(&block.Chunk{Keys: keys}); err != nil {
				return err
			}
		}
		return nil
	}
	return Pipeline{Days: products, Filter: filter, Score: &trendScorer{tally: t}}
}

// trendScorer scores the one list of a tally's own products. Its entries have no signals.
type trendScorer struct {
	tally *Tally
	bases []float64
}

var noSignal [block.Size]int64

func (*trendScorer) Reads() calendar.Range { return calendar.NoDays }

func (*trendScorer) Heads() []*Head { return []*Head{{}} }

func (s *trendScorer) Scan(_ context.Context, _ *dbgen.Queries, chunk *block.Chunk, sink Sink) error {
	first, _ := slices.BinarySearch(s.tally.Keys, chunk.Keys[0])
	s.bases = resized(s.bases, len(chunk.Keys))
	clear(s.bases)
	for slot := range chunk.Keys {
		if trend, listed := s.tally.All.Trend(s.tally.Seen[first+slot], s.tally.Usual[first+slot]); listed {
			s.bases[slot] = trend.Score
		}
	}
	scores := &Scores{Keys: chunk.Keys, bases: s.bases}
	for c := range scores.signals {
		scores.signals[c] = noSignal[:]
	}
	return sink.Take(0, scores)
}

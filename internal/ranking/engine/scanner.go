// Package engine scores chunks of products and keeps the best. Runs, on-demand lists and today's
// board all go through it, so they cannot disagree.
package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/ranking/block"
	"github.com/shelfrank/shelfrank/internal/ranking/score"
	"github.com/shelfrank/shelfrank/internal/ranking/span"
)

// Scores is one target's result for one chunk. It is only good during the call that it is given to.
type Scores struct {
	Keys []int32

	// bases include the carry-over.
	bases   []float64
	carried []bool
	// boosts is nil if the formula has none, and weighed if days do not decay.
	boosts  []float64
	signals score.Columns[int64]
	weighed *score.Columns[float64]
}

// At returns the score of the product in a slot, and whether it is listed.
func (s *Scores) At(slot int) (float64, bool) {
	base := s.bases[slot]
	if s.boosts == nil {
		return base, score.Listed(base)
	}
	return s.boosts[slot] + base, score.Listed(base)
}

// Entry returns all that a list says of the product in a slot.
func (s *Scores) Entry(slot int) Entry {
	e := Entry{Key: s.Keys[slot], Carried: s.carried != nil && s.carried[slot]}
	e.Score, _ = s.At(slot)
	if s.boosts != nil {
		e.Boost = s.boosts[slot]
	}
	for c := range e.Signals {
		e.Signals[c] = s.signals[c][slot]
	}
	if s.weighed != nil {
		e.Weighed = new([score.NumSignals]float64)
		for c := range e.Weighed {
			e.Weighed[c] = s.weighed[c][slot]
		}
	}
	return e
}

// Scanner scores chunks for a set of targets.
type Scanner struct {
	targets []Target
	// order puts windows next to those that share most days with them.
	order  []int
	boosts *boosts

	window, side     sums
	bases, dayBefore []float64
	carried          []bool
	weighed          score.Columns[float64]
}

// NewScanner returns a scanner that reads categories through q.
func NewScanner(q *dbgen.Queries, targets ...Target) *Scanner {
	s := &Scanner{targets: targets, order: make([]int, len(targets)), boosts: newBoosts(q, targets)}
	for i := range s.order {
		s.order[i] = i
	}
	slices.SortStableFunc(s.order, func(a, b int) int {
		wa, wb := targets[a].Window, targets[b].Window
		return cmp.Or(cmp.Compare(wa.Days(), wb.Days()), cmp.Compare(wa.Span, wb.Span), cmp.Compare(wa.Last, wb.Last))
	})
	return s
}

// Scan visits the scores of each target, by its index, that has any activity in the chunk.
func (s *Scanner) Scan(ctx context.Context, chunk *block.Chunk, visit func(target int, scores *Scores) error) error {
	if len(chunk.Days) == 0 {
		return nil
	}
	if err := s.boosts.load(ctx, chunk.Keys); err != nil {
		return err
	}
	s.window.reset(chunk)
	s.side.reset(chunk)
	n := len(chunk.Keys)
	s.bases, s.dayBefore, s.carried = resized(s.bases, n), resized(s.dayBefore, n), resized(s.carried, n)
	for _, i := range s.order {
		if len(chunk.Within(s.targets[i].Window.Reads())) == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		scores := s.score(chunk, s.targets[i])
		if err := visit(i, &scores); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scanner) score(chunk *block.Chunk, t Target) Scores {
	f := t.Formula
	s.window.moveTo(t.Window.Range)
	scores := Scores{Keys: chunk.Keys, bases: s.bases, boosts: s.boosts.of(f), signals: s.window.signals(f)}
	if t.decays() {
		s.side.decayed(&s.weighed, f, t.Window.Range)
		scores.weighed = &s.weighed
		score.Bases(s.bases, f.Terms, f.Divisor, &s.weighed)
		return scores
	}
	score.Bases(s.bases, f.Terms, f.Divisor, &scores.signals)
	if t.Window.Span == span.Day {
		s.side.moveTo(calendar.Range{First: t.Window.First - 1, Last: t.Window.First - 1})
		before := s.side.signals(f)
		score.Bases(s.dayBefore, f.Terms, f.Divisor, &before)
		for i, base := range s.bases {
			s.bases[i], s.carried[i] = f.Carry(base, s.dayBefore[i])
		}
		scores.carried = s.carried
	}
	return scores
}

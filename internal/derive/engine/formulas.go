package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// formulaScorer scores a list for each target.
type formulaScorer struct {
	targets []Target
	// order lists the targets so that overlapping windows are scored one after another, and the running sums need only
	// a day or two added and subtracted in between.
	order  []int
	boosts *boosts

	window, side     sums
	bases, dayBefore []float64
	carried          []bool
	weighed          score.Columns[float64]
}

// ByFormula returns the scorer of one or more targets, each a list. One pipeline at a time may use it.
func ByFormula(targets ...Target) Scorer {
	s := &formulaScorer{targets: targets, order: make([]int, len(targets)), boosts: newBoosts(targets)}
	for i := range s.order {
		s.order[i] = i
	}
	slices.SortStableFunc(s.order, func(a, b int) int {
		wa, wb := targets[a].Window, targets[b].Window
		return cmp.Or(cmp.Compare(wa.Days(), wb.Days()), cmp.Compare(wa.Span, wb.Span), cmp.Compare(wa.Last, wb.Last))
	})
	return s
}

func (s *formulaScorer) Reads() calendar.Range {
	days := s.targets[0].Window.Reads()
	for _, t := range s.targets {
		days = days.Cover(t.Window.Reads())
		if t.Reported != nil {
			days = days.Cover(*t.Reported)
		}
	}
	return days
}

func (s *formulaScorer) Heads() []*Head {
	heads := make([]*Head, len(s.targets))
	for i, t := range s.targets {
		heads[i] = &Head{Terms: t.Formula.Terms, Divisor: t.Formula.Divisor}
	}
	return heads
}

func (s *formulaScorer) Scan(ctx context.Context, q *dbgen.Queries, chunk *block.Chunk, visit func(list int, scores *Scores) error) error {
	if len(chunk.Days) == 0 {
		return nil
	}
	if err := s.boosts.load(ctx, q, chunk.Keys); err != nil {
		return err
	}
	s.window.reset(chunk)
	s.side.reset(chunk)
	n := len(chunk.Keys)
	s.bases = resized(s.bases, n)
	s.dayBefore = resized(s.dayBefore, n)
	s.carried = resized(s.carried, n)
	for _, i := range s.order {
		if len(chunk.Within(s.targets[i].Window.Reads())) == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		scores := s.score(chunk, s.targets[i])
		if outcome := s.targets[i].Reported; outcome != nil {
			s.side.moveTo(*outcome)
			scores.signals = s.side.table.Signals()
		}
		if err := visit(i, &scores); err != nil {
			return err
		}
	}
	return nil
}

func (s *formulaScorer) score(chunk *block.Chunk, t Target) Scores {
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

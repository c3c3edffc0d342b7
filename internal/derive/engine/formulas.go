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
	contenders       contenders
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

func (s *formulaScorer) Scan(ctx context.Context, q *dbgen.Queries, chunk *block.Chunk, sink Sink) error {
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
		scores := s.score(chunk, s.targets[i], sink.Floor(i))
		if err := sink.Take(i, &scores); err != nil {
			return err
		}
	}
	return nil
}

// input is what some products are scored from.
type input struct {
	keys    []int32
	boosts  []float64
	signals score.Columns[int64]
	// before holds the sums of the day before, if the window carries that over.
	before  score.Columns[int64]
	carries bool
}

func (s *formulaScorer) score(chunk *block.Chunk, t Target, floor float64) Scores {
	f := t.Formula
	s.window.moveTo(t.Window.Range)
	in := input{keys: chunk.Keys, boosts: s.boosts.of(f), signals: s.window.signals(f), carries: t.Window.Span == span.Day}
	if in.carries {
		s.side.moveTo(calendar.Range{First: t.Window.First - 1, Last: t.Window.First - 1})
		in.before = s.side.signals(f)
	}
	// Decayed and reported figures are those of the whole chunk, slot by slot.
	if floor > 0 && !t.decays() && t.Reported == nil {
		in = s.contenders.narrow(f, in, floor)
	}

	n := len(in.keys)
	scores := Scores{Keys: in.keys, bases: s.bases[:n], boosts: in.boosts, signals: in.signals}
	if t.decays() {
		s.side.decayed(&s.weighed, f, t.Window.Range)
		scores.weighed = &s.weighed
		score.Bases(scores.bases, f.Terms, f.Divisor, &s.weighed)
	} else {
		score.Bases(scores.bases, f.Terms, f.Divisor, &in.signals)
	}
	if in.carries {
		score.Bases(s.dayBefore[:n], f.Terms, f.Divisor, &in.before)
		for i, base := range scores.bases {
			s.bases[i], s.carried[i] = f.Carry(base, s.dayBefore[i])
		}
		scores.carried = s.carried
	}
	if t.Reported != nil {
		s.side.moveTo(*t.Reported)
		scores.signals = s.side.table.Signals()
	}
	return scores
}

package engine

import (
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// Target is a list to compute.
type Target struct {
	Formula *score.Formula
	Window  span.Window
	// Reported, if set, is the range of days whose signals the entries report, with cancellations on their own day. The
	// scores still come from Window. A backtest so ranks by one week, and sees what those products sold in the next.
	Reported *calendar.Range
}

func (t Target) decays() bool { return t.Window.Span.Decays() && t.Formula.DailyDecay != 1 }

// Stretches returns the ranges of two or more days in which no target's window begins, ends or decays, so that their
// sum is all that is needed. For a rolling week and month that end on the 30th, they are the 1st to the 23rd and the
// 24th to the 30th.
func Stretches(targets []Target) (stretches []calendar.Range) {
	var starts []calendar.Date
	for _, t := range targets {
		starts = append(starts, t.Window.Reads().First, t.Window.First, t.Window.Last+1)
		if t.decays() {
			starts = slices.AppendSeq(starts, t.Window.All())
		}
	}
	slices.Sort(starts)
	for i := 1; i < len(starts); i++ {
		if starts[i]-starts[i-1] > 1 {
			stretches = append(stretches, calendar.Range{First: starts[i-1], Last: starts[i] - 1})
		}
	}
	return stretches
}

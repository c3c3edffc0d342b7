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
	// Outcome, if set, gives the entries the signals of these days in place of the window's, with
	// cancellations on their own day. Scores stay the window's.
	Outcome *calendar.Range
}

func (t Target) decays() bool { return t.Window.Span.Decays() && t.Formula.DailyDecay != 1 }

// Stretches returns the runs of several days of which the targets need only the sum, since no
// window begins, ends or decays within one.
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

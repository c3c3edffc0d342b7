package engine

import (
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/score"
)

// contenders are the products of a chunk that may reach a list's floor. Only they are scored.
type contenders struct {
	slots           []int
	keys            []int32
	boosts          []float64
	signals, before score.Columns[int64]
}

// narrow returns the input with only the products that may have a score of floor or more, which is above 0.
// The result is good until the next call.
func (c *contenders) narrow(f *score.Formula, in input, floor float64) input {
	c.slots = c.slots[:0]
	all := !c.addOver(f.BarFor(floor, &in.signals), &in.signals)
	if in.carries && f.CarryOver > 0 {
		all = all || !c.addOver(f.BarFor(floor/f.CarryOver, &in.before), &in.before)
	}
	if all {
		return in
	}
	for slot, boost := range in.boosts {
		if boost > 0 {
			c.slots = append(c.slots, slot)
		}
	}
	slices.Sort(c.slots)
	c.slots = slices.Compact(c.slots)

	in.keys = gather(&c.keys, in.keys, c.slots)
	if in.boosts != nil {
		in.boosts = gather(&c.boosts, in.boosts, c.slots)
	}
	for signal := range in.signals {
		in.signals[signal] = gather(&c.signals[signal], in.signals[signal], c.slots)
		if in.carries {
			in.before[signal] = gather(&c.before[signal], in.before[signal], c.slots)
		}
	}
	return in
}

// addOver adds the slots that reach a bar. It reports false if the bar holds none back.
func (c *contenders) addOver(bar score.Bar, sums *score.Columns[int64]) bool {
	if bar.Least == 0 {
		return false
	}
	for slot, sum := range sums[bar.Signal] {
		if sum >= bar.Least {
			c.slots = append(c.slots, slot)
		}
	}
	return true
}

func gather[T any](into *[]T, from []T, slots []int) []T {
	*into = resized(*into, len(slots))
	for i, slot := range slots {
		(*into)[i] = from[slot]
	}
	return *into
}

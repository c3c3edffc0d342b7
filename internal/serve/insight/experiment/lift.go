package experiment

import "math"

// MinMembers is how many members must have ordered on each side before an interval is given.
const MinMembers = 30

// z is the normal quantile of a two-sided 95% interval.
const z = 1.959964

// Verdict says what a lift's interval shows.
type Verdict string

// It is too early to tell while there is no interval, or one that holds 0.
const (
	TooEarly Verdict = "TOO_EARLY"
	Better   Verdict = "BETTER"
	Worse    Verdict = "WORSE"
)

// Lift is how much more of something an arm has than the baseline, for each percent of members:
// 0.1 is a tenth more.
type Lift struct {
	Estimate float64
	// Low and High bound its 95% interval. They are nil while the data cannot bound it.
	Low, High *float64
}

// Verdict returns what the interval shows.
func (l *Lift) Verdict() Verdict {
	switch {
	case l.Low != nil && *l.Low > 0:
		return Better
	case l.High != nil && *l.High < 0:
		return Worse
	}
	return TooEarly
}

// sample is one figure of the members of a group. Those who did not order are zeros, and add
// nothing to either sum, so their number need not be known.
type sample struct {
	percent, members int64
	sum, squares     float64
}

// spread is the squared relative standard error of the sum.
func (s sample) spread() float64 { return s.squares / (s.sum * s.sum) }

// liftOf returns nil if the baseline has nothing to compare with.
//
// The interval spans two others. The usual one, for the logarithm of the ratio, takes each side's
// spread from that side alone, and is too narrow when a small arm has not yet met a large spender.
// The other has each ratio that a randomization test would not reject. It pools both sides'
// spending, but assumes that the effect scales it, and is too narrow when fewer members buy.
func liftOf(arm, baseline sample) *Lift {
	if baseline.sum <= 0 {
		return nil
	}
	odds := float64(arm.percent) / float64(baseline.percent)
	ratio := arm.sum / baseline.sum / odds
	lift := &Lift{Estimate: ratio - 1}
	if min(arm.members, baseline.members) < MinMembers || arm.sum <= 0 {
		return lift
	}
	// The test accepts x times the ratio where a·x² − 2x + c ≤ 0, which has no upper end unless a > 0.
	a, c := 1-z*z*baseline.spread()/odds, 1-z*z*arm.spread()*odds
	if a <= 0 {
		return lift
	}
	root := math.Sqrt(1 - a*c)
	factor := math.Exp(z * math.Sqrt(arm.spread()+baseline.spread()))
	lift.Low = new(ratio*max(0, min(1/factor, (1-root)/a)) - 1)
	lift.High = new(ratio*max(factor, (1+root)/a) - 1)
	return lift
}

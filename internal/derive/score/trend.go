package score

import "math"

const (
	// BaselineDays is how many days before a window say what is usual.
	BaselineDays = 28

	// A trend is listed only with a count of at least 3 and a score of at least 2. Anything less could well be chance.
	leastSeen  = 3
	leastTrend = 2
)

// Trend compares what a product or a group had in a window with its usual share.
type Trend struct {
	Seen     int64
	Expected float64
	Score    float64
}

// Shares holds a signal's totals over all products, in a window and in its baseline.
type Shares struct{ Seen, Usual float64 }

// Trend scores a product or a group by its sums in the window and in the baseline, and reports whether it is listed.
// One that had 1% of the baseline is expected to have 10 of a window's 1,000. If it has 30, it scores (30 − 10) / √11 ≈
// 6. With an empty baseline nothing is listed.
func (all Shares) Trend(seen, usual int64) (t Trend, listed bool) {
	if all.Usual == 0 {
		return Trend{Seen: seen}, false
	}
	t = Trend{Seen: seen, Expected: float64(float64(usual)*all.Seen) / all.Usual}
	t.Score = (float64(seen) - t.Expected) / math.Sqrt(t.Expected+1)
	return t, seen >= leastSeen && t.Score >= leastTrend
}

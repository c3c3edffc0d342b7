package score

import "math"

const (
	// BaselineDays is how many days before a window say what is usual.
	BaselineDays = 28

	// With fewer seen, or a lower score, chance is as good an explanation as a trend.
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

// Trend returns the trend of something that had so much in the window and in the baseline, and
// whether it is listed. With no baseline nothing is.
func (all Shares) Trend(seen, usual int64) (t Trend, listed bool) {
	if all.Usual == 0 {
		return Trend{Seen: seen}, false
	}
	t = Trend{Seen: seen, Expected: float64(float64(usual)*all.Seen) / all.Usual}
	t.Score = (float64(seen) - t.Expected) / math.Sqrt(t.Expected+1)
	return t, seen >= leastSeen && t.Score >= leastTrend
}

package score

import (
	"math"
	"sort"
)

// Bar is what a product needs in one signal for its base to reach some figure. Comparing one number with it is far
// quicker than scoring, and once the first products have filled a list, nearly all others stay under it.
type Bar struct {
	Signal int
	// Least is 0 if any product may reach the figure.
	Least int64
}

// BarFor returns the bar for a base, among products with these sums. It takes the signal that can add the most, and supposes
// that a product has the highest sums of all in the others. Under "buyers + 0.01 × log(revenue)", where no revenue is
// above 9,999, a base of 7.5 needs 8 buyers.
func (f *Formula) BarFor(base float64, sums *Columns[int64]) Bar {
	var peaks [NumSignals]int64
	for _, t := range f.Terms {
		if signal := t.Signal.Index(); t.Weight > 0 && peaks[signal] == 0 {
			peaks[signal] = peak(sums[signal])
		}
	}
	var bar Bar
	var most, total float64
	for signal, x := range peaks {
		adds := f.adds(signal, x)
		total += adds
		if adds > most {
			most = adds
			bar.Signal = signal
		}
	}
	// The margin is far wider than the rounding of a sum in another order.
	needed := base - (total - most) - 1e-9*(math.Abs(base)+total)
	bar.Least = int64(sort.Search(int(peaks[bar.Signal])+1, func(x int) bool { return f.adds(bar.Signal, int64(x)) >= needed }))
	return bar
}

// adds returns the most that a sum of one signal adds to a base. A term with a negative weight can only take away.
func (f *Formula) adds(signal int, sum int64) (base float64) {
	for _, t := range f.Terms {
		if t.Weight > 0 && t.Signal.Index() == signal {
			base += t.Weight * t.Curve.of(float64(sum))
		}
	}
	return base / f.Divisor
}

// peak returns the highest of the sums, or 0. Four at a time is three times as quick as slices.Max.
func peak(sums []int64) int64 {
	var a, b, c, d int64
	for ; len(sums) >= 4; sums = sums[4:] {
		a = max(a, sums[0])
		b = max(b, sums[1])
		c = max(c, sums[2])
		d = max(d, sums[3])
	}
	for _, x := range sums {
		a = max(a, x)
	}
	return max(a, b, c, d)
}

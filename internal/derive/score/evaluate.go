package score

import "math"

// Products of floats are wrapped in float64(), which forbids the compiler to fuse them with an
// addition. Scores, and so ties, are then the same on every processor.

// Columns holds each signal's sum over a window for many products. The sums are floats only
// where days decay.
type Columns[T int64 | float64] [NumSignals][]T

// Bases sets each product's base: the weighted sum of its signals, over the divisor.
func Bases[T int64 | float64](bases []float64, terms []Term, divisor float64, sums *Columns[T]) {
	clear(bases)
	for _, t := range terms {
		column := sums[t.Signal.Index()][:len(bases)]
		weight := t.Weight
		if t.Curve == Linear {
			for i, x := range column {
				bases[i] += float64(weight * float64(max(x, 0)))
			}
			continue
		}
		small := smallLn
		if t.Curve == Log10 {
			small = smallLog10
		}
		for i, x := range column {
			x = max(x, 0)
			if x < smallSums && T(int(x)) == x {
				bases[i] += float64(weight * small[int(x)])
			} else {
				bases[i] += float64(weight * t.Curve.of(float64(x)))
			}
		}
	}
	if divisor != 1 {
		for i := range bases {
			bases[i] /= divisor
		}
	}
}

// Carry returns a daily base with its carry-over, and whether the day before decided it.
func (f *Formula) Carry(base, dayBefore float64) (float64, bool) {
	if carried := float64(f.CarryOver * dayBefore); carried > base {
		return carried, true
	}
	return base, false
}

// Decay returns the factor for the signals of a day that is so many days before the window's end.
func (f *Formula) Decay(daysBefore int) float64 { return math.Pow(f.DailyDecay, float64(daysBefore)) }

// Listed reports whether a product with the base, carry-over included, is on the list.
func Listed(base float64) bool { return base > 0 }

// CanList reports whether any figures at all would put a product on the formula's lists. For one signal the terms add
// up to a·x + b·log(1+x). It tries that at the smallest and the largest possible x.
func (f *Formula) CanList() bool {
	least := 1.0
	if f.DailyDecay < 1 {
		least = 1e-9
	}
	for signal := range Signals {
		var sums Columns[float64]
		for c := range sums {
			sums[c] = make([]float64, 2)
		}
		sums[signal] = []float64{least, math.MaxInt64}
		var bases [2]float64
		Bases(bases[:], f.Terms, f.Divisor, &sums)
		if Listed(bases[0]) || Listed(bases[1]) {
			return true
		}
	}
	return false
}

func (c Curve) of(x float64) float64 {
	switch c {
	case Log10:
		return math.Log10(1 + x)
	case Ln:
		return math.Log(1 + x)
	default:
		return x
	}
}

// Most sums are small whole numbers, whose logarithms are looked up.
const smallSums = 8192

var smallLog10, smallLn = tabulate(Log10), tabulate(Ln)

func tabulate(c Curve) *[smallSums]float64 {
	var table [smallSums]float64
	for x := range table {
		table[x] = c.of(float64(x))
	}
	return &table
}

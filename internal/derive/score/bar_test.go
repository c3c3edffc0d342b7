package score

import (
	"math/rand/v2"
	"testing"
)

func TestNoProductUnderTheBarReachesItsBase(t *testing.T) {
	passedOver := 0
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := &Formula{Divisor: []float64{1, 7, 0.001}[random.IntN(3)]}
		for range 1 + random.IntN(4) {
			f.Terms = append(f.Terms, Term{
				Signal: Signals[random.IntN(NumSignals)].Signal, Curve: []Curve{Linear, Log10, Ln}[random.IntN(3)], Weight: float64(random.IntN(13)-3) / 10,
			})
		}
		bases := make([]float64, 1+random.IntN(40))
		var sums Columns[int64]
		for signal := range sums {
			for range bases {
				sums[signal] = append(sums[signal], random.Int64N(1<<random.IntN(50)+1)-2)
			}
		}
		Bases(bases, f.Terms, f.Divisor, &sums)
		// A product that ties with the last of a list must get through too.
		wanted := bases[random.IntN(len(bases))]
		bar := f.BarFor(wanted, &sums)
		for i, base := range bases {
			if max(sums[bar.Signal][i], 0) >= bar.Least {
				continue
			}
			passedOver++
			if base >= wanted {
				t.Fatalf("seed %d: a base of %v reaches %v, from under %+v", seed, base, wanted, bar)
			}
		}
	}
	if passedOver < 10_000 {
		t.Fatalf("the bars passed over only %d products", passedOver)
	}
}

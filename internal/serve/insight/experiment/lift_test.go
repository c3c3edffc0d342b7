package experiment

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// spendings are long-tailed. Of the last, not even the variance is finite.
var spendings = map[string]func(*rand.Rand) float64{
	"log-normal 1":   func(r *rand.Rand) float64 { return math.Exp(r.NormFloat64()) },
	"log-normal 1.5": func(r *rand.Rand) float64 { return math.Exp(1.5 * r.NormFloat64()) },
	"Pareto 1.5":     func(r *rand.Rand) float64 { return math.Exp(r.ExpFloat64() / 1.5) },
}

// effect is what an arm does to its members: it multiplies their chance of buying, and what they spend.
type effect struct{ buying, spending float64 }

// simulate runs an experiment in which about so many members would buy if the arm had no effect.
func simulate(r *rand.Rand, buyers int, percent int64, e effect, spend func(*rand.Rand) float64) *Lift {
	group := func(percent int64, e effect) sample {
		s := sample{percent: percent}
		// Few of a shop's members buy in one experiment, so their number is a Poisson one.
		for at := r.ExpFloat64(); at < float64(buyers)*float64(percent)/100*e.buying; at += r.ExpFloat64() {
			amount := e.spending * spend(r)
			s.members, s.sum, s.squares = s.members+1, s.sum+amount, s.squares+amount*amount
		}
		return s
	}
	return liftOf(group(percent, e), group(100-percent, effect{1, 1}))
}

func TestTheIntervalCoversTheTrueLift(t *testing.T) {
	const runs = 1000
	for name, spend := range spendings {
		for _, percent := range []int64{50, 10} {
			for _, e := range []effect{{1, 1}, {1.2, 1}, {0.8, 1}, {1, 1.2}} {
				t.Run(fmt.Sprint(name, " ", percent, "% ", e), func(t *testing.T) {
					t.Parallel()
					r, truth := rand.New(rand.NewPCG(1, 2)), e.buying*e.spending-1
					var given, covering float64
					for range runs {
						if lift := simulate(r, 800, percent, e, spend); lift.Low != nil {
							given++
							if *lift.Low <= truth && truth <= *lift.High {
								covering++
							}
						}
					}
					t.Logf("%.0f of %d runs gave an interval, and %.1f%% of those covered", given, runs, 100*covering/given)
					// Giving no interval, or one that always covers, is no way to pass.
					if given < 0.7*runs || covering < 0.93*given || covering > 0.995*given {
						t.Fail()
					}
				})
			}
		}
	}
}

func TestARealEffectIsFound(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for e, want := range map[effect]Verdict{{1.3, 1}: Better, {1, 0.7}: Worse} {
		for range 20 {
			if lift := simulate(r, 10_000, 50, e, spendings["log-normal 1"]); lift.Verdict() != want {
				t.Errorf("%v gave %s, from %.2f to %.2f", e, lift.Verdict(), *lift.Low, *lift.High)
			}
		}
	}
}

func TestTooLittleGivesNoInterval(t *testing.T) {
	even := func(percent, members int64) sample {
		return sample{percent, members, float64(members), float64(members)}
	}
	for name, c := range map[string][2]sample{
		"a small arm":                 {even(50, MinMembers-1), even(50, 1000)},
		"a small baseline":            {even(50, 1000), even(50, MinMembers-1)},
		"an arm that was refunded":    {{50, 100, -5, 100}, even(50, 100)},
		"a baseline of one big buyer": {even(50, 100), {50, 100, 1e6, 1e12}},
	} {
		if lift := liftOf(c[0], c[1]); lift.Low != nil || lift.High != nil || lift.Verdict() != TooEarly {
			t.Errorf("%s gave an interval from %v to %v", name, *lift.Low, *lift.High)
		}
	}
	if lift := liftOf(even(50, 100), even(50, 0)); lift != nil {
		t.Errorf("an empty baseline gave %+v", lift)
	}
}

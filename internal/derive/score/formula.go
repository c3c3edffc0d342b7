// Package score defines formulas, and is the one place that evaluates them. It is pure.
package score

import (
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// Curve is applied to a signal before it is weighed.
type Curve string

// The curves: x, log10(1+x) and ln(1+x).
const (
	Linear Curve = "LINEAR"
	Log10  Curve = "LOG10"
	Ln     Curve = "LN"
)

// Curves lists them in the order in which they are stored.
var Curves = [...]Curve{Linear, Log10, Ln}

// CancellationDay says on which day a cancellation counts.
type CancellationDay string

// A cancellation counts on its own day, or on that of its order.
const (
	Cancelled CancellationDay = "CANCELLED"
	Ordered   CancellationDay = "ORDERED"
)

// Term is weight × curve(signal).
type Term struct {
	Signal Signal  `json:"signal"`
	Weight float64 `json:"weight"`
	Curve  Curve   `json:"curve"`
}

// Boost is added to the score of the products of a category.
type Boost struct {
	CategoryID string  `json:"categoryId"`
	Boost      float64 `json:"boost"`
}

// Formula turns a product's signals into a score. Its JSON form is stored.
type Formula struct {
	Terms           []Term          `json:"terms"`
	Divisor         float64         `json:"divisor"`
	DailyDecay      float64         `json:"dailyDecay"`
	CarryOver       float64         `json:"carryOver"`
	CancellationDay CancellationDay `json:"cancellationDay"`
	Boosts          []Boost         `json:"boosts,omitempty"`
	Depth           int             `json:"depth"`
}

// The limits of a formula.
const (
	MaxTerms  = 20
	MaxBoosts = 5000
	MaxDepth  = 1000
)

// New returns a formula of the terms, with the default for everything else.
func New(terms ...Term) Formula {
	return Formula{Terms: terms, Divisor: 1, DailyDecay: 1, CarryOver: 0.1, CancellationDay: Cancelled, Depth: 100}
}

// Clean trims the formula's category IDs, and returns a fault if it is malformed or if any
// signals at all could give it a score that is not finite.
func (f *Formula) Clean() error {
	switch {
	case len(f.Terms) == 0:
		return fault.New(fault.Invalid, "terms", "a formula needs at least one term")
	case len(f.Terms) > MaxTerms:
		return fault.New(fault.LimitExceeded, "terms", "a formula has at most %d terms", MaxTerms)
	case len(f.Boosts) > MaxBoosts:
		return fault.New(fault.LimitExceeded, "boosts", "a formula has at most %d boosts", MaxBoosts)
	case !(f.Divisor > 0) || math.IsInf(f.Divisor, 0):
		return fault.New(fault.Invalid, "divisor", "divisor must be above 0")
	case !(f.DailyDecay >= 0 && f.DailyDecay <= 1):
		return fault.New(fault.Invalid, "dailyDecay", "dailyDecay must be from 0 to 1")
	case !(f.CarryOver >= 0 && f.CarryOver <= 1):
		return fault.New(fault.Invalid, "carryOver", "carryOver must be from 0 to 1")
	case f.CancellationDay != Cancelled && f.CancellationDay != Ordered:
		return fault.New(fault.Invalid, "cancellationDay", "cancellationDay must be CANCELLED or ORDERED")
	case f.Depth < 1:
		return fault.New(fault.Invalid, "depth", "depth must be from 1 to %d", MaxDepth)
	case f.Depth > MaxDepth:
		return fault.New(fault.LimitExceeded, "depth", "depth must be from 1 to %d", MaxDepth)
	}
	var sum float64
	for _, t := range f.Terms {
		if t.Signal.Index() < 0 || !slices.Contains(Curves[:], t.Curve) {
			return fault.New(fault.Invalid, "terms", "%.40q with %.40q is not a signal with a curve", t.Signal, t.Curve)
		}
		sum += math.Abs(t.Weight) * t.Curve.of(math.MaxInt64)
	}
	// Twice the largest base, since an explanation subtracts one base from another.
	bound := 2 * (sum / f.Divisor)
	if !finite(bound) {
		return fault.New(fault.Invalid, "terms", "these weights and this divisor could give a score that is not a finite number")
	}
	return f.cleanBoosts(bound)
}

func (f *Formula) cleanBoosts(bound float64) (err error) {
	seen := make(map[string]bool, len(f.Boosts))
	for i := range f.Boosts {
		b := &f.Boosts[i]
		b.CategoryID, err = field.ID("boosts.categoryId", b.CategoryID)
		if err != nil {
			return err
		}
		if seen[b.CategoryID] {
			return fault.New(fault.Invalid, "boosts", "category %q has two boosts", b.CategoryID)
		}
		if !finite(bound + math.Abs(b.Boost)) {
			return fault.New(fault.Invalid, "boosts", "the boost of category %q could give a score that is not a finite number", b.CategoryID)
		}
		seen[b.CategoryID] = true
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

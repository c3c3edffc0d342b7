package ranking_test

import (
	"slices"
	"testing"

	"github.com/shelfrank/shelfrank/internal/serve/insight/check"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// checkAdvice wants every charge named, no goods, and the formula by buyers suggested.
func (r *retail) checkAdvice(t *testing.T) {
	checks, err := r.env.Checks.List(t.Context(), r.Shop.Shop, false)
	Must(t, err)
	var charges, formulas []string
	for _, c := range checks {
		switch c.Kind {
		case check.NotAProduct:
			charges = append(charges, c.ProductID)
		case check.BetterFormula:
			formulas = append(formulas, *c.Formula)
			t.Log(c.Message)
		}
	}
	slices.Sort(charges)
	// The two numbers are "Next Day Carriage" and "PACKING CHARGE", and B is "Adjust bad debt".
	Equal(t, charges, []string{"23444", "23574", "AMAZONFEE", "B", "BANK CHARGES", "C2", "DOT", "M", "POST", "m"})
	Equal(t, formulas, []string{"bestsellers"})
}

package formula

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Bestsellers is the preset to recommend, and the default formula of a shop that was created without choosing one.
const Bestsellers = "bestsellers"

// Preset is a ready-made formula.
type Preset struct {
	Name, Description string
	score.Formula
}

// Presets returns the ready-made formulas, all of which a new shop has.
func Presets() []*Preset {
	revenue := score.New(
		score.Term{Signal: score.Views, Weight: 0.1, Curve: score.Log10},
		score.Term{Signal: score.Likes, Weight: 0.2, Curve: score.Log10},
		score.Term{Signal: score.Revenue, Weight: 0.7, Curve: score.Log10},
	)
	revenue.Divisor = 7
	bestsellers := score.New(
		score.Term{Signal: score.Buyers, Weight: 1, Curve: score.Linear},
		score.Term{Signal: score.Revenue, Weight: 0.01, Curve: score.Log10},
	)
	bestsellers.CancellationDay = score.Ordered
	bestsellers.CarryOver = 0.5
	return []*Preset{
		{"revenue", "What brought in the most money, with a little weight on views and likes. One large order can top it.", revenue},
		{"popularity", "What was looked at and liked the most, with some weight on units sold.", score.New(
			score.Term{Signal: score.Views, Weight: 0.1, Curve: score.Linear},
			score.Term{Signal: score.Likes, Weight: 0.2, Curve: score.Linear},
			score.Term{Signal: score.Units, Weight: 0.7, Curve: score.Ln},
		)},
		{"units", "What sold the most units, less returns. Cheap goods and bulk orders lead.", score.New(score.Term{Signal: score.Units, Weight: 1, Curve: score.Linear})},
		{Bestsellers, "What the most people bought and kept, with revenue to break ties. The best choice for a home page.", bestsellers},
	}
}

// PresetNamed returns a preset, or a NotFound fault for the argument.
func PresetNamed(argument, name string) (*Preset, error) {
	presets := Presets()
	if i := slices.IndexFunc(presets, func(p *Preset) bool { return p.Name == strings.TrimSpace(name) }); i >= 0 {
		return presets[i], nil
	}
	var names []string
	for _, p := range presets {
		names = append(names, p.Name)
	}
	return nil, fault.New(fault.NotFound, argument, "there is no preset %.80q; choose one of %s", name, strings.Join(names, ", "))
}

// Furnish gives a new shop the presets, and its default among them.
func Furnish(ctx context.Context, tx postgres.Tx, spec shop.Spec) error {
	chosen, err := PresetNamed("defaultFormula", cmp.Or(spec.DefaultFormula, Bestsellers))
	if err != nil {
		return err
	}
	for _, p := range Presets() {
		if err := store(ctx, tx, &Formula{Name: p.Name, IsDefault: p.Name == chosen.Name, Formula: p.Formula}); err != nil {
			return err
		}
	}
	return nil
}

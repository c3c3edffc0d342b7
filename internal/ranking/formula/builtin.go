package formula

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/ranking/score"
)

// Builtin returns the formulas that a new shop has.
func Builtin() []*Formula {
	revenue := score.New(
		score.Term{Signal: score.Views, Weight: 0.1, Curve: score.Log10},
		score.Term{Signal: score.Likes, Weight: 0.2, Curve: score.Log10},
		score.Term{Signal: score.Revenue, Weight: 0.7, Curve: score.Log10},
	)
	revenue.Divisor = 7
	return []*Formula{
		{Name: "revenue", IsDefault: true, Formula: revenue},
		{Name: "popularity", Formula: score.New(
			score.Term{Signal: score.Views, Weight: 0.1, Curve: score.Linear},
			score.Term{Signal: score.Likes, Weight: 0.2, Curve: score.Linear},
			score.Term{Signal: score.Units, Weight: 0.7, Curve: score.Ln},
		)},
		{Name: "units", Formula: score.New(score.Term{Signal: score.Units, Weight: 1, Curve: score.Linear})},
	}
}

// Furnish gives a new shop the built-in formulas.
func Furnish(ctx context.Context, tx postgres.Tx) error {
	for _, f := range Builtin() {
		if err := store(ctx, tx, f); err != nil {
			return err
		}
	}
	return nil
}

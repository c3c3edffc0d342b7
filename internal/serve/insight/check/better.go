package check

import (
	"context"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/serve/insight"
)

const (
	backtestWeeks = 13
	// leastGain is how much more of the buyers a formula must hold to be worth a change. The
	// tolerance lets exactly five points count, whatever the subtraction rounds to.
	leastGain = 0.05 - 1e-9
)

// betterFormula names the formula that would have done best, if it is clearly better than the default.
func (in *inspection) betterFormula(ctx context.Context) ([]Check, error) {
	sold, err := insight.DaysWithSales(ctx, in.DB.Shop(in.shop.ID), in.active.Last)
	if err != nil {
		return nil, err
	}
	weeks := min(backtestWeeks, (sold.Last-sold.First)/7)
	if weeks < 1 {
		return nil, nil
	}
	candidates := in.candidates()
	formulas := make([]*score.Formula, len(candidates))
	for i, f := range candidates {
		formulas[i] = &f.Formula
	}
	plan := insight.Plan{Period: span.Weekly, Dates: calendar.Range{First: sold.Last - 7*weeks, Last: sold.Last}, Size: top}
	results, err := in.Backtests.Backtest(ctx, in.shop, plan, formulas...)
	// If nobody bought, no formula has a figure.
	if err != nil || results[0].BuyersHeld == nil {
		return nil, err
	}
	held := func(i int) float64 { return *results[i].BuyersHeld }
	var current, best int
	for i, f := range candidates {
		if f.IsDefault {
			current = i
		}
		if held(i) > held(best) {
			best = i
		}
	}
	if held(best)-held(current) < leastGain {
		return nil, nil
	}
	name, period := candidates[best].Name, fmt.Sprint(int(weeks), " weeks")
	if weeks == 1 {
		period = "week"
	}
	return []Check{{
		ID: string(BetterFormula) + ":" + name, Kind: BetterFormula, Formula: &name,
		Message: fmt.Sprintf("Over the last %s, a weekly top %d by %s would have held %.0f%% of the next week's buyers that the best possible one had, against %.0f%% by %s. Make it the default.",
			period, top, name, 100*held(best), 100*held(current), candidates[current].Name),
	}}, nil
}

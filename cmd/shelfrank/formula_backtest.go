package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/serve/insight"
)

type formulaBacktestCmd struct {
	shopFlag
	Names  []string       `arg:"" optional:"" name:"name" sep:"none" help:"Formulas or presets; all of them unless given."`
	Period string         `enum:"daily,weekly,monthly" default:"weekly" help:"One of daily, weekly and monthly."`
	From   *calendar.Date `placeholder:"DATE" help:"The date of the first list; up to a year before the end unless given."`
	To     *calendar.Date `placeholder:"DATE" help:"The end of the last period; the last day with an order unless given."`
	Size   int            `default:"20" placeholder:"N" help:"How many products of each list count; 20 unless set."`
}

func (c *formulaBacktestCmd) Run(ctx context.Context, p *process) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	set, err := a.Formulas.Set(ctx, sh)
	if err != nil {
		return err
	}
	names, formulas, err := c.formulas(set)
	if err != nil {
		return err
	}
	active, err := insight.DaysWithSales(ctx, a.DB.Shop(sh.ID), sh.Day(a.Now()))
	if err != nil {
		return err
	}
	plan := insight.Plan{Period: span.Period(strings.ToUpper(c.Period)), Size: c.Size}
	length := map[span.Period]calendar.Date{span.Daily: 1, span.Weekly: 7, span.Monthly: 30}[plan.Period]
	plan.Dates.Last = *cmp.Or(c.To, &active.Last)
	// Unless it is given, the first list is the oldest that has a whole window of orders.
	steps := max(0, min(plan.Dates.Last-active.First+1-length, 364)/length)
	plan.Dates.First = *cmp.Or(c.From, new(plan.Dates.Last-steps*length))
	results, err := a.Insight.Backtest(ctx, sh, plan, formulas...)
	if err != nil {
		return err
	}
	if results[0].Steps == 0 {
		notice("There is nothing to judge: a backtest needs a list, and a whole period after it.")
		return nil
	}
	notice("%s, the first %d of the %s lists from %s to %s. Held is the share of the next period's buyers or revenue, against the best "+
		"list in hindsight. It measures foresight, not what showing a list causes.", sh.Slug, c.Size, c.Period, plan.Dates.First, plan.Dates.Last)
	rows := [][]string{{"STEPS", "BUYERS HELD", "REVENUE HELD", "TURNOVER", "FORMULA"}}
	for i, r := range results {
		rows = append(rows, []string{strconv.Itoa(r.Steps), percent(r.BuyersHeld), percent(r.RevenueHeld), percent(r.Turnover), names[i]})
	}
	return printTable(rows)
}

// formulas finds each name among the shop's formulas, or else among the presets.
func (c *formulaBacktestCmd) formulas(set *formula.Set) (names []string, formulas []*score.Formula, err error) {
	names = c.Names
	if len(names) == 0 {
		for _, f := range set.All {
			names = append(names, f.Name)
		}
		for _, preset := range lacking(set) {
			names = append(names, preset.Name)
		}
	}
	for _, name := range names {
		if f, err := set.Named("name", name); err == nil {
			formulas = append(formulas, &f.Formula)
		} else if preset, _ := formula.PresetNamed("name", name); preset != nil {
			formulas = append(formulas, &preset.Formula)
		} else {
			return nil, nil, err
		}
	}
	return names, formulas, nil
}

func percent(share *float64) string {
	if share == nil {
		return "no data"
	}
	return fmt.Sprintf("%.1f%%", 100**share)
}

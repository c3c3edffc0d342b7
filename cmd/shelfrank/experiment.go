package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/shelfrank/shelfrank/internal/serve/insight/experiment"
)

type experimentCmd struct {
	List experimentListCmd `cmd:"" default:"withargs" help:"Print each experiment's results, newest first. The word list may be left out."`
}

type experimentListCmd struct{ shopFlag }

func (c *experimentListCmd) Run(ctx context.Context, p *process) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	experiments, err := a.Experiments.List(ctx, sh)
	if err != nil {
		return err
	}
	if len(experiments) == 0 {
		notice("Shop %s has run no experiment. Start one on the console's Formulas page.", sh.Slug)
		return nil
	}
	rows := [][]string{{"ID", "STARTED", "ENDED", "FORMULA", "SHARE", "MEMBERS", "ORDERS", "REVENUE", "REVENUE LIFT (95% INTERVAL)", "VERDICT"}}
	for _, e := range experiments {
		ended := "running"
		if e.EndedAt != nil {
			ended = e.EndedAt.In(sh.Zone).Format(time.DateOnly)
		}
		for _, g := range e.Groups {
			rows = append(rows, []string{
				strconv.FormatInt(e.ID, 10), e.StartedAt.In(sh.Zone).Format(time.DateOnly), ended, g.Formula, fmt.Sprint(g.Percent, "%"),
				grouped(g.Members), grouped(g.Orders), sh.Currency.Format(g.Revenue), liftText(g.RevenueLift), verdictText(g),
			})
		}
	}
	return printTable(rows)
}

func liftText(lift *experiment.Lift) string {
	switch {
	case lift == nil:
		return "-"
	case lift.Low == nil:
		return fmt.Sprintf("%+.1f%%", 100*lift.Estimate)
	}
	return fmt.Sprintf("%+.1f%% (%+.1f%% to %+.1f%%)", 100*lift.Estimate, *lift.Low*100, *lift.High*100)
}

func verdictText(g *experiment.Group) string {
	switch {
	case g.IsBaseline:
		return "baseline"
	case g.RevenueLift == nil || g.RevenueLift.Verdict() == experiment.TooEarly:
		return "too early to tell"
	case g.RevenueLift.Verdict() == experiment.Better:
		return "better"
	}
	return "worse"
}

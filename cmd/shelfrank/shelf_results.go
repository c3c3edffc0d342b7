package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
	"github.com/shelfrank/shelfrank/internal/shop"
)

type shelfResultsCmd struct {
	shelfHandle
	From *calendar.Date `placeholder:"DATE" help:"The first day; unless set, the one that makes 30 days."`
	To   *calendar.Date `placeholder:"DATE" help:"The last day; today unless set."`
	By   string         `enum:"product,day" default:"product" help:"What to give a row each: product or day."`
}

func (c *shelfResultsCmd) Run(ctx context.Context, p *process) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	last := *cmp.Or(c.To, new(sh.Day(a.Now())))
	dates := calendar.Range{First: *cmp.Or(c.From, new(last-29)), Last: last}
	results, err := a.Shelving.Results(ctx, sh, c.Handle, dates)
	if results == nil || err != nil {
		return cmp.Or(err, c.unknown(sh))
	}
	share, err := a.Shelving.RevenueShare(ctx, sh, results)
	if err != nil {
		return err
	}
	sold := func(f shelf.Figures) []string {
		return []string{fmt.Sprint(f.Clicks), fmt.Sprint(f.Orders), fmt.Sprint(f.Units), sh.Currency.Format(f.Revenue)}
	}
	totals := append([]string{dates.First.String(), dates.Last.String(), fmt.Sprint(results.Impressions)}, sold(results.Figures)...)
	err = printTable([][]string{
		{"FROM", "TO", "IMPRESSIONS", "CLICKS", "ORDERS", "UNITS", "REVENUE", "CLICK RATE", "SHARE OF REVENUE"},
		append(totals, percentage(results.ClickRate()), percentage(share)),
	})
	if err != nil {
		return err
	}
	defer explainResults(sh, results.Figures)
	if results.Figures == (shelf.Figures{}) {
		return nil
	}

	if c.By == "day" {
		days, err := a.Shelving.ByDay(ctx, sh, results)
		if err != nil {
			return err
		}
		rows := [][]string{nil, {"DATE", "IMPRESSIONS", "CLICKS", "ORDERS", "UNITS", "REVENUE"}}
		for _, day := range days {
			rows = append(rows, append([]string{day.Date.String(), fmt.Sprint(day.Impressions)}, sold(day.Figures)...))
		}
		return printTable(rows)
	}
	found, err := a.Shelving.ByProduct(ctx, sh, results, field.MaxPage, true)
	if err != nil {
		return err
	}
	keys := make([]int32, len(found))
	for i, row := range found {
		keys[i] = row.Key
	}
	products, err := a.Catalog.ByKey(ctx, sh, keys)
	if err != nil {
		return err
	}
	rows := [][]string{nil, {"PRODUCT", "CLICKS", "ORDERS", "UNITS", "REVENUE", "NAME"}}
	for _, row := range found {
		cells := append([]string{products[row.Key].ID}, sold(row.Figures)...)
		rows = append(rows, append(cells, products[row.Key].Name))
	}
	return printTable(rows)
}

func percentage(share *float64) string {
	if share == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100**share)
}

// explainResults says what the figures mean, and what is not yet switched on.
func explainResults(sh *shop.Shop, f shelf.Figures) {
	if f != (shelf.Figures{}) {
		notice("Sales are net of refunds. They show what followed a click, not what the shelf caused.")
	}
	switch {
	case !sh.Tracking:
		notice("Tracking is off, so impressions and clicks do not count. `shelfrank shop update %s --tracking on` turns it on.", sh.Slug)
	case f.Impressions == 0:
		notice("No page has reported this shelf. Switch tracking on in the WordPress plugin, or add <shelfrank-track> to your pages once a shopper consents.")
	case f.Orders == 0:
		notice("No order's line names this shelf. The WordPress plugin sees to that; other shops add <shelfrank-field> to their add-to-cart form.")
	}
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

type orderCmd struct {
	Show orderShowCmd `cmd:"" help:"Print what counts for an order, and the reports that it comes of."`
}

type orderShowCmd struct {
	shopFlag
	ID string `arg:"" help:"The order's ID, as its states, events or files have it."`
}

func (c *orderShowCmd) Run(ctx context.Context, p *process) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	o, err := a.Orders.Get(ctx, sh, c.ID)
	if err != nil {
		return err
	}
	if o == nil {
		return fmt.Errorf("shop %s has no order %q (IDs are case-sensitive)", sh.Slug, c.ID)
	}
	for i, each := range o.Orders {
		title := o.ID
		if len(o.Orders) > 1 {
			title += fmt.Sprintf(" (%d of the %d orders with this ID)", i+1, len(o.Orders))
		}
		var summary [][]string
		if i > 0 {
			summary = append(summary, nil)
		}
		summary = append(summary, orderSummary(sh, title, each)...)
		for _, table := range [][][]string{summary, orderEntries(sh, each.Entries), orderReports(sh, each)} {
			if err := printTable(table); err != nil {
				return err
			}
		}
	}
	return nil
}

func orderSummary(sh *shop.Shop, title string, o ledger.Folded) [][]string {
	state := "none: only files and events have told of it"
	if o.State != nil {
		state = fmt.Sprintf("%s, as of %s", strings.ToLower(string(o.State.State.Status)), localTime(sh, new(o.State.Age().Time())))
	}
	units, revenue := order.Net(o.Entries)
	return [][]string{
		{"Order", title}, {"State", state}, {"Net units", grouped(units)}, {"Net revenue", sh.Currency.Format(revenue) + " " + sh.Currency.Code},
	}
}

func orderEntries(sh *shop.Shop, entries []ledger.Entry) [][]string {
	if len(entries) == 0 {
		return nil
	}
	rows := [][]string{nil, {"TIME", "TYPE", "PRODUCT", "UNITS", "AMOUNT", "MEMBER", "MARKET", "FROM"}}
	withShelves := slices.ContainsFunc(entries, func(e ledger.Entry) bool { return e.Shelf != "" })
	if withShelves {
		rows[1] = append(rows[1], "SHELF")
	}
	for _, e := range entries {
		from := strings.ToLower(string(e.Origin))
		if e.Import != 0 {
			from = fmt.Sprint("import ", e.Import)
		}
		row := []string{
			localTime(sh, new(e.At.Time())), strings.ToLower(string(e.Type)), e.Product, grouped(e.Quantity), sh.Currency.Format(e.Amount),
			cmp.Or(e.Member, "-"), cmp.Or(e.Market, "-"), from,
		}
		if withShelves {
			row = append(row, cmp.Or(e.Shelf, "-"))
		}
		rows = append(rows, row)
	}
	return rows
}

func orderReports(sh *shop.Shop, o ledger.Folded) [][]string {
	rows := [][]string{nil, {"REPORT", "AS OF", "SOURCE", "SOLD", "CANCELLED", "COUNTS"}}
	counting := o.Counting()
	for _, r := range o.Reports {
		name := strings.ToLower(string(r.Origin))
		var imports []string
		for _, id := range r.Imports() {
			imports = append(imports, fmt.Sprint(id))
		}
		if imports != nil {
			name += ", import " + strings.Join(imports, " and ")
		}
		counts := "no"
		if counting[r] {
			counts = "yes"
		}
		sold, cancelled := r.Told()
		rows = append(rows, []string{name, localTime(sh, new(r.Age().Time())), cmp.Or(r.From(), "-"), grouped(sold), grouped(cancelled), counts})
	}
	return rows
}

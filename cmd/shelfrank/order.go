package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

type orderCmd struct {
	Show orderShowCmd `cmd:"" help:"Print what counts for an order, and where that came from."`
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
	local := func(at ledger.Instant) string { return at.Time().In(sh.Zone).Format(time.RFC3339) }
	state := "none: only files and events have told of it"
	if o.State != nil {
		state = fmt.Sprintf("%s, as of %s", strings.ToLower(string(o.State.Status)), local(o.State.UpdatedAt))
	}
	units, revenue := o.Net()
	err = printTable([][]string{
		{"Order", o.ID}, {"State", state}, {"Net units", grouped(units)}, {"Net revenue", sh.Currency.Format(revenue) + " " + sh.Currency.Code},
	})
	if err != nil || len(o.Entries) == 0 {
		return err
	}
	rows := [][]string{nil, {"TIME", "TYPE", "PRODUCT", "UNITS", "AMOUNT", "MEMBER", "MARKET", "FROM"}}
	for _, e := range o.Entries {
		from := strings.ToLower(string(e.Origin()))
		if e.Import != 0 {
			from = fmt.Sprint("import ", e.Import)
		}
		rows = append(rows, []string{
			local(e.At), strings.ToLower(string(e.Type)), e.Product, grouped(e.Quantity), sh.Currency.Format(e.Amount),
			cmp.Or(e.Member, "-"), cmp.Or(e.Market, "-"), from,
		})
	}
	return printTable(rows)
}

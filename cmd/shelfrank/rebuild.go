package main

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

type rebuildCmd struct {
	shopFlag
	From   calendar.Date `required:"" placeholder:"DATE" help:"The first date."`
	To     calendar.Date `required:"" placeholder:"DATE" help:"The last date."`
	Orders bool          `help:"First work out again what counts for each order of those dates, from its reports."`
}

func (c *rebuildCmd) Run(ctx context.Context, p *process) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	dates := calendar.Range{First: c.From, Last: c.To}
	if c.Orders {
		if err := ledger.Mend(ctx, a.DB, sh, dates, a.Now()); err != nil {
			return err
		}
	}
	done, err := a.Rebuild(ctx, sh, actor(), dates)
	if err == nil {
		notice("Run %d published %s.", done.ID, counted(int64(done.Lists), "list"))
	}
	return err
}

package main

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

type rebuildCmd struct {
	shopFlag
	From calendar.Date `required:"" placeholder:"DATE" help:"The first date."`
	To   calendar.Date `required:"" placeholder:"DATE" help:"The last date."`
}

func (c *rebuildCmd) Run(ctx context.Context, p *process) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	done, err := a.Rebuild(ctx, sh, actor(), calendar.Range{First: c.From, Last: c.To})
	if err == nil {
		notice("Run %d published %s.", done.ID, counted(int64(done.Lists), "list"))
	}
	return err
}

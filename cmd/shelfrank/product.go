package main

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/shop"
)

type productCmd struct {
	Hide productHideCmd `cmd:"" help:"Take products off every list."`
	Show productShowCmd `cmd:"" help:"Put hidden products back."`
}

type productIDs struct {
	shopFlag
	IDs []string `arg:"" name:"id" sep:"none" help:"The products."`
}

type (
	productHideCmd struct{ productIDs }
	productShowCmd struct{ productIDs }
)

func (c *productHideCmd) Run(ctx context.Context, p *process) error { return c.setHidden(ctx, p, true) }
func (c *productShowCmd) Run(ctx context.Context, p *process) error {
	return c.setHidden(ctx, p, false)
}

func (c *productIDs) setHidden(ctx context.Context, p *process, hidden bool) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	if err := a.Catalog.SetHidden(ctx, sh, actor(), c.IDs, hidden); err != nil {
		return err
	}
	if hidden {
		if err := noticeVariants(ctx, a, sh, c.IDs); err != nil {
			return err
		}
	}
	return a.WorkOff(ctx, sh)
}

func noticeVariants(ctx context.Context, a *app.App, sh *shop.Shop, ids []string) error {
	products, err := a.Catalog.ByID(ctx, sh, ids)
	for _, id := range ids {
		if product := products[id]; product != nil && product.ParentKey != nil {
			notice("%q is a variant, so its sales still count for its parent. Hide the parent to take them off the lists.", id)
		}
	}
	return err
}

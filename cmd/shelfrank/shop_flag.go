package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const defaultShop = "default"

// shopFlag is embedded by the commands that work on one shop.
type shopFlag struct {
	Shop string `placeholder:"SLUG" help:"The shop. Unless set, the only one, or else the one named default, which is created if there is no shop."`

	// bringsData keeps the sample shop from being chosen unasked: the next demo would delete what was put there.
	bringsData bool
}

// forOwnData returns the flag for a command that brings a shop its own orders and products.
func (f shopFlag) forOwnData() shopFlag {
	f.bringsData = true
	return f
}

// slug returns the slug of the shop that the flag stands for, which may not exist.
func (f shopFlag) slug(ctx context.Context, a *app.App) (string, error) {
	if f.Shop != "" {
		return f.Shop, nil
	}
	shops, err := a.Shops.List(ctx)
	switch {
	case err != nil:
		return "", err
	case len(shops) == 0, slices.ContainsFunc(shops, func(sh *shop.Shop) bool { return sh.Slug == defaultShop }):
		return defaultShop, nil
	case len(shops) > 1:
		return "", fmt.Errorf("there are %d shops, and none is named %s: name one with --shop; see shelfrank shop list", len(shops), defaultShop)
	case shops[0].Sample && f.bringsData:
		return defaultShop, nil
	}
	return shops[0].Slug, nil
}

// openSlug is open, with the slug that the flag stands for.
func (p *process) openSlug(ctx context.Context, flag shopFlag) (*app.App, string, error) {
	a, err := p.open(ctx)
	if err != nil {
		return nil, "", err
	}
	slug, err := flag.slug(ctx, a)
	return a, slug, err
}

// findShop is open, with the shop that the flag stands for. That is nil if it is the default shop, and missing.
func (p *process) findShop(ctx context.Context, flag shopFlag) (*app.App, *shop.Shop, error) {
	a, slug, err := p.openSlug(ctx, flag)
	if err != nil {
		return nil, nil, err
	}
	sh, err := a.Shops.BySlug(ctx, slug)
	if !fault.Is(err, fault.NotFound) {
		return a, sh, err
	}
	if slug != defaultShop {
		return nil, nil, noSuchShop(err)
	}
	return a, nil, nil
}

// openShop is findShop, but creates the default shop if that is missing.
func (p *process) openShop(ctx context.Context, flag shopFlag) (*app.App, *shop.Shop, error) {
	a, sh, err := p.findShop(ctx, flag)
	if sh != nil || err != nil {
		return a, sh, err
	}
	sh, err = a.Shops.Create(ctx, actor(), shop.Spec{Slug: defaultShop, TimeZone: "UTC", Currency: "USD", WeekStart: time.Monday})
	if err == nil {
		notice("Created the shop %q, in UTC and USD. For another zone or currency, use shelfrank shop create.", defaultShop)
	} else if fault.Is(err, fault.WrongState) {
		sh, err = a.Shops.BySlug(ctx, defaultShop)
	}
	return a, sh, err
}

func noSuchShop(notFound error) error {
	return fmt.Errorf("%w: see shelfrank shop list, or shelfrank shop create", notFound)
}

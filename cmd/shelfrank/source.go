package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/shop"
)

type sourceCmd struct {
	List     sourceListCmd     `cmd:"" help:"List a shop's sources, their last errors, and what they have set aside."`
	Sync     sourceSyncCmd     `cmd:"" help:"Compare everything with the store now, and publish the lists."`
	Retry    sourceRetryCmd    `cmd:"" help:"Try again what was set aside."`
	Statuses sourceStatusesCmd `cmd:"" help:"List a WooCommerce store's order statuses, or set what they count as."`
	Remove   sourceRemoveCmd   `cmd:"" help:"Disconnect a store. The orders and products that it brought stay."`
}

// sourceFlags is embedded by the commands that work on a shop's sources.
type sourceFlags struct {
	shopFlag
	Platform string `arg:"" optional:"" help:"woocommerce or shopify, if the shop has both."`
}

// open returns the sources that the flags name, of which there is at least one.
func (f sourceFlags) open(ctx context.Context, p *process) (*app.App, *shop.Shop, []*source.Source, error) {
	a, slug, err := p.openSlug(ctx, f.shopFlag)
	if err != nil {
		return nil, nil, nil, err
	}
	sh, err := a.Shops.BySlug(ctx, slug)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("%w: name one with --shop; see shelfrank shop list", err)
	}
	sources, err := a.Stores.List(ctx, sh)
	sources = slices.DeleteFunc(sources, func(s *source.Source) bool {
		return f.Platform != "" && !strings.EqualFold(f.Platform, s.Platform.Slug())
	})
	if err == nil && len(sources) == 0 {
		err = fmt.Errorf("shop %s has no %s: see shelfrank connect --help", sh.Slug, strings.TrimSpace(f.Platform+" source"))
	}
	return a, sh, sources, err
}

type sourceListCmd struct {
	Shop string `placeholder:"SLUG" help:"The shop; all of them unless set."`
}

// listedAside is how many of the things that a source has set aside are printed. The console has them all.
const listedAside = 20

func (c *sourceListCmd) Run(ctx context.Context, p *process) error {
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	shops := make([]*shop.Shop, 1)
	if c.Shop == "" {
		shops, err = a.Shops.List(ctx)
	} else {
		shops[0], err = a.Shops.BySlug(ctx, c.Shop)
	}
	if err != nil {
		return err
	}
	rows := [][]string{{"SHOP", "PLATFORM", "STORE", "STATE", "LAST SUCCESS", "SET ASIDE", "LINES LEFT OUT", "WEBHOOK URL"}}
	troubles := [][]string{nil}
	for _, sh := range shops {
		sources, err := a.Stores.List(ctx, sh)
		if err != nil {
			return err
		}
		for _, s := range sources {
			rows = append(rows, sourceRow(sh, s))
			about := sh.Slug + " " + s.Platform.Slug()
			if s.LastError != nil {
				troubles = append(troubles, []string{about, "last error, " + localTime(sh, s.LastErrorAt), *s.LastError})
			}
			if s.HeldDeletions > 0 {
				troubles = append(troubles, []string{about, "needs confirmation", heldDeletions(sh, s).Error()})
			}
			for _, text := range noticesOf(s) {
				troubles = append(troubles, []string{about, "notice", text})
			}
			aside, err := a.Stores.SetAside(ctx, sh, s.ID, math.MaxInt64, listedAside)
			if err != nil {
				return err
			}
			for _, item := range aside {
				troubles = append(troubles, []string{about, "set aside: " + strings.ToLower(string(item.Kind)) + " " + item.Name, item.Reason})
			}
		}
	}
	if len(troubles) > 1 {
		rows = append(rows, troubles...)
	}
	return printTable(rows)
}

func sourceRow(sh *shop.Shop, s *source.Source) []string {
	store, state := "-", strings.ToLower(strings.ReplaceAll(string(s.State), "_", " "))
	if s.URL != nil {
		store = *s.URL
	}
	if s.Progress != nil {
		state += fmt.Sprintf(", %s of %s %s", grouped(int(s.Progress.Done)), grouped(int(s.Progress.Total)), strings.ToLower(string(s.Progress.Stage)))
	}
	return []string{sh.Slug, s.Platform.Slug(), store, state, localTime(sh, s.LastSuccessAt), grouped(s.SetAside), grouped(s.LinesLeftOut), s.WebhookURL}
}

func localTime(sh *shop.Shop, at *time.Time) string {
	if at == nil {
		return "never"
	}
	return at.In(sh.Zone).Format(time.RFC3339)
}

type sourceSyncCmd struct {
	sourceFlags
	AcceptDeletions int32 `placeholder:"N" help:"Let the pass void so many orders that the store no longer has, after it has stopped to ask."`
}

func (c *sourceSyncCmd) Run(ctx context.Context, p *process) error {
	a, sh, sources, err := c.open(ctx, p)
	for _, s := range sources {
		s, failed := a.Stores.Sync(ctx, sh, actor(), s.ID, c.AcceptDeletions)
		if failed == nil {
			_, failed = finishSync(ctx, a, sh, s)
		}
		err = errors.Join(err, failed)
	}
	return err
}

type sourceRetryCmd struct{ sourceFlags }

func (c *sourceRetryCmd) Run(ctx context.Context, p *process) error {
	a, sh, sources, err := c.open(ctx, p)
	for _, s := range sources {
		s, retried, failed := a.Stores.Retry(ctx, sh, actor(), s.ID, nil)
		if failed == nil {
			notice("Trying again %s from %s.", counted(int(retried), "item"), s.Platform.Slug())
			_, failed = finishSync(ctx, a, sh, s)
		}
		err = errors.Join(err, failed)
	}
	return err
}

type sourceRemoveCmd struct{ sourceFlags }

func (c *sourceRemoveCmd) Run(ctx context.Context, p *process) error {
	a, sh, sources, err := c.open(ctx, p)
	if err != nil {
		return err
	}
	if len(sources) > 1 {
		return fmt.Errorf("shop %s has two sources: name woocommerce or shopify", sh.Slug)
	}
	if err := a.Stores.Remove(ctx, sh, actor(), sources[0].ID); err != nil {
		return err
	}
	notice("Disconnected %s from the shop %s. Its orders and products stay. Revoke its key at the store, and delete any webhooks that were made by hand.", sources[0].Platform.Slug(), sh.Slug)
	return nil
}

package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/shop"
)

type shopCmd struct {
	Create shopCreateCmd `cmd:"" help:"Create a shop."`
	List   shopListCmd   `cmd:"" help:"List the shops."`
	Update shopUpdateCmd `cmd:"" help:"Change a shop's retention, its tracking, or the fewest buyers that earn a badge."`
	Delete shopDeleteCmd `cmd:"" help:"Delete a shop and everything that it holds."`
}

type shopCreateCmd struct {
	Slug           string  `arg:"" help:"Its name in keys and commands."`
	TimeZone       string  `required:"" placeholder:"ZONE" help:"The IANA zone in which its days turn over, such as Europe/London."`
	Currency       string  `required:"" placeholder:"CODE" help:"The ISO 4217 code of its amounts, such as GBP."`
	WeekStart      weekday `default:"monday" placeholder:"DAY" help:"The first day of its calendar weeks; Monday unless set."`
	DefaultFormula string  `placeholder:"PRESET" help:"What shoppers are shown: bestsellers, revenue, popularity or units; bestsellers unless set."`
}

func (c *shopCreateCmd) Run(ctx context.Context, p *process) error {
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	sh, err := a.Shops.Create(ctx, actor(), shop.Spec{
		Slug: c.Slug, TimeZone: c.TimeZone, Currency: c.Currency, WeekStart: time.Weekday(c.WeekStart), DefaultFormula: c.DefaultFormula,
	})
	if err == nil {
		notice("Created the shop %s: %s, %s, weeks from %s.", sh.Slug, sh.Zone, sh.Currency.Code, sh.WeekStart)
	}
	return err
}

type weekday time.Weekday

func (d *weekday) UnmarshalText(text []byte) error {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if name := day.String(); strings.EqualFold(string(text), name) || strings.EqualFold(string(text), name[:3]) {
			*d = weekday(day)
			return nil
		}
	}
	return fmt.Errorf("%q is not a day such as monday or sunday", text)
}

type shopListCmd struct{}

func (*shopListCmd) Run(ctx context.Context, p *process) error {
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	shops, err := a.Shops.List(ctx)
	if err != nil {
		return err
	}
	rows := [][]string{{"SLUG", "TIME ZONE", "CURRENCY", "WEEK START", "RETENTION", "DATA"}}
	for _, sh := range shops {
		retention, data := "for ever", "own"
		if sh.RetentionDays > 0 {
			retention = strconv.Itoa(int(sh.RetentionDays)) + " days"
		}
		if sh.Sample {
			data = "sample"
		}
		rows = append(rows, []string{sh.Slug, sh.Zone.String(), sh.Currency.Code, sh.WeekStart.String(), retention, data})
	}
	return printTable(rows)
}

type shopDeleteCmd struct {
	Slug string `arg:"" help:"The shop."`
	Yes  bool   `help:"Confirm; this cannot be undone."`
}

func (c *shopDeleteCmd) Run(ctx context.Context, p *process) error {
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	sh, err := a.Shops.BySlug(ctx, c.Slug)
	if err != nil {
		return err
	}
	if !c.Yes {
		return fmt.Errorf("this deletes shop %s with its events, catalog, lists, images, keys and audit log, for good: add --yes to go on", sh.Slug)
	}
	if err := a.DeleteShop(ctx, sh); err != nil {
		return err
	}
	notice("Deleted the shop %s.", sh.Slug)
	return nil
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/app/verify"
	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/terminal"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

type verifyCmd struct {
	shopFlag
	From    *calendar.Date `placeholder:"DATE" xor:"from" help:"The first date. Defaults to 6 days before --to, or before the last day with activity."`
	To      *calendar.Date `placeholder:"DATE" xor:"to" help:"The last date. Defaults to today."`
	All     bool           `xor:"from,to" help:"Check every date."`
	Formula string         `placeholder:"NAME" help:"Check only this formula's lists."`
}

func (c *verifyCmd) Run(ctx context.Context, p *process) error {
	a, sh, err := p.openShop(ctx, c.shopFlag)
	if err != nil {
		return err
	}
	active, err := a.Activity.Extent(ctx, sh)
	if err != nil {
		return err
	}
	today := sh.Day(a.Now())
	request := verify.Request{Dates: c.dates(today, active), Today: today, Formula: c.Formula}
	// It holds the days of each order that differs, and then a date of each list that does.
	mend, err := checkOrders(ctx, a, sh, request.Dates)
	if err != nil {
		return err
	}
	ordersFlag := ""
	if mend != nil {
		ordersFlag = " --orders"
	}
	sum, err := verify.Check(ctx, a.DB, sh, request, func(list verify.List, differences []string) error {
		date := min(list.Last, request.Dates.Last, today)
		if mend == nil {
			mend = &calendar.Range{First: date, Last: date}
		}
		*mend = mend.Cover(calendar.Range{First: date, Last: date})
		for _, d := range differences {
			line := fmt.Sprintf("%s, %s, %s to %s: %s", list.Formula, strings.ReplaceAll(list.Span, "_", " "), list.First, list.Last, d)
			if _, err := fmt.Println(terminal.Line(line)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	dates := fmt.Sprintf("%s to %s", request.Dates.First, request.Dates.Last)
	if c.All {
		dates = "every date"
	}
	notice("Lists of %s, %s: %d equal to the metrics, %d different, %d due and not compared.", sh.Slug, dates, sum.Equal, sum.Different, sum.Due)
	if mend != nil {
		return fmt.Errorf("to publish what differs again, run: shelfrank rebuild --shop %s --from %s --to %s%s", sh.Slug, mend.First, mend.Last, ordersFlag)
	}
	return nil
}

// checkOrders prints the orders that are not as their reports have them, and returns days that cover those, or nil.
func checkOrders(ctx context.Context, a *app.App, sh *shop.Shop, dates calendar.Range) (drifted *calendar.Range, err error) {
	different := 0
	compared, err := ledger.Check(ctx, a.DB, sh, dates, func(d ledger.Drifted) error {
		different++
		for _, e := range slices.Concat(d.Stored, d.Folded) {
			day := calendar.Range{First: e.Day, Last: e.Day}
			drifted = new(cmp.Or(drifted, &day).Cover(day))
		}
		name := "a row with no order ID"
		if d.OrderID != "" {
			name = "order " + d.OrderID
		}
		_, err := fmt.Println(terminal.Line(fmt.Sprintf("%s: is stored as %s, and its reports give %s", name, describeEntries(sh, d.Stored), describeEntries(sh, d.Folded))))
		return err
	})
	if err == nil {
		notice("Orders and rows with no order: %d equal to their reports, %d different.", compared-different, different)
	}
	return drifted, err
}

func describeEntries(sh *shop.Shop, entries []ledger.Entry) string {
	units, revenue := order.Net(entries)
	return fmt.Sprintf("%s of %s and %s", counted(len(entries), "line"), counted(units, "unit"), sh.Currency.Format(revenue))
}

func (c *verifyCmd) dates(today calendar.Date, active *calendar.Range) calendar.Range {
	if c.All {
		return calendar.Range{First: shop.Epoch, Last: calendar.New(9999, 1, 1)}
	}
	dates := calendar.Range{First: today - 6, Last: today}
	if c.To != nil {
		dates = calendar.Range{First: *c.To - 6, Last: *c.To}
	} else if active != nil {
		dates.First = min(active.Last, today) - 6
	}
	if c.From != nil {
		dates.First = *c.From
	}
	return dates
}

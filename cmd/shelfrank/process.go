package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/user"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/logging"
	"github.com/shelfrank/shelfrank/internal/platform/terminal"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const defaultShop = "default"

// shopFlag is embedded by the commands that work on one shop.
type shopFlag struct {
	Shop string `default:"default" placeholder:"SLUG" help:"The shop. The one named default is created on first use."`
}

// process opens the app for a command, and closes it afterwards.
type process struct {
	app *app.App
}

// open returns the app for a command that does its work and ends.
func (p *process) open(ctx context.Context) (*app.App, error) {
	settings, err := app.ReadSettings(os.Environ())
	if err != nil {
		return nil, err
	}
	log := logging.New(os.Stderr, settings.Logging, slog.LevelWarn)
	p.app, err = app.Open(ctx, settings, app.Options{Log: log})
	return p.app, err
}

// openShop is open, with the shop that the flag names.
func (p *process) openShop(ctx context.Context, flag shopFlag) (*app.App, *shop.Shop, error) {
	a, err := p.open(ctx)
	if err != nil {
		return nil, nil, err
	}
	sh, err := a.Shops.BySlug(ctx, flag.Shop)
	if !fault.Is(err, fault.NotFound) {
		return a, sh, err
	}
	if flag.Shop != defaultShop {
		return nil, nil, fmt.Errorf("%w: see shelfrank shop list, or shelfrank shop create", err)
	}
	sh, err = a.Shops.Create(ctx, actor(), shop.Spec{Slug: defaultShop, TimeZone: "UTC", Currency: "USD", WeekStart: time.Monday})
	if err == nil {
		notice("Created the shop %q, in UTC and USD. For another zone or currency, use shelfrank shop create.", defaultShop)
	} else if fault.Is(err, fault.WrongState) {
		sh, err = a.Shops.BySlug(ctx, defaultShop)
	}
	return a, sh, err
}

func (p *process) close() error {
	if p.app == nil {
		return nil
	}
	return p.app.Close()
}

// actor names the person at the command line in the audit log.
func actor() string {
	if u, err := user.Current(); err == nil {
		return "cli:" + u.Username
	}
	return "cli:" + strconv.Itoa(os.Getuid())
}

// notice tells the user something that is not the command's data.
func notice(format string, args ...any) {
	fmt.Fprintln(os.Stderr, terminal.Lines(fmt.Sprintf(format, args...)))
}

// printTable writes rows in aligned columns to standard output.
func printTable(rows [][]string) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = terminal.Line(cell)
		}
		if _, err := fmt.Fprintln(w, strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return w.Flush()
}

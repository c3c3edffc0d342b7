package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// importCmd holds the flags of its default command, so that import --help lists them.
type importCmd struct {
	shopFlag
	DryRun      bool     `group:"Reading files" help:"Show the columns' roles, the first rows as understood and the totals. Store nothing."`
	SkipBadRows bool     `group:"Reading files" help:"Store a file's good rows. Importing the corrected file later adds the rest."`
	Column      []string `group:"Reading files" sep:"none" placeholder:"ROLE=COLUMN" help:"Give a role to a column, by name or by position from 1, as in product=SKU. ROLE= says that no column has it."`
	Kind        string   `group:"Reading files" placeholder:"KIND" help:"What the rows are, if the columns do not tell: orders, events or catalog."`
	DateOrder   string   `group:"Reading files" placeholder:"ORDER" help:"How to read 01/02/2026: dmy, mdy or ymd."`
	Decimal     string   `group:"Reading files" placeholder:"MARK" help:"The decimal mark: point or comma."`
	Encoding    string   `group:"Reading files" placeholder:"NAME" help:"The encoding of a file that is not UTF-8, such as windows-1252 or euc-kr."`
	TimeZone    string   `group:"Reading files" placeholder:"ZONE" help:"The zone of times with no offset, if it is not the shop's."`
	Status      []string `group:"Reading files" placeholder:"VALUE=EFFECT" help:"What a status means: sale, cancelled, return or skip."`
	EventType   []string `group:"Reading files" placeholder:"VALUE=TYPE" help:"What an event type means: view, cart, like, unlike, order, cancel or skip."`
	Source      string   `group:"Reading files" placeholder:"NAME" help:"Name the system that the files come from, so that its orders and rows are kept apart from another's with the same IDs."`
	Overlap     string   `group:"Reading files" placeholder:"ANSWER" help:"For a file that is older than an earlier import's and differs from it: keep, if it is an old export, or replace, if it is a correction."`
	URLTemplate string   `group:"Reading files" placeholder:"URL" help:"Make products' links from {id} or {COLUMN}, as in https://shop.example/products/{id}."`

	Files importFilesCmd `cmd:"" default:"withargs" help:"Import CSV, JSON Lines or XLSX files. The word files may be left out."`
	List  importListCmd  `cmd:"" help:"List a shop's imports."`
	Undo  importUndoCmd  `cmd:"" help:"Take an import back, and repair the lists."`
}

type importFilesCmd struct {
	Files []string `arg:"" optional:"" name:"file" help:"Order lines, events or catalogs, gzipped or not. Standard input is -."`
}

func (c *importFilesCmd) Run(ctx context.Context, p *process, flags *importCmd) error {
	if len(c.Files) == 0 {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return errors.New("name the files to import, or - for standard input")
		}
		c.Files = []string{importer.Stdin}
	}
	open := p.openShop
	if flags.DryRun {
		open = p.imagineShop
	}
	a, sh, err := open(ctx, flags.forOwnData())
	if err != nil {
		return err
	}
	req := importer.Request{
		Paths: c.Files, Stdin: &interruptible{ctx: ctx, r: os.Stdin}, SkipBadRows: flags.SkipBadRows, Actor: actor(),
		Options: record.Options{
			Source: flags.Source, Kind: flags.Kind, Columns: flags.Column, Statuses: flags.Status, EventTypes: flags.EventType,
			Overlap:   flags.Overlap,
			DateOrder: flags.DateOrder, Decimal: flags.Decimal, TimeZone: flags.TimeZone, Encoding: flags.Encoding, URLTemplate: flags.URLTemplate,
		},
	}
	req.Hold = a.Settings.Memory.Hold
	paceCollector(a.Settings.Memory)
	if flags.DryRun {
		summary, err := a.Imports.Preview(ctx, sh, req)
		if err != nil {
			return err
		}
		return errors.Join(printPreview(summary), reportImport(sh, summary, true), refusal(summary))
	}

	var bar importBar
	if term.IsTerminal(int(os.Stderr.Fd())) {
		req.Progress = bar.show
	}
	summary, err := a.Imports.Import(ctx, sh, req)
	bar.clear()
	if summary == nil {
		return err
	}
	if err != nil {
		notice("Stopped with %s of %s stored. Run the same command again to finish.",
			grouped(len(summary.Files)-summary.Refused), counted(len(c.Files), "file"))
		return err
	}
	if err := reportImport(sh, summary, false); err != nil {
		return err
	}
	// Even an import of duplicates publishes: the one before it may have been interrupted here.
	err = a.AfterImport(ctx, sh)
	if err == nil && summary.Refused < len(summary.Files) {
		noticeChecks(ctx, a, sh)
	}
	return errors.Join(err, refusal(summary))
}

// imagineShop is openShop for a dry run, which takes the default shop as it would be and does not create it.
func (p *process) imagineShop(ctx context.Context, flag shopFlag) (*app.App, *shop.Shop, error) {
	a, sh, err := p.findShop(ctx, flag)
	if sh != nil || err != nil {
		return a, sh, err
	}
	notice("There is no shop %q yet. An import would create it, in UTC and USD.", defaultShop)
	return a, &shop.Shop{Slug: defaultShop, Zone: time.UTC, Currency: money.Currency{Code: "USD", Digits: 2}, PurgedBefore: shop.Epoch}, nil
}

func refusal(s *importer.Summary) error {
	switch {
	case s.Refused == 0:
		return nil
	case len(s.Files) == 1:
		return errors.New("the file was refused")
	}
	return fmt.Errorf("%s of %s refused", grouped(s.Refused), counted(len(s.Files), "file"))
}

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// finishSync waits for what was asked of a source, with or without a server, and publishes the lists.
func finishSync(ctx context.Context, a *app.App, sh *shop.Shop, asked *source.Source) (*source.Source, error) {
	bar := syncBar{visible: term.IsTerminal(int(os.Stderr.Fd()))}
	src, err := a.Stores.Finish(ctx, sh, asked, bar.show)
	bar.clear()
	if err != nil {
		notice("Stopped. What was read is kept: shelfrank source sync --shop %s goes on, and so does a running server.", sh.Slug)
		return nil, err
	}
	if err := a.AfterImport(ctx, sh); err != nil {
		return nil, err
	}
	if src.SetAside > 0 {
		notice("Set aside: %s, which shelfrank source list --shop %s explains.", counted(int(src.SetAside), "item"), sh.Slug)
	}
	if src.LinesLeftOut > 0 {
		notice("Left out: %s of deleted products or with negative amounts.", counted(int(src.LinesLeftOut), "order line"))
	}
	for _, text := range noticesOf(src) {
		notice("%s", text)
	}
	switch {
	case src.State == source.Failing:
		return nil, errors.New(*src.LastError)
	case src.HeldDeletions > 0:
		return nil, heldDeletions(sh, src)
	case src.State == source.Quiet:
		notice("Nothing has come from %s since %s.", src.Platform.Slug(), localTime(sh, src.LastSuccessAt))
	case src.Platform.Pulls():
		notice("The shop is up to date with %s, and its lists are published.", *src.URL)
	default:
		notice("Every webhook from %s is applied. For changes that none brought, import a newer export.", src.Platform.Slug())
	}
	return src, nil
}

// noticesOf returns a source's notices, and one for the money that it leaves out in each currency.
func noticesOf(s *source.Source) []string {
	notices := slices.Clone(s.Notices)
	for _, sum := range s.MoneyLeftOut {
		notices = append(notices, fmt.Sprintf("Revenue leaves out %s %s of %s with no exchange rate. Units and buyers count.", sum.Amount, sum.Currency, counted(int(sum.Orders), "order")))
	}
	return notices
}

func heldDeletions(sh *shop.Shop, s *source.Source) error {
	return fmt.Errorf("the store no longer lists %s, which is unusually many, so they still count. If they were deleted on purpose, run shelfrank source sync --shop %s --accept-deletions %d",
		counted(int(s.HeldDeletions), "order"), sh.Slug, s.HeldDeletions)
}

var stageNames = map[source.Stage]string{source.Products: "Reading products", source.Orders: "Reading orders", source.Deletions: "Checking deletions"}

// syncBar draws each stage of a pass on standard error.
type syncBar struct {
	visible bool
	stage   source.Stage
	bar     *progressbar.ProgressBar
}

func (b *syncBar) show(s *source.Source) {
	if !b.visible || s.Progress == nil || s.Progress.Total == 0 {
		return
	}
	if s.Progress.Stage != b.stage {
		b.clear()
		b.stage, b.bar = s.Progress.Stage, progressbar.NewOptions(int(s.Progress.Total), progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(stageNames[s.Progress.Stage]), progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond))
	}
	// The store's list grows while it is read.
	b.bar.ChangeMax(int(s.Progress.Total))
	_ = b.bar.Set(int(s.Progress.Done))
}

func (b *syncBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"time"
)

type importListCmd struct{}

func (importListCmd) Run(ctx context.Context, p *process, flags *importCmd) error {
	a, sh, err := p.openShop(ctx, flags.shopFlag)
	if err != nil {
		return err
	}
	imports, err := a.Imports.List(ctx, sh, math.MaxInt64, math.MaxInt32)
	if err != nil {
		return err
	}
	rows := [][]string{{"ID", "STARTED", "STATE", "EVENTS", "PRODUCTS", "DATES", "SOURCE", "FILES"}}
	for _, i := range imports {
		state, dates, files := "stored", "-", i.FirstFile
		if i.UndoneAt != nil {
			state = "undone"
		}
		if i.FirstDay != nil {
			dates = fmt.Sprintf("%s to %s", i.FirstDay, i.LastDay)
		}
		if i.Files > 1 {
			files += fmt.Sprintf(" and %d more", i.Files-1)
		}
		rows = append(rows, []string{
			strconv.FormatInt(i.ID, 10), i.StartedAt.In(sh.Zone).Format(time.RFC3339), state,
			strconv.FormatInt(i.Events, 10), strconv.FormatInt(i.Products, 10), dates, cmp.Or(i.Source, "-"), files,
		})
	}
	return printTable(rows)
}

type importUndoCmd struct {
	ID int64 `arg:"" help:"Its ID from import list."`
}

func (c *importUndoCmd) Run(ctx context.Context, p *process, flags *importCmd) error {
	if flags.DryRun {
		return fmt.Errorf("--dry-run applies to importing files: import list shows what import %d holds", c.ID)
	}
	a, sh, err := p.openShop(ctx, flags.shopFlag)
	if err != nil {
		return err
	}
	undone, err := a.Imports.Undo(ctx, sh, actor(), c.ID)
	if err != nil {
		return err
	}
	notice("Removed %s, and restored %s.", counted(undone.Events, "event"), counted(undone.Products, "product"))
	if undone.Restored > 0 {
		notice("Brought back %s that it had replaced.", counted(undone.Restored, "event"))
	}
	for _, id := range undone.Overlapping {
		notice("Import %d has some of the same rows, which still count.", id)
	}
	return a.AfterImport(ctx, sh)
}

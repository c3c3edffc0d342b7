package main

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/upload"
	"github.com/shelfrank/shelfrank/internal/platform/terminal"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// reportImport tells what was wrong on standard error, and gives the summary on standard output.
func reportImport(sh *shop.Shop, s *importer.Summary, dryRun bool) error {
	for _, f := range s.Files {
		reportFile(f)
	}
	if s.Refused == len(s.Files) {
		return nil
	}
	for _, n := range s.Notices {
		if n.Rows == 0 {
			notice("Note: %s.", terminal.Line(n.Value))
		} else {
			notice("Note: %s %s.", counted(n.Rows, "row"), terminal.Line(n.Value))
		}
	}
	for _, t := range s.UnknownTypes {
		notice("Left out %s of the unknown event type %.60q. To count them, give --event-type %s=TYPE.", counted(t.Rows, "row"), t.Value, t.Key)
	}
	rows := summaryRows(sh, s, dryRun)
	if err := printTable(rows); err != nil || len(s.Statuses) == 0 {
		return err
	}
	rows = [][]string{nil, {"STATUS", "ROWS", "AMOUNT", "COUNTED AS"}}
	for _, t := range s.Statuses {
		rows = append(rows, []string{t.Value, grouped(t.Rows), sh.Currency.Format(t.Amount), t.Effect.Outcome()})
	}
	return printTable(rows)
}

func reportFile(f *importer.File) {
	name := fileName(f)
	for _, bad := range f.BadRows {
		notice("%s: %s", name, terminal.Line(bad.Error()))
	}
	bad := counted(f.Bad, "bad row")
	if f.Bad > len(f.BadRows) {
		bad += fmt.Sprintf(" (the first %d are listed)", len(f.BadRows))
	}
	switch {
	case errors.Is(f.Err, importer.ErrBadRows) && f.Bad < f.Rows:
		notice("%s: %s, so nothing of this file is stored. Correct the file, or give --skip-bad-rows to store its other rows.", name, bad)
	case errors.Is(f.Err, importer.ErrBadRows):
		notice("%s: %s and no good one, so nothing of this file is stored. --dry-run shows how its columns are read.", name, bad)
	case f.Err != nil:
		for cause := range strings.Lines(f.Err.Error()) {
			notice("%s: %s", name, strings.TrimSpace(cause))
		}
	case f.Bad > 0:
		notice("%s: skipped %s.", name, bad)
	case f.Rows == 0:
		notice("%s: there are no rows below the header.", name)
	}
}

func fileName(f *importer.File) string {
	if f.Path == importer.Stdin {
		return "standard input"
	}
	return terminal.Line(f.Path)
}

func summaryRows(sh *shop.Shop, s *importer.Summary, dryRun bool) [][]string {
	var rows [][]string
	add := func(shown bool, label, text string) {
		if shown {
			rows = append(rows, []string{label, text})
		}
	}
	for _, fact := range upload.SummaryOf(sh, s, !dryRun).Facts(sh.Currency.Code) {
		rows = append(rows, []string{fact.Label, fact.Value})
	}
	add(dryRun, "Import", "none: this was a dry run")
	add(!dryRun && s.ID == 0, "Import", "none: nothing changed")
	add(s.ID != 0, "Import", fmt.Sprint(s.ID))
	return rows
}

// grouped writes a count with commas between its thousands.
func grouped[N int | int64](n N) string { return message.NewPrinter(language.English).Sprint(n) }

// counted writes a count with its noun.
func counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

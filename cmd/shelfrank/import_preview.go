package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
)

// printPreview shows how each file is understood. A file that is laid out like the one before it
// gets one line, so that a folder of daily exports stays readable.
func printPreview(s *importer.Summary) error {
	var last [][]string
	for _, f := range s.Files {
		if f.Sheets == nil {
			continue
		}
		var layout [][]string
		for _, sheet := range f.Sheets {
			layout = append(layout, layoutRows(sheet)...)
		}
		rows := [][]string{{fmt.Sprintf("%s: %s, %s", fileName(f), f.Format, counted(f.Rows, "row"))}}
		if slices.EqualFunc(layout, last, slices.Equal) {
			rows[0][0] += ", with the same columns"
		} else {
			rows = append(append(rows, layout...), nil)
			for _, sample := range f.Samples {
				rows = append(append(rows, sample...), nil)
			}
		}
		if err := printTable(rows); err != nil {
			return err
		}
		last = layout
	}
	return nil
}

func layoutRows(sheet record.Sheet) [][]string {
	l := sheet.Layout
	title := "Read as " + cmp.Or(l.Profile.Name, string(l.Kind))
	if sheet.Name != "" {
		title += fmt.Sprintf(", from sheet %q", sheet.Name)
	}
	rows := [][]string{nil, {title}, {"ROLE", "COLUMN"}}
	for role := range column.Roles {
		if l.Has(role) {
			rows = append(rows, []string{role.String(), l.Describe(role)})
		}
	}
	var unused []string
	for _, i := range l.Unused() {
		unused = append(unused, l.Label(i))
	}
	if unused != nil && !l.Profile.Closed {
		rows = append(rows, []string{"(not read)", strings.Join(unused, ", ")})
	}
	return rows
}

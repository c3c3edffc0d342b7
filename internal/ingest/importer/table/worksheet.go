package table

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

type sheetRow struct {
	Number int `xml:"r,attr"`
	Cells  []struct {
		Name   string   `xml:"r,attr"`
		Type   string   `xml:"t,attr"`
		Style  int      `xml:"s,attr"`
		Value  string   `xml:"v"`
		Inline richText `xml:"is"`
	} `xml:"c"`
}

var errStopped = errors.New("the caller wants no more rows")

func (w *workbook) rows(part string) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		var stored sheetRow
		var row Row
		var styles []int
		row.Shown = func(column int) string { return w.formats.show(row.Cells[column], styles[column]) }
		err := each(w, part, "row", &stored, func() (err error) {
			row.Line, row.Cells, row.types, styles = max(stored.Number, row.Line+1), row.Cells[:0], row.types[:0], styles[:0]
			column := 0
			for _, c := range stored.Cells {
				if column++; c.Name != "" {
					column, _, err = excelize.CellNameToCoordinates(c.Name)
				}
				if err != nil || column > MaxColumns {
					return fmt.Errorf("row %d has a cell that is in no column", row.Line)
				}
				text, typ := c.Value+c.Inline.String(), Text
				if n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31); c.Type == "s" && text != "" {
					if err != nil || int(n) >= len(w.ends)-1 {
						return fmt.Errorf("row %d refers to a text that is missing", row.Line)
					}
					text = w.strings.String()[w.ends[n]:w.ends[n+1]]
				} else if c.Type == "" || c.Type == "n" {
					typ = Float
				}
				if text != "" {
					row.Cells, row.types, styles = put(row.Cells, column, text), put(row.types, column, typ), put(styles, column, c.Style)
				}
			}
			if !yield(&row, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, unreadable(err))
		}
	}
}

// put sets a list's item, counted from 1, and lengthens the list if need be.
func put[T any](list []T, position int, v T) []T {
	list = append(list, make([]T, max(0, position-len(list)))...)
	list[position-1] = v
	return list
}

// numberFormats is the part of a workbook's styles that says how numbers are shown.
type numberFormats struct {
	Custom []customFormat `xml:"numFmts>numFmt"`
	Styles []struct {
		Format int `xml:"numFmtId,attr"`
	} `xml:"cellXfs>xf"`

	// scratch is a workbook of one cell, through which Excelize applies a format.
	scratch *excelize.File
}

type customFormat struct {
	ID   int    `xml:"numFmtId,attr"`
	Code string `xml:"formatCode,attr"`
}

// show applies a cell's format to its number, of which a spreadsheet keeps 15 digits. Where that
// would show an exponent, and so hide digits that are there, it gives the digits.
func (f *numberFormats) show(number string, style int) (shown string) {
	n, _ := strconv.ParseFloat(number, 64)
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	if shown = strconv.FormatFloat(n, 'f', -1, 64); style < 0 || style >= len(f.Styles) || f.Styles[style].Format == 0 {
		return shown
	}
	// A format is a small program from the file, and one that breaks the library leaves the plain number.
	defer func() { _ = recover() }()
	format := excelize.Style{NumFmt: f.Styles[style].Format}
	if i := slices.IndexFunc(f.Custom, func(c customFormat) bool { return c.ID == format.NumFmt }); i >= 0 {
		format = excelize.Style{CustomNumFmt: &f.Custom[i].Code}
	}
	if f.scratch == nil {
		f.scratch = excelize.NewFile()
	}
	id, err := f.scratch.NewStyle(&format)
	err = errors.Join(err, f.scratch.SetCellDefault("Sheet1", "A1", shown), f.scratch.SetCellStyle("Sheet1", "A1", "A1", id))
	if text, _ := f.scratch.GetCellValue("Sheet1", "A1"); err == nil && strings.TrimSpace(text) != "" && !strings.Contains(text, "E+") {
		return strings.TrimSpace(text)
	}
	return shown
}

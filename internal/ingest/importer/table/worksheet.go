package table

import (
	"errors"
	"fmt"
	"iter"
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
		row.Shown = func(column int) string { return w.formats.show(row.Cells[column], row.styles[column]) }
		err := each(w, part, "row", maxWorkbookBytes, &stored, func() error {
			if err := w.fill(&row, &stored); err != nil {
				return err
			}
			if !yield(&row, nil) {
				return errStopped
			}
			return nil
		})
		if _, tooLarge := errors.AsType[overLimit](err); tooLarge {
			yield(nil, err)
		} else if err != nil && !errors.Is(err, errStopped) {
			yield(nil, unreadable(err))
		}
	}
}

// fill makes row the sheet's next one.
func (w *workbook) fill(row *Row, stored *sheetRow) (err error) {
	row.Line = max(stored.Number, row.Line+1)
	row.reset()
	column, size := 0, 0
	for _, c := range stored.Cells {
		column++
		if c.Name != "" {
			column, _, err = excelize.CellNameToCoordinates(c.Name)
		}
		if err != nil || column > MaxColumns {
			return fmt.Errorf("row %d has a cell that is in no column", row.Line)
		}
		text, typ := c.Value+c.Inline.String(), Text
		if c.Type == "s" && text != "" {
			n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
			if err != nil || int(n) >= w.texts.count {
				return fmt.Errorf("row %d refers to a text that is missing", row.Line)
			}
			text, err = w.texts.get(int(n))
			if err != nil {
				return err
			}
		} else if c.Type == "" || c.Type == "n" {
			typ = Float
		}
		size += len(text)
		if size > MaxRowBytes {
			return overLimit(rowTooLong(row.Line).Error())
		}
		if text != "" {
			row.Cells = put(row.Cells, column, text)
			row.types = put(row.types, column, typ)
			row.styles = put(row.styles, column, c.Style)
		}
	}
	return nil
}

// put sets a list's item, counted from 1, and lengthens the list if need be.
func put[T any](list []T, position int, v T) []T {
	list = append(list, make([]T, max(0, position-len(list)))...)
	list[position-1] = v
	return list
}

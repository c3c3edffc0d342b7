package table

import (
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/xuri/excelize/v2"
)

// Limits on a workbook, which is held in memory, and on its unzipped size. A full sheet of 30
// columns unzips to about 1.3 GiB.
const (
	maxWorkbookFileBytes = 512 << 20
	maxWorkbookBytes     = 4 << 30
)

func (f *File) openWorkbook(src source) error {
	if err := src.checkWorkbookSize(); err != nil {
		return err
	}
	r, _, err := src.open()
	if err != nil {
		return err
	}
	book, err := excelize.OpenReader(r, excelize.Options{RawCellValue: true, UnzipSizeLimit: maxWorkbookBytes})
	if err != nil {
		return fmt.Errorf("this is a ZIP archive but no readable XLSX workbook (%w): if it holds CSV files, unpack it", err)
	}
	f.closers = append(f.closers, book)
	names := book.GetSheetList()
	props, err := book.GetWorkbookProps()
	if err != nil || len(names) == 0 {
		return errors.New("this is a ZIP archive but no XLSX workbook: unpack it, or save it as .xlsx or CSV")
	}
	f.Format = "XLSX"
	for _, name := range names {
		f.Sheets = append(f.Sheets, Sheet{
			Name:     name,
			Ragged:   true,
			Date1904: props.Date1904 != nil && *props.Date1904,
			Rows:     worksheet{book, name}.rows,
		})
	}
	return nil
}

// checkWorkbookSize counts the bytes, since a gzipped file's own size says nothing of them.
func (s source) checkWorkbookSize() error {
	r, _, err := s.open()
	if err != nil {
		return err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(r, maxWorkbookFileBytes+1))
	if err != nil {
		return unreadable(err)
	}
	if size > maxWorkbookFileBytes {
		return fmt.Errorf("the workbook is larger than the limit of %d MiB: save its sheets as CSV", maxWorkbookFileBytes>>20)
	}
	return nil
}

type worksheet struct {
	book *excelize.File
	name string
}

func (w worksheet) rows(yield func(*Row, error) bool) {
	rows, err := w.book.Rows(w.name)
	if err != nil {
		yield(nil, unreadable(err))
		return
	}
	defer func() { _ = rows.Close() }()
	var row Row
	row.typeOf = func(column int) CellType { return w.cellType(row.Cells[column], column, row.Line) }
	for rows.Next() {
		row.Line++
		if row.Cells, err = rows.Columns(excelize.Options{RawCellValue: true}); err != nil {
			yield(nil, unreadable(err))
			return
		}
		if !yield(&row, nil) {
			return
		}
	}
	if err := rows.Error(); err != nil {
		yield(nil, unreadable(err))
	}
}

var (
	storedNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d+)?$`)
	// As text, 1.234 may be a thousand and more, and a long ID may really end in zeros.
	dependsOnType = regexp.MustCompile(`^(-?[1-9]\d{0,2}\.\d{3}|[1-9]\d{14}0+)$`)
)

// cellType goes by a cell's spelling wherever text and number would mean the same.
// The streaming reader gives no types, and asking for one loads the whole sheet.
func (w worksheet) cellType(cell string, column, line int) CellType {
	if dependsOnType.MatchString(cell) {
		name, _ := excelize.CoordinatesToCellName(column+1, line)
		stored, err := w.book.GetCellType(w.name, name)
		if err == nil && (stored == excelize.CellTypeNumber || stored == excelize.CellTypeUnset) {
			return Float
		}
		return Text
	}
	if storedNumber.MatchString(cell) {
		return Float
	}
	return Text
}

// Package table reads CSV, JSON Lines and XLSX files as rows of text cells.
// It knows nothing of what the cells mean.
package table

import "iter"

// Limits on one row, which keep memory flat whatever a file holds.
const (
	MaxRowBytes = 4 << 20
	MaxColumns  = 16384
)

// Options say how to read a file.
type Options struct {
	// Encoding names the character set of a text file with no byte-order mark. Empty means UTF-8.
	Encoding string
	// IsHeading reports whether a cell is a column's name. It helps to find a CSV file's separator.
	IsHeading func(cell string) bool
}

// File is an open file, with one sheet unless it is a workbook.
type File struct {
	// Format describes the file to a person, such as "CSV with semicolons".
	Format string
	Sheets []Sheet
	// Hidden names the sheets that a spreadsheet does not show, which are not among Sheets.
	Hidden []string
}

// Sheet is a sequence of rows.
type Sheet struct {
	// Name is empty except in a workbook.
	Name string
	// Keyed is set if the first row is known to name the columns.
	Keyed bool
	// Ragged is set if the format places each cell itself, so that a short row has lost nothing.
	Ragged bool
	// Date1904 is set if serial dates count from 1904.
	Date1904 bool
	// Rows starts from the first row at each call, and passes may overlap.
	// A row is valid until the next one is read. An error ends the sequence.
	Rows iter.Seq2[*Row, error]
	// Items, if the rows hold lists of items, is the same sheet with a row for each item.
	Items *Sheet
}

// CellType is what a format says about a cell's value.
type CellType uint8

// The types of cell.
const (
	// Text is spelt as a person or a locale chose.
	Text CellType = iota
	// Number is an exact number in JSON's notation.
	Number
	// Float is a spreadsheet's number, in JSON's notation, of which 15 digits are reliable.
	Float
)

// Row is one row of a sheet.
type Row struct {
	// Line is where the row starts, counted from 1.
	Line  int
	Cells []string
	// Err says why the row could not be split into cells. Later rows are unaffected.
	Err error
	// Offset is about how many bytes of the file have been read; 0 in a workbook.
	Offset int64
	// Shown returns a cell of type Float as the spreadsheet shows it.
	Shown func(column int) string

	types  []CellType
	styles []int
}

// reset empties a row for reuse. A cell that was left past the end of a shorter row would keep its whole line in memory.
func (r *Row) reset() {
	clear(r.Cells)
	r.Cells = r.Cells[:0]
	r.types = r.types[:0]
	r.styles = r.styles[:0]
	r.Err = nil
}

// Type returns the type of the cell in a column, which need not exist.
func (r *Row) Type(column int) CellType {
	if column < 0 || column >= len(r.types) {
		return Text
	}
	return r.types[column]
}

// Cell is a cell that outlasts its row.
type Cell struct {
	text  string
	typ   CellType
	style int
}

// Cell returns the cell in a column, which need not exist.
func (r *Row) Cell(column int) (c Cell) {
	c.typ = r.Type(column)
	if column < len(r.Cells) {
		c.text = r.Cells[column]
	}
	if column < len(r.styles) {
		c.style = r.styles[column]
	}
	return c
}

// Put puts a cell of an earlier row into a column, unless the row of a text file is too short to have that.
func (r *Row) Put(column int, c Cell, ragged bool) {
	if column >= len(r.Cells) && !ragged {
		return
	}
	r.Cells = putAt(r.Cells, column, c.text)
	if c.typ != Text || column < len(r.types) {
		r.types = putAt(r.types, column, c.typ)
		r.styles = putAt(r.styles, column, c.style)
	}
}

func putAt[T any](list []T, i int, item T) []T {
	list = append(list, make([]T, max(0, i+1-len(list)))...)
	list[i] = item
	return list
}

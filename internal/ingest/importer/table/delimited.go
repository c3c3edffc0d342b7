package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

var separators = []struct{ char, name string }{{",", "commas"}, {";", "semicolons"}, {"\t", "tabs"}, {"|", "bars"}}

func openDelimited(t text, head []byte, isHeading func(string) bool) *File {
	best, bestHeadings, bestCells := separators[0], 0, 0
	for _, sep := range separators {
		if headings, cells := trySeparator(head, sep.char, isHeading); headings > bestHeadings || headings == bestHeadings && cells > bestCells {
			best, bestHeadings, bestCells = sep, headings, cells
		}
	}
	return &File{Format: "CSV with " + best.name, Sheets: []Sheet{{Rows: func(yield func(*Row, error) bool) {
		d := &delimited{lines: t.lines(), sep: best.char}
		d.csv = newCSVReader(d, d.sep, false)
		for d.read() {
			if !yield(&d.row, nil) {
				return
			}
		}
		if d.err != nil {
			yield(nil, d.err)
		}
	}}}}
}

// trySeparator returns the most column names that a separator finds in one row,
// and the most separators that it finds in rows of one width.
func trySeparator(head []byte, sep string, isHeading func(string) bool) (headings, cells int) {
	r, byWidth := newCSVReader(bytes.NewReader(head), sep, true), map[int]int{}
	for i := 0; i < 30 && bytes.Contains(head, []byte(sep)); i++ {
		record, _ := r.Read()
		byWidth[len(record)] += len(record) - 1
		cells = max(cells, byWidth[len(record)])
		// One name alone may be a title, or a value that happens to be such a word.
		if found := len(slices.DeleteFunc(record, func(cell string) bool { return isHeading == nil || !isHeading(cell) })); found > 1 {
			headings = max(headings, found)
		}
	}
	return headings, cells
}

func newCSVReader(r io.Reader, sep string, lazy bool) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord, reader.ReuseRecord = rune(sep[0]), lazy, -1, true
	reader.TrimLeadingSpace = sep != "\t" // It would take an empty cell's tab for padding.
	return reader
}

// delimited is one pass over a CSV file. It hands its csv.Reader a line at a time, so that it can
// read a line another way where the quotes are not as CSV has them.
type delimited struct {
	*lines
	sep string
	csv *csv.Reader
	row Row
	// unread is what the csv.Reader has yet to take of the current line, and room how many more bytes the row may have.
	unread string
	room   int
	// continues is set if a quoted cell may run on into the next line.
	continues bool
}

func (d *delimited) Read(p []byte) (int, error) {
	if d.unread == "" {
		if !d.continues {
			return 0, io.EOF
		}
		line, ok := d.next()
		if d.room -= len(line) + 1; d.room < 0 {
			d.err = fmt.Errorf("%w; it may have a quote that is never closed", rowTooLong(d.row.Line))
		}
		if !ok || d.err != nil {
			return 0, io.EOF
		}
		d.unread = line + "\n"
	}
	n := copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

// read reads the next row. It reports false at the file's end or an error.
func (d *delimited) read() bool {
	line, ok := d.next()
	for ok && strings.Trim(line, "\r") == "" {
		line, ok = d.next()
	}
	if !ok {
		return false
	}
	d.row = Row{Line: d.number, Offset: d.pass.offset(), Cells: d.row.Cells[:0]}
	if len(line) < MaxColumns && !strings.Contains(line, `"`) {
		d.row.Cells = slices.AppendSeq(d.row.Cells, strings.SplitSeq(line, d.sep))
		return true
	}
	// Tab-separated text often quotes nothing. There a quote runs on only from a line's last cell.
	d.unread, d.room = line+"\n", MaxRowBytes-len(line)
	d.continues = d.sep != "\t" || strings.HasPrefix(line[strings.LastIndex(line, "\t")+1:], `"`)

	// The reading is strict, because with lazy quotes one stray quote swallows the rows after it.
	var err error
	switch d.row.Cells, err = d.csv.Read(); {
	case len(d.row.Cells) > MaxColumns:
		d.err = fmt.Errorf("line %d has more than the limit of %d columns", d.row.Line, MaxColumns)
	case err == nil:
	case d.number > d.row.Line:
		d.err = cmp.Or(d.err, fmt.Errorf("line %d opens a quote that is not closed properly, so the rows after it cannot be told apart", d.row.Line))
	default:
		d.row.Cells, d.row.Err = d.splitLoosely(line)
	}
	return d.err == nil
}

var (
	paddedQuote = regexp.MustCompile(`" +([,;|\t]|$)`)
	quotedCell  = regexp.MustCompile(`^"(([^"]|"")*)" *$`)
)

// splitLoosely splits one line that has an inch mark in a bare cell, or padding after a quoted one.
// Between tabs, every quote is text unless it encloses a whole cell.
func (d *delimited) splitLoosely(line string) ([]string, error) {
	cells, err := newCSVReader(strings.NewReader(paddedQuote.ReplaceAllString(line, `"$1`)), d.sep, false).Read()
	switch {
	case err != nil && d.sep == "\t":
		cells, err = strings.SplitN(line, d.sep, MaxColumns+1), nil
		for i, cell := range cells {
			if quoted := quotedCell.FindStringSubmatch(cell); quoted != nil {
				cells[i] = strings.ReplaceAll(quoted[1], `""`, `"`)
			}
		}
	case errors.Is(err, csv.ErrBareQuote):
		cells, err = newCSVReader(strings.NewReader(line), d.sep, true).Read()
	}
	if err != nil {
		return nil, errors.New(`a quoted cell is not closed properly; a quote inside one is written ""`)
	}
	return cells, nil
}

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
		d := &delimited{lines: t.lines(), sep: best.char, cell: cellPattern(best.char)}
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

// delimited is one pass over a CSV file. It hands its csv.Reader a line at a time, which bounds a
// row's size, and keeps a line whose quotes are not as CSV has them from spoiling the next.
type delimited struct {
	*lines
	sep  string
	csv  *csv.Reader
	cell *regexp.Regexp
	row  Row
	// unread is what the csv.Reader has yet to take of the current line.
	unread string
	// size and separators are of the row so far.
	size, separators int
	// continues is set if a quoted cell may run on into the next line.
	continues bool
}

// maxSeparators has room for those inside quoted cells. Each of the others costs the csv.Reader 40 bytes.
const maxSeparators = 16 * MaxColumns

// offer adds a line to the row. It reports false, with an error, if that makes the row too large.
func (d *delimited) offer(line string) bool {
	d.size += len(line) + 1
	d.separators += strings.Count(line, d.sep)
	if d.size > MaxRowBytes {
		d.err = fmt.Errorf("%w; it may have a quote that is never closed", rowTooLong(d.row.Line))
	} else if d.separators > maxSeparators && d.number > d.row.Line {
		d.err = d.unclosed()
	} else if d.separators > maxSeparators {
		d.err = d.tooWide()
	} else {
		d.unread = line + "\n"
	}
	return d.err == nil
}

func (d *delimited) tooWide() error {
	return fmt.Errorf("line %d has more than the limit of %d columns", d.row.Line, MaxColumns)
}

func (d *delimited) unclosed() error {
	return fmt.Errorf("line %d opens a quote that is not closed properly, so the rows after it cannot be told apart", d.row.Line)
}

func (d *delimited) Read(p []byte) (int, error) {
	if d.unread == "" {
		if !d.continues {
			return 0, io.EOF
		}
		line, ok := d.next()
		if !ok || !d.offer(line) {
			return 0, io.EOF
		}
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
	d.row.reset()
	d.row.Line = d.number
	d.row.Offset = d.pass.offset()
	if len(line) < MaxColumns && !strings.Contains(line, `"`) {
		d.row.Cells = slices.AppendSeq(d.row.Cells, strings.SplitSeq(line, d.sep))
		return true
	}
	d.size, d.separators = 0, 0
	if !d.offer(line) {
		return false
	}
	// Tab-separated text often quotes nothing. There a quote runs on only from a line's last cell.
	d.continues = d.sep != "\t" || strings.HasPrefix(line[strings.LastIndex(line, "\t")+1:], `"`)

	// The reading is strict, because with lazy quotes one stray quote swallows the rows after it.
	cells, err := d.csv.Read()
	if err != nil && d.number > d.row.Line {
		d.err = cmp.Or(d.err, d.unclosed())
	} else if err != nil {
		clear(cells)
		cells, d.row.Err = d.splitAsTyped(line)
	}
	if len(cells) > MaxColumns {
		d.err = cmp.Or(d.err, d.tooWide())
	}
	d.row.Cells = cells
	return d.err == nil
}

// cellPattern matches a cell and the separator after it. Its groups are the text between quotes that
// enclose the whole cell, or else the text as it stands.
func cellPattern(sep string) *regexp.Regexp {
	sep = regexp.QuoteMeta(sep)
	return regexp.MustCompile(`(?: *"((?:[^"]|"")*)" *|([^` + sep + `]*))` + sep)
}

var errStrayQuote = errors.New(`a quoted cell is not closed properly; a quote inside one is written ""`)

// splitAsTyped splits a line that is not CSV by one rule: a quote is text unless it encloses a whole
// cell, as in 7" record. A cell that only starts with one is refused, since it may hold a separator, except between tabs.
func (d *delimited) splitAsTyped(line string) (cells []string, err error) {
	for _, match := range d.cell.FindAllStringSubmatch(line+d.sep, MaxColumns+1) {
		quoted, bare := match[1], match[2]
		if d.sep != "\t" {
			bare = strings.TrimLeft(bare, " ")
			if strings.HasPrefix(bare, `"`) {
				return nil, errStrayQuote
			}
		}
		cells = append(cells, strings.ReplaceAll(quoted, `""`, `"`)+bare)
	}
	return cells, nil
}

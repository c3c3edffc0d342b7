package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
)

var separators = []struct {
	char rune
	name string
}{{',', "commas"}, {';', "semicolons"}, {'\t', "tabs"}, {'|', "bars"}}

func (f *File) openDelimited(t text, head []byte, isHeading func(string) bool) {
	best, bestHeadings, bestCells := separators[0], 0, 0
	for _, sep := range separators {
		if !bytes.ContainsRune(head, sep.char) {
			continue
		}
		headings, cells := trySeparator(head, sep.char, isHeading)
		if headings > bestHeadings || headings == bestHeadings && cells > bestCells {
			best, bestHeadings, bestCells = sep, headings, cells
		}
	}
	f.Format = "CSV with " + best.name
	f.Sheets = []Sheet{{Rows: delimited{t, best.char}.rows}}
}

// trySeparator returns the most column names that a separator finds in one row,
// and the most separators that it finds in rows of one width.
func trySeparator(head []byte, sep rune, isHeading func(string) bool) (headings, cells int) {
	r := newCSVReader(bytes.NewReader(head), sep)
	r.LazyQuotes = true
	byWidth := map[int]int{}
	for range 30 {
		record, err := r.Read()
		if err != nil {
			break
		}
		byWidth[len(record)] += len(record) - 1
		cells = max(cells, byWidth[len(record)])
		found := 0
		for _, cell := range record {
			if isHeading != nil && isHeading(cell) {
				found++
			}
		}
		// One name alone may be a title, or a value that happens to be such a word.
		if found > 1 {
			headings = max(headings, found)
		}
	}
	return headings, cells
}

func newCSVReader(r io.Reader, sep rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = sep
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = sep != '\t' // It would take an empty cell's tab for padding.
	return reader
}

type delimited struct {
	text
	sep rune
}

// rows reads strictly, because with lazy quotes one stray quote swallows the rows after it.
func (d delimited) rows(yield func(*Row, error) bool) {
	r, offset, err := d.open()
	if err != nil {
		yield(nil, err)
		return
	}
	recent := &window{r: r}
	reader := newCSVReader(recent, d.sep)
	var row Row
	for lines := 0; ; {
		cells, err := reader.Read()
		raw := recent.take(reader.InputOffset())
		trimmed := bytes.TrimLeft(raw, "\r\n")
		row = Row{Line: lines + 1 + bytes.Count(raw[:len(raw)-len(trimmed)], []byte("\n")), Cells: cells, Offset: offset()}
		lines += bytes.Count(raw, []byte("\n"))

		_, misquoted := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return
		case recent.full:
			err = fmt.Errorf("%w; it may have a quote that is never closed", rowTooLong(row.Line))
		case err != nil && !misquoted:
			err = unreadable(err)
		case misquoted && bytes.Contains(bytes.TrimRight(trimmed, "\r\n"), []byte("\n")):
			err = fmt.Errorf("line %d opens a quote that is not closed properly, so the rows after it cannot be told apart", row.Line)
		case len(cells) > MaxColumns:
			err = fmt.Errorf("line %d has more than the limit of %d columns", row.Line, MaxColumns)
		default:
			if misquoted {
				row.Cells, row.Err = d.splitLoosely(trimmed)
			}
			err = d.check(raw, row.Line)
		}
		if err != nil {
			yield(nil, err)
			return
		}
		if !yield(&row, nil) {
			return
		}
	}
}

var paddedQuote = regexp.MustCompile(`" +([,;|\t\r\n]|$)`)

// splitLoosely splits one line that has an inch mark in a bare cell, or padding after a quoted one.
func (d delimited) splitLoosely(line []byte) ([]string, error) {
	cells, err := newCSVReader(bytes.NewReader(paddedQuote.ReplaceAll(line, []byte(`"$1`))), d.sep).Read()
	if errors.Is(err, csv.ErrBareQuote) {
		r := newCSVReader(bytes.NewReader(line), d.sep)
		r.LazyQuotes = true
		cells, err = r.Read()
	}
	if err != nil {
		return nil, errors.New(`a quoted cell is not closed properly; a quote inside one is written ""`)
	}
	return cells, nil
}

// window keeps the bytes that have been read but not yet taken, so that a row can be seen as it was written.
type window struct {
	r     io.Reader
	buf   []byte
	taken int   // how much of buf has been taken
	start int64 // the offset of buf[taken]
	full  bool
}

func (w *window) Read(p []byte) (int, error) {
	if w.taken > 0 {
		w.buf, w.taken = w.buf[:copy(w.buf, w.buf[w.taken:])], 0
	}
	if w.full = len(w.buf) > MaxRowBytes; w.full {
		return 0, io.ErrShortBuffer
	}
	n, err := w.r.Read(p)
	w.buf = append(w.buf, p[:n]...)
	return n, err
}

// take returns the bytes from the last call's end to this one's. They are valid until the next Read.
func (w *window) take(end int64) []byte {
	b := w.buf[w.taken:][:end-w.start]
	w.taken += len(b)
	w.start = end
	return b
}

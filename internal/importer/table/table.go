// Package table reads CSV, JSON Lines and XLSX files as rows of text cells.
// It knows nothing of what the cells mean.
package table

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
)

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

	closers []io.Closer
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
}

// CellType is what a format says about a cell's value.
type CellType uint8

// The types of cell.
const (
	// Text is spelt as a person or a locale chose.
	Text CellType = iota
	// Number is an exact number in JSON's notation.
	Number
	// Float is a number in JSON's notation of which 15 digits are reliable.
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

	typeOf func(column int) CellType
}

// Type returns the type of the cell in a column.
func (r *Row) Type(column int) CellType {
	if r.typeOf == nil || column >= len(r.Cells) {
		return Text
	}
	return r.typeOf(column)
}

// Open opens the file at path. Its content tells its format; its name does not matter.
func Open(path string, opts Options) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	info, err := f.Stat()
	if err == nil && info.Mode().IsRegular() {
		return open(f, info.Size(), opts)
	}
	defer func() { _ = f.Close() }()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder: name the files in it")
	}
	return Read(f, opts)
}

// Read opens a stream. It is copied to a temporary file, since some decisions take a second pass.
func Read(r io.Reader, opts Options) (*File, error) {
	f, err := os.CreateTemp("", "shelfrank-import-")
	if err != nil {
		return nil, err
	}
	// With no name, the copy goes away however the process ends.
	_ = os.Remove(f.Name())
	size, err := io.Copy(f, r)
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	return open(f, size, opts)
}

// Close releases the file.
func (f *File) Close() error {
	var errs []error
	for _, c := range f.closers {
		errs = append(errs, c.Close())
	}
	return errors.Join(errs...)
}

func open(f *os.File, size int64, opts Options) (*File, error) {
	file := &File{closers: []io.Closer{f}}
	if err := file.identify(source{data: f, size: size}, opts); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

func (f *File) identify(src source, opts Options) error {
	magic, err := src.magic()
	if err == nil && bytes.HasPrefix(magic, []byte("\x1f\x8b")) {
		src.gzipped = true
		magic, err = src.magic()
	}
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")):
		return f.openWorkbook(src)
	case bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0")):
		return errors.New("this is an old .xls workbook, or one with a password: save it as .xlsx or CSV, with no password")
	}
	return f.openText(src, opts)
}

package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// This file counts the memory that reading keeps. A file's size says nothing of that: a megabyte of
// gzip can hold a gigabyte of names.

const (
	// sampleBytes is shared by a file's sheets, for the first rows of each.
	sampleBytes = 16 << 20
	// maxHeaderBytes is for the headers of all of an import's sheets, which its summary keeps.
	maxHeaderBytes = 32 << 20

	// What each thing takes besides its text, until it has been stored.
	cellBytes    = 16
	headingBytes = 100
	levelBytes   = 100
	mentionBytes = 400
	productBytes = 700
	variantBytes = 1300
	orderBytes   = 90
	tellingBytes = 50
	shareBytes   = 100
)

var errLargeHeads = fmt.Errorf("the first rows of the import's sheets are over the limit of %d MiB together: import fewer at a time", maxHeaderBytes>>20)

func textBytes(cells []string) (size int) {
	for _, cell := range cells {
		size += len(cell)
	}
	return size
}

// cloneCells copies a row's text, which may be part of a far longer line.
func cloneCells(cells []string) []string {
	cells = slices.Clone(cells)
	for i, cell := range cells {
		cells[i] = strings.Clone(cell)
	}
	return cells
}

func clonePaths(paths []catalog.Path) []catalog.Path {
	for _, path := range paths {
		for i := range path {
			path[i].ID = strings.Clone(path[i].ID)
			path[i].Name = strings.Clone(path[i].Name)
		}
	}
	return paths
}

func pathBytes(paths []catalog.Path) (size int) {
	for _, path := range paths {
		for _, level := range path {
			size += levelBytes + len(level.ID) + len(level.Name)
		}
	}
	return size
}

// countHeader adds a sheet's header to those of the import.
func (r *Reader) countHeader(in *Input, s *sheet) error {
	size := textBytes(s.layout.Header) + headingBytes*len(s.layout.Header)
	in.headerBytes += size
	r.headerBytes += size
	// A sample ends with the row that passes its share, which may be a long one in every sheet.
	s.file.sampled += s.sampled
	if r.headerBytes > maxHeaderBytes || s.file.sampled > sampleBytes+maxHeaderBytes {
		return errLargeHeads
	}
	return nil
}

// patchBytes is what a catalog's row adds. Its values may keep the whole of their cells.
func (r *row) patchBytes(p *catalog.Patch) int {
	size := productBytes + pathBytes(p.Paths)
	if r.sheet.layout.Profile.Variants {
		size += variantBytes
	}
	if p.Tags != nil {
		size += cellBytes * len(*p.Tags)
	}
	if p.URL != nil {
		// It may come of a template, and not of a cell.
		size += len(*p.URL)
	}
	if p.ThumbnailURL != nil {
		// It may be made of the picture's address.
		size += len(*p.ThumbnailURL)
	}
	for _, index := range slices.Concat(r.sheet.layout.Index[:], r.sheet.layout.IfBlank[:]) {
		if index >= 0 && index < len(r.Cells) {
			size += len(r.Cells[index])
		}
	}
	return size
}

// hold tells the caller what the file's products and these orders take.
func (f *File) hold(orders *orderCells) error {
	if f.Hold == nil {
		return nil
	}
	size := f.held
	if orders != nil {
		size += orders.held
	}
	return f.Hold(int64(size))
}

package table

import (
	"bufio"
	"encoding/binary"
	"errors"
	"os"
	"strings"
)

// heldTextBytes is how much of a workbook's texts stays in memory. They come in the order of their
// first use, so these include the statuses, countries and products that most rows repeat.
const heldTextBytes = 8 << 20

// texts holds a workbook's shared strings, which cells refer to by number.
type texts struct {
	count int
	// The first are end to end in held, where number n lies between ends[n] and ends[n+1].
	held strings.Builder
	ends []uint32
	// The others are end to end in spilled, and spilledEnds has their ends likewise, in 4 bytes each.
	spilled, spilledEnds *scratch
	spilledBytes         uint32
}

// scratch is a temporary file that is written once, and then read.
type scratch struct {
	file *os.File
	// buffer keeps its first error until it is flushed.
	buffer *bufio.Writer
}

func newScratch() (*scratch, error) {
	file, err := namelessFile()
	if err != nil {
		return nil, err
	}
	return &scratch{file, bufio.NewWriterSize(file, 64<<10)}, nil
}

func newTexts() *texts { return &texts{ends: []uint32{0}} }

func (t *texts) add(text string) error {
	t.count++
	if t.spilled == nil && t.held.Len()+len(text)+4*t.count <= heldTextBytes {
		t.held.WriteString(text)
		t.ends = append(t.ends, uint32(t.held.Len()))
		return nil
	}
	if t.spilled == nil {
		if err := t.startSpilling(); err != nil {
			return err
		}
	}
	t.spilledBytes += uint32(len(text))
	_, _ = t.spilled.buffer.WriteString(text)
	return t.writeEnd()
}

func (t *texts) startSpilling() (err error) {
	t.spilled, err = newScratch()
	if err != nil {
		return err
	}
	t.spilledEnds, err = newScratch()
	if err != nil {
		return err
	}
	return t.writeEnd()
}

func (t *texts) writeEnd() error {
	buffer := t.spilledEnds.buffer
	_, err := buffer.Write(binary.LittleEndian.AppendUint32(buffer.AvailableBuffer(), t.spilledBytes))
	return err
}

// finish comes between the last add and the first get.
func (t *texts) finish() error {
	if t.spilled == nil {
		return nil
	}
	return errors.Join(t.spilled.buffer.Flush(), t.spilledEnds.buffer.Flush())
}

// get takes a number below count. It returns a copy, so that a cell that is kept does not keep all texts.
func (t *texts) get(n int) (string, error) {
	heldCount := len(t.ends) - 1
	if n < heldCount {
		return strings.Clone(t.held.String()[t.ends[n]:t.ends[n+1]]), nil
	}
	var ends [8]byte
	if _, err := t.spilledEnds.file.ReadAt(ends[:], 4*int64(n-heldCount)); err != nil {
		return "", err
	}
	start, end := binary.LittleEndian.Uint32(ends[:]), binary.LittleEndian.Uint32(ends[4:])
	text := make([]byte, end-start)
	_, err := t.spilled.file.ReadAt(text, int64(start))
	return string(text), err
}

// close lets go of the texts, even while something still refers to their workbook.
func (t *texts) close() {
	for _, s := range []*scratch{t.spilled, t.spilledEnds} {
		if s != nil {
			_ = s.file.Close()
		}
	}
	*t = *newTexts()
}

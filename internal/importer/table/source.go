package table

import (
	"compress/gzip"
	"fmt"
	"io"
)

// source is a file's bytes, which can be read any number of times.
type source struct {
	data    io.ReaderAt
	size    int64
	gzipped bool
}

// open returns the uncompressed bytes, and a function that tells how far into the file they have come.
func (s source) open() (io.Reader, func() int64, error) {
	raw := &countingReader{r: io.NewSectionReader(s.data, 0, s.size)}
	offset := func() int64 { return raw.n }
	if !s.gzipped {
		return raw, offset, nil
	}
	unzipped, err := gzip.NewReader(raw)
	if err != nil {
		return nil, nil, unreadable(err)
	}
	return unzipped, offset, nil
}

func (s source) magic() ([]byte, error) {
	r, _, err := s.open()
	if err != nil {
		return nil, err
	}
	magic, err := io.ReadAll(io.LimitReader(r, 4))
	if err != nil {
		return nil, unreadable(err)
	}
	return magic, nil
}

func unreadable(err error) error {
	return fmt.Errorf("the file is damaged or cut short: %w", err)
}

type countingReader struct {
	r io.Reader
	n int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

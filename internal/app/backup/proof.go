package backup

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
)

// checkRows has pg_restore read a whole archive, and compares each table's rows with its count.
func (s *session) checkRows(ctx context.Context, archive io.Reader, counts map[string]int64) error {
	found := &rowCounter{rows: map[string]int64{}}
	if err := s.run(ctx, archive, found, "pg_restore", "--data-only", "--file=-"); err != nil {
		return err
	}
	for _, table := range slices.Sorted(maps.Keys(counts)) {
		if rows, dumped := found.rows[table]; !dumped {
			return fmt.Errorf("it lacks the table %s", table)
		} else if rows != counts[table] {
			return fmt.Errorf("it has %d of the %d rows of %s", rows, counts[table], table)
		}
	}
	return nil
}

// rowCounter counts the rows of each COPY statement in a script. A row is one line, and none reads as the closing \. does.
type rowCounter struct {
	rows map[string]int64
	// table is "" outside a statement's data.
	table string
	// line is the start of the line so far, which is all that matters of it.
	line []byte
}

func (c *rowCounter) Write(p []byte) (int, error) {
	const longestName = 512
	for part := range bytes.Lines(p) {
		c.line = append(c.line, part[:min(len(part), longestName-len(c.line))]...)
		if part[len(part)-1] != '\n' {
			break
		}
		if string(c.line) == "\\.\n" {
			c.table = ""
		} else if c.table != "" {
			c.rows[c.table]++
		} else if rest, begins := bytes.CutPrefix(c.line, []byte("COPY ")); begins {
			name, _, _ := bytes.Cut(rest, []byte(" ("))
			c.table, c.rows[string(name)] = string(name), 0
		}
		c.line = c.line[:0]
	}
	return len(p), nil
}

// heldBack passes on all but the end of a stream. A backup that is piped elsewhere cannot be taken
// back, but without its end pg_restore refuses it.
type heldBack struct {
	to   io.Writer
	held bytes.Buffer
	// err is that of a write, of which the program that fills the stream knows only a broken pipe.
	err error
}

func (h *heldBack) Write(p []byte) (int, error) {
	const end = 1 << 20
	h.held.Write(p)
	if extra := h.held.Len() - end; extra > 0 {
		_, h.err = h.to.Write(h.held.Next(extra))
		if h.err != nil {
			return 0, h.err
		}
	}
	return len(p), nil
}

func (h *heldBack) release() error {
	_, err := h.held.WriteTo(h.to)
	return err
}

package importer

import (
	"context"
	"io"
)

// batchBytes is the size at which a batch takes no further file: about 60,000 events.
const batchBytes = 10 << 20

// batch is the files of one transaction. Small files share one, because a transaction for each
// would cost more than their rows. It is the io.Reader of their COPY.
type batch struct {
	ctx    context.Context // Read cannot take one.
	writer *writer
	files  []*File
	// alone is set for a catalog, whose refusal by the database must not take other files with it.
	alone  bool
	bytes  int
	unread []byte
	closed bool
}

func (b *batch) Read(p []byte) (int, error) {
	for len(b.unread) == 0 {
		if b.closed {
			return 0, io.EOF
		}
		if err := b.advance(); err != nil {
			return 0, err
		}
	}
	n := copy(p, b.unread)
	b.unread = b.unread[n:]
	return n, nil
}

// advance takes the writer's next piece, or closes the batch between two files.
func (b *batch) advance() error {
	w := b.writer
	next, err := w.peek(b.ctx)
	if err != nil {
		return err
	}
	if !w.midFile && (next == nil || len(b.files) > 0 && (b.alone || next.alone || b.bytes >= batchBytes)) {
		b.unread, b.closed = []byte(copyTrailer), true
		return nil
	}
	if next == nil {
		return io.ErrUnexpectedEOF
	}
	w.next, w.midFile = nil, next.end == nil
	b.unread, b.bytes, b.alone = next.rows, b.bytes+len(next.rows), b.alone || next.alone
	if next.end != nil {
		b.files = append(b.files, next.end)
	}
	if w.req.Progress != nil {
		w.req.Progress(next.done, w.totalBytes)
	}
	return nil
}

// peek returns the next piece without taking it, or nil after the last.
func (w *writer) peek(ctx context.Context) (*piece, error) {
	if w.next == nil {
		select {
		case next, ok := <-w.pieces:
			if !ok {
				return nil, ctx.Err()
			}
			w.next = &next
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return w.next, nil
}

package importer

import (
	"context"
	"os"

	"github.com/shelfrank/shelfrank/internal/importer/record"
)

// Reading runs up to piecesAhead × pieceBytes ahead of storing.
const (
	pieceBytes  = 128 << 10
	piecesAhead = 128
)

// piece is the next part of a file, on its way from the reader to the writer.
type piece struct {
	// rows holds events in COPY's binary format.
	rows []byte
	// done is how many bytes of all the files have been read.
	done int64
	// alone asks that the file that follows has a transaction to itself.
	alone bool
	// end is set on a file's last piece.
	end *File
}

// readFiles sends every file as pieces. Events carry their file's index in the request.
func readFiles(ctx context.Context, reader *record.Reader, req Request, pieces chan<- piece) error {
	var next piece
	send := func() error {
		select {
		case pieces <- next:
			next = piece{done: next.done}
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	size, _ := sizes(req.Paths)
	for i, path := range req.Paths {
		f, start := &File{Path: path}, next.done
		f.read(ctx, reader, req, func(file *record.File) { next.alone = file.HasCatalog() }, record.Sink{
			Progress: func(offset int64) { next.done = start + min(offset, size[i]) },
			Event: func(e *record.Event) error {
				if next.rows == nil {
					next.rows = make([]byte, 0, pieceBytes+4096)
				}
				if next.rows = appendEvent(next.rows, i, e); len(next.rows) < pieceBytes {
					return nil
				}
				return send()
			},
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		next.end, next.done = f, start+size[i]
		if err := send(); err != nil {
			return err
		}
	}
	return nil
}

// sizes returns each file's size, which is 0 for a stream, and their sum.
func sizes(paths []string) (each []int64, total int64) {
	each = make([]int64, len(paths))
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil && path != Stdin {
			each[i] = info.Size()
			total += each[i]
		}
	}
	return each, total
}

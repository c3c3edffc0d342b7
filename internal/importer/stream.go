package importer

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/shelfrank/shelfrank/internal/calendar"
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

// The rows are encoded here, not by pgx.CopyFrom, so that they can wait as bytes while the last
// batch is stored, and cost no allocation each.
const (
	copyHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	copyTrailer = "\xff\xff"
	copyNull    = "\xff\xff\xff\xff"
	// PostgreSQL counts from 2000-01-01.
	epochDay    calendar.Date = 10957
	epochMicros               = int64(epochDay) * 24 * int64(time.Hour/time.Microsecond)
)

// appendEvent appends a row of staged_events.
func appendEvent(b []byte, file int, e *record.Event) []byte {
	withdraws, ordered := e.Part == record.Withdrawal, !e.OrderedAt.IsZero()
	row := copyRow(append(b, 0, 16)).digest(&e.Digest)
	if withdraws {
		row = row.digest(&e.Withdraws)
	} else {
		row = row.null()
	}
	row = row.time(e.At, true).time(e.OrderedAt, ordered).int64(e.Quantity).int64(e.Amount)
	row = row.day(e.Day, true).day(e.OrderedDay, ordered).int32(file).int32(e.Line).int32(int(e.Part)).bool(e.Identified)
	return row.text(string(e.Type)).text(e.Product).text(e.Member).text(e.Order)
}

// copyRow appends fields in COPY's binary format: a length, then the value.
type copyRow []byte

func (r copyRow) null() copyRow { return append(r, copyNull...) }

func (r copyRow) raw32(n int) copyRow { return binary.BigEndian.AppendUint32(r, uint32(n)) }

func (r copyRow) int32(n int) copyRow { return r.raw32(4).raw32(n) }

func (r copyRow) int64(n int64) copyRow { return binary.BigEndian.AppendUint64(r.raw32(8), uint64(n)) }

func (r copyRow) digest(d *record.Digest) copyRow { return append(r.raw32(len(d)), d[:]...) }

func (r copyRow) bool(v bool) copyRow {
	if v {
		return append(r.raw32(1), 1)
	}
	return append(r.raw32(1), 0)
}

func (r copyRow) text(s string) copyRow {
	if s == "" {
		return r.null()
	}
	return append(r.raw32(len(s)), s...)
}

func (r copyRow) time(t time.Time, known bool) copyRow {
	if !known {
		return r.null()
	}
	return r.int64(t.UnixMicro() - epochMicros)
}

func (r copyRow) day(d calendar.Date, known bool) copyRow {
	if !known {
		return r.null()
	}
	return r.int32(int(d - epochDay))
}

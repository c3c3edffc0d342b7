package importer

import (
	"encoding/binary"
	"time"

	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/importer/record"
)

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

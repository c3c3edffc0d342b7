package record

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Event is one thing that a row says happened.
type Event struct {
	ledger.Row
	Line int
}

// reversalTag stands for the type in the digest of a line's reversal. The rest is the line's own,
// so that a line is reversed once, whichever date each export gives to its cancellation.
const reversalTag = "REVERSAL"

// subject is whom and what a row is about, and when.
type subject struct {
	id, order, product, member string
	moment
}

// digest identifies a row's event under a tag. Stored digests depend on every byte of this: it may never change.
func (s *subject) digest(source, tag string, e *Event) ledger.Digest {
	if s.id != "" && e.Part == ledger.Main {
		return activity.Digest(s.id).Bytes
	}
	var space [256]byte
	b := space[:0]
	text := func(s string) { b = append(binary.BigEndian.AppendUint32(b, uint32(len(s))), s...) }
	number := func(n int64) { b = binary.BigEndian.AppendUint64(b, uint64(n)) }
	if s.id != "" {
		b = append(b, "part\x00"...)
		text(tag)
		text(s.id)
	} else {
		b = append(b, "row\x00"...)
		for _, s := range [...]string{source, tag, s.order, s.product, s.member} {
			text(s)
		}
		number(s.at.UnixMicro())
		number(e.Quantity)
		number(e.Amount)
	}
	sum := sha256.Sum256(b)
	return ledger.Digest(sum[:])
}

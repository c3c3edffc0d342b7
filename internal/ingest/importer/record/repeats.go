package record

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// telling is one event's word of a purchase.
type telling struct {
	at   ledger.Instant
	line int
}

// firstTellings holds the earliest telling of each item that was bought, by a digest of its order, product and quantity.
// A page that is reloaded sends its purchase again, and an export of events is in no order.
type firstTellings map[uint64]telling

func (r *row) telling() (key uint64, t telling) {
	t.at = ledger.InstantOf(r.moment(column.Time).at)
	// In JSON, the items of one event share its line.
	if r.sheet.Keyed {
		t.line = r.Line
	}
	return xxhash.Sum64String(r.id(column.Order) + "\x00" + cmp.Or(r.id(column.Product), r.id(column.Name)) + "\x00" + keyword(r.cell(r.index(column.Quantity)))), t
}

func (r *row) isPurchase() bool {
	return r.sheet.types[keyword(r.cell(r.index(column.Type)))] == "order" && r.has(column.Order)
}

func collectTellings(ctx context.Context, s *sheet) (firstTellings, error) {
	first := firstTellings{}
	err := s.readAhead(ctx, func(r *row) error {
		if !r.isPurchase() {
			return nil
		}
		key, t := r.telling()
		known, again := first[key]
		if r.err == nil && (!again || cmp.Or(cmp.Compare(t.at, known.at), cmp.Compare(t.line, known.line)) < 0) {
			first[key] = t
		}
		if !again {
			s.file.held += tellingBytes
		}
		if len(first) > maxJoinedOrders {
			return fmt.Errorf("there are more purchased items than the limit of %d to be held while repeats are found: import a part at a time", maxJoinedOrders)
		}
		return nil
	})
	return first, err
}

// repeats reports whether an earlier event has told of the row's purchase.
func (f firstTellings) repeats(r *row) bool {
	if f == nil || !r.isPurchase() {
		return false
	}
	key, t := r.telling()
	return r.err == nil && f[key] != t
}

package engine

import "github.com/shelfrank/shelfrank/internal/derive/score"

// Lists that v0.1.0 and v0.2.0 stored are in format 1, until they are next published. It has no count of
// signals. Each entry holds the first six, and the buyers of those with flagBuyersV1 follow the last entry:
//
//	1 | truncated | divisor | terms | (signal, curve, weight)… | entries | entry… | (−1 | buyers | [weighed sum])…
const (
	headFormatV1 = 1
	signalsV1    = 6
	flagBuyersV1 = 16
)

func (r *reader) entriesV1(entries []Entry) {
	var bought []*Entry
	for i := range entries {
		if r.entry(&entries[i], signalsV1)&flagBuyersV1 != 0 {
			bought = append(bought, &entries[i])
		}
	}
	buyers := score.Buyers.Index()
	for _, e := range bought {
		r.int() // Always −1.
		r.signals(e, buyers, buyers+1)
	}
}

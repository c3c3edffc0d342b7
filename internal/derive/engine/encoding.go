package engine

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/score"
)

// A stored head is, with floats as 8 little-endian bytes and integers as signed varints:
//
//	format | signals | truncated | divisor | terms | (signal, curve, weight)… | entries | entry…
//	entry: flags | key | score | [boost] | signals | [weighed sums]
//
// It says how many signals its entries have, so a list that was stored before one was added reads as 0 in that.
const headFormat = 2

const (
	flagCarried = 1 << iota
	flagHidden
	flagBoost
	flagWeighed
)

var errDamaged = errors.New("a stored list is damaged; a rebuild of its date publishes it again")

// AppendTo appends the head's stored form.
func (h *Head) AppendTo(b []byte) []byte {
	b = appendInts(b, headFormat, int64(score.NumSignals), flag(h.Truncated, 1))
	b = appendInts(appendFloats(b, h.Divisor), int64(len(h.Terms)))
	for _, t := range h.Terms {
		b = appendFloats(appendInts(b, int64(t.Signal.Index()), int64(slices.Index(score.Curves[:], t.Curve))), t.Weight)
	}
	b = appendInts(b, int64(len(h.Entries)))
	for i := range h.Entries {
		b = h.Entries[i].appendTo(b)
	}
	return b
}

func (e *Entry) appendTo(b []byte) []byte {
	flags := flag(e.Carried, flagCarried) | flag(e.Hidden, flagHidden) | flag(e.Boost != 0, flagBoost) | flag(e.Weighed != nil, flagWeighed)
	b = appendFloats(appendInts(b, flags, int64(e.Key)), e.Score)
	if e.Boost != 0 {
		b = appendFloats(b, e.Boost)
	}
	b = appendInts(b, e.Signals[:]...)
	if e.Weighed != nil {
		b = appendFloats(b, e.Weighed[:]...)
	}
	return b
}

// ReadHead reads a stored head, and returns what follows it.
func ReadHead(data []byte) (h *Head, rest []byte, err error) {
	r := reader{data: data}
	switch r.int() {
	case headFormat:
		signals := int(r.below(score.NumSignals + 1))
		h = r.head()
		for i := range h.Entries {
			r.entry(&h.Entries[i], signals)
		}
	case headFormatV1:
		h = r.head()
		r.entriesV1(h.Entries)
	default:
		r.damaged = true
	}
	if r.damaged {
		return nil, nil, errDamaged
	}
	return h, r.data, nil
}

func flag(set bool, bit int64) int64 {
	if set {
		return bit
	}
	return 0
}

func appendInts(b []byte, values ...int64) []byte {
	for _, v := range values {
		b = binary.AppendVarint(b, v)
	}
	return b
}

func appendFloats(b []byte, values ...float64) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
	}
	return b
}

// reader gives zeros once the data proves damaged.
type reader struct {
	data    []byte
	damaged bool
}

// head reads a head up to the count of its entries, and allocates that many empty ones for the caller to fill.
func (r *reader) head() *Head {
	h := &Head{Truncated: r.int() != 0, Divisor: r.float()}
	h.Terms = make([]score.Term, r.below(score.MaxTerms+1))
	for i := range h.Terms {
		h.Terms[i] = score.Term{Signal: score.Signals[r.below(score.NumSignals)].Signal, Curve: score.Curves[r.below(len(score.Curves))], Weight: r.float()}
	}
	h.Entries = make([]Entry, r.below(len(r.data)))
	return h
}

// start reads an entry as far as its score, and returns its flags.
func (r *reader) start(e *Entry) (flags int64) {
	flags = r.int()
	e.Key = int32(r.int())
	e.Score = r.float()
	e.Carried = flags&flagCarried != 0
	e.Hidden = flags&flagHidden != 0
	return flags
}

// entry reads an entry that has so many signals, and returns its flags.
func (r *reader) entry(e *Entry, signals int) (flags int64) {
	flags = r.start(e)
	if flags&flagBoost != 0 {
		e.Boost = r.float()
	}
	if flags&flagWeighed != 0 {
		e.Weighed = new([score.NumSignals]float64)
	}
	r.signals(e, 0, signals)
	return flags
}

// signals reads an entry's signals from first to before end.
func (r *reader) signals(e *Entry, first, end int) {
	for c := first; c < end; c++ {
		e.Signals[c] = r.int()
	}
	for c := first; c < end && e.Weighed != nil; c++ {
		e.Weighed[c] = r.float()
	}
}

func (r *reader) int() int64 {
	v, n := binary.Varint(r.data)
	if n <= 0 {
		r.damaged = true
		return 0
	}
	r.data = r.data[n:]
	return v
}

func (r *reader) below(limit int) int64 {
	if v := r.int(); v >= 0 && v < int64(limit) {
		return v
	}
	r.damaged = true
	return 0
}

func (r *reader) float() float64 {
	if len(r.data) < 8 {
		r.damaged = true
		return 0
	}
	v := math.Float64frombits(binary.LittleEndian.Uint64(r.data))
	r.data = r.data[8:]
	return v
}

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
//	format | truncated | divisor | terms | (signal, curve, weight)… | entries | entry… | later…
//	entry: flags | key | score | [boost] | 6 signals | [6 weighed sums]
//	later: −n | n signals | [n weighed sums]
//
// Signals beyond the first six come last, for each entry with flagLater. A list that was stored
// before a signal was added so reads as 0 in it, and an earlier release can still read a new list.
const headFormat = 1

const (
	flagCarried = 1 << iota
	flagHidden
	flagBoost
	flagWeighed
	flagLater
)

var errDamaged = errors.New("a stored list is damaged; a rebuild of its date publishes it again")

// AppendTo appends the head's stored form.
func (h *Head) AppendTo(b []byte) []byte {
	b = appendInts(b, headFormat, flag(h.Truncated, 1))
	b = appendInts(appendFloats(b, h.Divisor), int64(len(h.Terms)))
	for _, t := range h.Terms {
		b = appendFloats(appendInts(b, int64(t.Signal.Index()), int64(slices.Index(score.Curves[:], t.Curve))), t.Weight)
	}
	b = appendInts(b, int64(len(h.Entries)))
	for i := range h.Entries {
		b = h.Entries[i].appendFirst(b)
	}
	for i := range h.Entries {
		if e := &h.Entries[i]; e.hasLater() {
			b = e.appendSignals(appendInts(b, int64(score.FirstSignals-score.NumSignals)), score.FirstSignals, score.NumSignals)
		}
	}
	return b
}

func (e *Entry) appendFirst(b []byte) []byte {
	flags := flag(e.Carried, flagCarried) | flag(e.Hidden, flagHidden) | flag(e.Boost != 0, flagBoost) | flag(e.Weighed != nil, flagWeighed) | flag(e.hasLater(), flagLater)
	b = appendFloats(appendInts(b, flags, int64(e.Key)), e.Score)
	if e.Boost != 0 {
		b = appendFloats(b, e.Boost)
	}
	return e.appendSignals(b, 0, score.FirstSignals)
}

func (e *Entry) hasLater() bool {
	for c := score.FirstSignals; c < score.NumSignals; c++ {
		if e.Signals[c] != 0 || e.Weighed != nil && e.Weighed[c] != 0 {
			return true
		}
	}
	return false
}

func (e *Entry) appendSignals(b []byte, first, end int) []byte {
	if b = appendInts(b, e.Signals[first:end]...); e.Weighed != nil {
		b = appendFloats(b, e.Weighed[first:end]...)
	}
	return b
}

// ReadHead reads a stored head, and returns what follows it.
func ReadHead(data []byte) (h *Head, rest []byte, err error) {
	r := reader{data: data}
	if r.int() != headFormat {
		return nil, nil, errDamaged
	}
	h = &Head{Truncated: r.int() != 0, Divisor: r.float()}
	h.Terms = make([]score.Term, r.below(score.MaxTerms+1))
	for i := range h.Terms {
		h.Terms[i] = score.Term{Signal: score.Signals[r.below(score.NumSignals)].Signal, Curve: score.Curves[r.below(len(score.Curves))], Weight: r.float()}
	}
	h.Entries = make([]Entry, r.below(len(data)))
	var later []*Entry
	for i := range h.Entries {
		if e := &h.Entries[i]; r.first(e)&flagLater != 0 {
			later = append(later, e)
		}
	}
	for _, e := range later {
		r.signals(e, score.FirstSignals, score.FirstSignals-int(r.int()))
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

// start reads an entry as far as its score, and returns its flags.
func (r *reader) start(e *Entry) (flags int64) {
	flags = r.int()
	e.Key, e.Score, e.Carried, e.Hidden = int32(r.int()), r.float(), flags&flagCarried != 0, flags&flagHidden != 0
	return flags
}

// first reads what appendFirst wrote, and returns the entry's flags.
func (r *reader) first(e *Entry) (flags int64) {
	if flags = r.start(e); flags&flagBoost != 0 {
		e.Boost = r.float()
	}
	if flags&flagWeighed != 0 {
		e.Weighed = new([score.NumSignals]float64)
	}
	r.signals(e, 0, score.FirstSignals)
	return flags
}

// signals reads an entry's signals from first to before end, and drops those of a later release.
func (r *reader) signals(e *Entry, first, end int) {
	for c := first; c < end && !r.damaged; c++ {
		if sum := r.int(); c < score.NumSignals {
			e.Signals[c] = sum
		}
	}
	for c := first; c < end && !r.damaged && e.Weighed != nil; c++ {
		if sum := r.float(); c < score.NumSignals {
			e.Weighed[c] = sum
		}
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

package engine

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ranking/score"
)

// A stored head is, with floats as 8 little-endian bytes and integers as signed varints:
//
//	format | truncated | divisor | terms | (signal, curve, weight)… | entries | entry…
//	entry: flags | key | score | [boost] | 6 signals | [6 weighed sums]
const headFormat = 1

const (
	flagCarried = 1 << iota
	flagHidden
	flagBoost
	flagWeighed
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
		e := &h.Entries[i]
		flags := flag(e.Carried, flagCarried) | flag(e.Hidden, flagHidden) | flag(e.Boost != 0, flagBoost) | flag(e.Weighed != nil, flagWeighed)
		b = appendFloats(appendInts(b, flags, int64(e.Key)), e.Score)
		if e.Boost != 0 {
			b = appendFloats(b, e.Boost)
		}
		b = appendInts(b, e.Signals[:]...)
		if e.Weighed != nil {
			b = appendFloats(b, e.Weighed[:]...)
		}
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
		h.Terms[i] = score.Term{Signal: score.Signals[r.below(score.NumSignals)], Curve: score.Curves[r.below(len(score.Curves))], Weight: r.float()}
	}
	h.Entries = make([]Entry, r.below(len(data)))
	for i := range h.Entries {
		flags, e := r.int(), &h.Entries[i]
		e.Key, e.Score, e.Carried, e.Hidden = int32(r.int()), r.float(), flags&flagCarried != 0, flags&flagHidden != 0
		if flags&flagBoost != 0 {
			e.Boost = r.float()
		}
		for c := range e.Signals {
			e.Signals[c] = r.int()
		}
		if flags&flagWeighed != 0 {
			e.Weighed = new([score.NumSignals]float64)
			for c := range e.Weighed {
				e.Weighed[c] = r.float()
			}
		}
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

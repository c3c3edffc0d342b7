// Package varint writes and reads the numbers and texts of packed values.
package varint

import (
	"encoding/binary"
	"errors"
)

// ErrDamaged is the error of a value that ends too soon.
var ErrDamaged = errors.New("a packed value is damaged")

// Append appends signed numbers.
func Append(b []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		b = binary.AppendVarint(b, n)
	}
	return b
}

// AppendText appends texts, each after its length.
func AppendText(b []byte, texts ...string) []byte {
	for _, s := range texts {
		b = binary.AppendUvarint(b, uint64(len(s)))
		b = append(b, s...)
	}
	return b
}

// Reader reads a packed value from its start. After a fault it gives zeros, and Err tells of it.
type Reader struct {
	packed []byte
	// copied is made when the first text is read, so that all texts share one allocation.
	copied  string
	at      int
	damaged bool
}

// NewReader returns a reader of the value.
func NewReader(packed []byte) *Reader { return &Reader{packed: packed} }

// More reports whether there is more to read.
func (r *Reader) More() bool { return r.at < len(r.packed) }

// Err returns ErrDamaged if a read has failed.
func (r *Reader) Err() error {
	if r.damaged {
		return ErrDamaged
	}
	return nil
}

// Fail marks the value as damaged, for a caller that has read something impossible.
func (r *Reader) Fail() {
	r.damaged = true
	r.at = len(r.packed)
}

// Uint reads what binary.AppendUvarint wrote.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.packed[r.at:])
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.at += size
	return n
}

// Int reads a number that Append wrote.
func (r *Reader) Int() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Count reads, as Uint does, how many items follow. Each must take at least a byte.
func (r *Reader) Count() int {
	n := r.Uint()
	if n > uint64(len(r.packed)-r.at) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Text reads a text that AppendText wrote.
func (r *Reader) Text() string {
	size := r.Count()
	if r.copied == "" {
		r.copied = string(r.packed)
	}
	r.at += size
	return r.copied[r.at-size : r.at]
}

// Fill reads as many bytes as into holds.
func (r *Reader) Fill(into []byte) {
	n := copy(into, r.packed[r.at:])
	r.at += n
	if n < len(into) {
		r.Fail()
	}
}

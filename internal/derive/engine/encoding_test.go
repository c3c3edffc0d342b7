package engine

import (
	"reflect"
	"testing"

	"github.com/shelfrank/shelfrank/internal/derive/score"
)

func TestAHeadReadsTheSameInBothFormats(t *testing.T) {
	want := &Head{Truncated: true, Divisor: 2, Terms: []score.Term{{Signal: score.Buyers, Curve: score.Curves[0], Weight: 3}}, Entries: make([]Entry, 3)}
	for i := range want.Entries {
		want.Entries[i].Key = int32(i)
		want.Entries[i].Score = 0.5
		copy(want.Entries[i].Signals[:], []int64{1, 2, 3, 4, 5, 6, int64(7 * i)})
	}
	want.Entries[2].Weighed = &[score.NumSignals]float64{0: 1.5, 6: 2.5}

	v1 := appendFloats(appendInts(nil, 1, 1), 2)
	v1 = appendFloats(appendInts(v1, 1, 6, 0), 3)
	v1 = appendInts(v1, 3)
	for key, flags := range []int64{0, 16, 16 | flagWeighed} {
		v1 = appendFloats(appendInts(v1, flags, int64(key)), 0.5)
		v1 = appendInts(v1, 1, 2, 3, 4, 5, 6)
	}
	v1 = appendFloats(v1, 1.5, 0, 0, 0, 0, 0)
	v1 = appendFloats(appendInts(v1, -1, 7, -1, 14), 2.5)

	for format, stored := range map[int][]byte{1: v1, 2: want.AppendTo(nil)} {
		got, rest, err := ReadHead(append(stored, "next"...))
		if err != nil || string(rest) != "next" || !reflect.DeepEqual(got, want) {
			t.Errorf("format %d gave %+v, %q, %v", format, got, rest, err)
		}
		for size := range stored {
			if _, _, err := ReadHead(stored[:size]); err == nil {
				t.Errorf("format %d was read from its first %d bytes", format, size)
			}
		}
	}
}

package ledger

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDifferenceLeadsFromOneStateToTheNextAndTouchesNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	state := func() []Entry {
		r := Report{Order: "1", State: State{Member: []string{"ada", "ada", "bo"}[random.IntN(3)]}}
		for range random.IntN(6) {
			r.Entries = append(r.Entries, Entry{Type: []Type{Order, Cancel}[random.IntN(2)], Product: "A", Quantity: random.Int64N(2)})
		}
		r.identify()
		return r.Entries
	}
	byKey := func(entries []Entry) map[Key]Entry {
		held := map[Key]Entry{}
		for _, e := range entries {
			held[e.Key] = e
		}
		return held
	}
	for range 2000 {
		before, after := state(), state()
		removed, added := Difference(before, after)
		held := byKey(before)
		for _, e := range removed {
			if held[e.Key] != e || slices.Contains(after, e) {
				t.Fatalf("%+v is removed from %+v for %+v", e, before, after)
			}
			delete(held, e.Key)
		}
		size := len(held) + len(added)
		if maps.Copy(held, byKey(added)); size != len(after) || !maps.Equal(held, byKey(after)) {
			t.Fatalf("%+v leads to %+v, and not to %+v", before, held, after)
		}
	}
}

func TestPackedRowsComeBackAsTheyWere(t *testing.T) {
	rows := []Row{
		{Entry: Entry{Key: Key{Digest: Digest{1}}, Type: View, Product: "é", At: 1 << 50, Day: 20000}},
		{Part: Unsold, Identified: true, Whole: true, Withdraws: Digest{2}, Former: Digest{3}, Entry: Entry{
			Type: Cancel, Product: "A", Member: "ada", Order: "#1", Market: "de", At: 9, Day: 8, OrderedAt: 7, OrderedDay: 6, Quantity: 5, Amount: 1e14,
		}},
	}
	packed := rows[1].Pack(nil)
	if got, err := Unpack(nil, append(rows[0].Pack(nil), packed...)); err != nil || !slices.Equal(got, rows) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for size := 1; size < len(packed); size++ {
		if _, err := Unpack(nil, packed[:size]); err == nil {
			t.Errorf("the first %d bytes passed for a row", size)
		}
	}
}

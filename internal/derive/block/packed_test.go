package block

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestATableSurvivesPacking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		var table, unpacked, zero Table
		slots, sparseness := 1+random.IntN(Size), 1<<random.IntN(12)
		table.Reset(slots)
		for slot := range slots {
			if random.IntN(sparseness) > 0 {
				continue
			}
			for c := range table {
				// Each column has the edges of one width, and of the next.
				if edge := int64(1) << []int{0, 7, 15, 31, 62}[(c+slots)%5]; (c+sparseness)%3 > 0 {
					table[c][slot] = []int64{0, edge - 1, -edge, edge - int64(slots%2), -edge - int64(slots%2)}[random.IntN(5)]
				}
			}
		}
		packed := table.Pack()
		if len(packed) > 0 && (packed.check() != nil || packed[:len(packed)-1].check() == nil) {
			t.Fatal("check does not tell a whole block from a cut one")
		}
		unpacked.Reset(slots)
		unpacked.Add(packed, 1)
		if !reflect.DeepEqual(unpacked, table) {
			t.Fatalf("%d slots, one in %d filled, came back different", slots, sparseness)
		}
		zero.Reset(slots)
		unpacked.Add(packed, -1)
		if !reflect.DeepEqual(unpacked, zero) {
			t.Fatal("subtracting a day left something of it")
		}
	}
}

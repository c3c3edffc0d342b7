package shelf

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestALayoutKeepsItsRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const products = 14
		brands := rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "b"}), products, products).Draw(t, "brands")
		keys := rapid.Int32Range(0, products-1)
		candidates := rapid.Map(keys, func(key int32) candidate { return candidate{key, brands[key]} })
		l := layout{size: rapid.IntRange(1, 10).Draw(t, "size"), maxPerBrand: rapid.IntRange(0, 3).Draw(t, "maxPerBrand")}
		l.pins = rapid.MapOfN(rapid.IntRange(1, l.size), candidates, 0, min(l.size, 4)).Draw(t, "pins")
		l.excluded, l.filtered = rapid.MapOfN(keys, rapid.Just(true), 0, 3).Draw(t, "excluded"), rapid.MapOfN(keys, rapid.Just(true), 0, 3).Draw(t, "filtered")
		ranked, filling := rapid.SliceOfDistinct(candidates, rapid.ID).Draw(t, "ranked"), rapid.SliceOfDistinct(candidates, rapid.ID).Draw(t, "filling")
		l.sources = []source{{Ranked, 7, slices.Values(ranked)}, {Filled, 30, slices.Values(filling)}}
		items, offered := l.items(), slices.Concat(ranked, filling)

		shown, ofBrand, last := map[int32]Item{}, map[string]int{}, -1
		for i, item := range items {
			if _, twice := shown[item.Key]; twice || l.excluded[item.Key] || item.Position != i+1 || i >= l.size {
				t.Fatalf("%v is out of place in %v", item, items)
			}
			shown[item.Key] = item
			if item.Reason == Pinned {
				ofBrand[brands[item.Key]]++
			}
		}
		// A product that is pinned twice has its first position, or an earlier one if the shelf has closed up.
		pinned := map[int32]bool{}
		for position := 1; position <= l.size; position++ {
			if pin, has := l.pins[position]; has && !l.excluded[pin.key] && !pinned[pin.key] {
				pinned[pin.key] = true
				if item := shown[pin.key]; item.Reason != Pinned || item.Position > position || item.Position < position && len(items) == l.size {
					t.Fatalf("the pin on %d is not kept in %v", position, items)
				}
			}
		}
		// Every other item is the first on offer that may be shown, and a short shelf has none left.
		next := func() int {
			return slices.IndexFunc(offered, func(c candidate) bool {
				isFull := l.maxPerBrand > 0 && c.brandID != "" && ofBrand[c.brandID] >= l.maxPerBrand
				isTaken := pinned[c.key] || slices.Contains(offered[:last+1], c)
				return !isFull && !isTaken && !l.excluded[c.key] && !l.filtered[c.key]
			})
		}
		for _, item := range items {
			if item.Reason == Pinned && pinned[item.Key] {
				continue
			}
			last = next()
			if last < 0 || offered[last].key != item.Key || (item.Reason == Ranked) != (last < len(ranked)) {
				t.Fatalf("%v is not the next on offer in %v", item, items)
			}
			ofBrand[brands[item.Key]]++
		}
		if len(items) < l.size && next() >= 0 {
			t.Fatalf("%v is short, though %v is on offer", items, offered[next()])
		}
	})
}

package block

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// buyers is the column of the buyers. Unlike the others it is no sum of the variants' figures, so it is
// counted from the postings whenever a day is packed.
var buyers = firstColumns + score.Buyers.Index() - score.FirstSignals

// purchases are the units that buyers ordered, or below 0 gave back, of the products in some slots.
type purchases []purchase

type purchase struct {
	slot         int
	buyer, units int64
}

// add takes in a posting for a slot, unless that is negative.
func (ps *purchases) add(slot int, p *posting.Posting) {
	if slot >= 0 && p.Figures[posting.Bought] != 0 {
		*ps = append(*ps, purchase{slot, p.Buyer, p.Figures[posting.Bought]})
	}
}

// eachKept visits, for each slot and buyer, the net units if they are above 0.
func (ps purchases) eachKept(visit func(slot int, units int64)) {
	slices.SortFunc(ps, func(a, b purchase) int { return cmp.Or(cmp.Compare(a.slot, b.slot), cmp.Compare(a.buyer, b.buyer)) })
	var net int64
	for i, p := range ps {
		net += p.units
		if i+1 < len(ps) && ps[i+1].slot == p.slot && ps[i+1].buyer == p.buyer {
			continue
		}
		if net > 0 {
			visit(p.slot, net)
		}
		net = 0
	}
}

// countBuyers adds to each slot of a column the number of buyers who kept some of its product.
func (ps purchases) countBuyers(column []int64) {
	ps.eachKept(func(slot int, _ int64) { column[slot]++ })
}

// Kept is the net units of a product's buyers who kept any: those of the largest, and those of all.
type Kept struct{ Largest, Units int64 }

// KeptUnits returns what the buyers of some listed products kept of what they ordered on some days.
func KeptUnits(ctx context.Context, q *dbgen.Queries, days calendar.Range, keys []int32) (map[int32]Kept, error) {
	keys = SortedSet(slices.Clone(keys))
	variants, err := variantsOfKeys(ctx, q, keys)
	if err != nil {
		return nil, err
	}
	var bought purchases
	err = posting.Read(ctx, q, slices.Collect(days.All()), append(variants.variantsOf(keys), keys...), func(p *posting.Posting) {
		bought.add(indexIn(keys, variants.countsFor(p.Product)), p)
	})
	kept := map[int32]Kept{}
	bought.eachKept(func(slot int, units int64) {
		k := kept[keys[slot]]
		kept[keys[slot]] = Kept{max(k.Largest, units), k.Units + units}
	})
	return kept, err
}

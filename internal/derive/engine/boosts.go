package engine

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/score"
)

// boosts finds each product's boost under each formula, a chunk at a time.
type boosts struct {
	categories []string
	// subtrees lists the boosted categories and all their descendants. boosting maps each of those to the boosted
	// categories at or above it: with Kitchen boosted, "mugs" maps to "kitchen".
	subtrees   []string
	boosting   map[string][]string
	byCategory map[*score.Formula]map[string]float64
	bySlot     map[*score.Formula][]float64
	// ahead holds the members of the boosted categories with the keys from aheadFirst to before aheadEnd, in order.
	ahead                []dbgen.ProductsInCategoriesRow
	aheadFirst, aheadEnd int32
}

// readAhead is how many keys one statement finds the boosts of, when chunks come in order.
const readAhead = 32 * block.Size

func newBoosts(targets []Target) *boosts {
	b := &boosts{byCategory: map[*score.Formula]map[string]float64{}, bySlot: map[*score.Formula][]float64{}}
	for _, t := range targets {
		if len(t.Formula.Boosts) == 0 || b.byCategory[t.Formula] != nil {
			continue
		}
		b.byCategory[t.Formula] = map[string]float64{}
		for _, boost := range t.Formula.Boosts {
			b.byCategory[t.Formula][boost.CategoryID] = boost.Boost
			b.categories = append(b.categories, boost.CategoryID)
		}
	}
	return b
}

// load gives each product the largest boost among its categories and their ancestors.
func (b *boosts) load(ctx context.Context, q *dbgen.Queries, keys []int32) error {
	if len(b.categories) == 0 {
		return nil
	}
	if err := b.loadSubtrees(ctx, q); err != nil {
		return err
	}
	rows, err := b.members(ctx, q, keys)
	if err != nil {
		return err
	}
	for f, byCategory := range b.byCategory {
		values := resized(b.bySlot[f], len(keys))
		clear(values)
		boosted := make([]bool, len(keys))
		for _, row := range rows {
			slot, _ := slices.BinarySearch(keys, row.ProductKey)
			for _, category := range b.boosting[row.CategoryID] {
				if boost, has := byCategory[category]; has && (!boosted[slot] || boost > values[slot]) {
					values[slot] = boost
					boosted[slot] = true
				}
			}
		}
		b.bySlot[f] = values
	}
	return nil
}

// members finds which of the products are in the boosted categories. For a contiguous range of keys with fewer
// categories than products it looks up by category, and otherwise by product.
func (b *boosts) members(ctx context.Context, q *dbgen.Queries, keys []int32) ([]dbgen.ProductsInCategoriesRow, error) {
	first, last := keys[0], keys[len(keys)-1]
	if isRange := int(last-first) < len(keys); !isRange || len(keys) < len(b.subtrees) {
		return q.ProductsInCategories(ctx, keys, b.subtrees)
	}
	if first < b.aheadFirst || last >= b.aheadEnd {
		b.aheadFirst = first
		b.aheadEnd = first + readAhead
		found, err := q.ProductsInCategoriesBetween(ctx, dbgen.ProductsInCategoriesBetweenParams{CategoryIds: b.subtrees, FirstKey: first, LastKey: b.aheadEnd - 1})
		if err != nil {
			return nil, err
		}
		b.ahead = b.ahead[:0]
		for _, row := range found {
			b.ahead = append(b.ahead, dbgen.ProductsInCategoriesRow(row))
		}
		slices.SortFunc(b.ahead, func(x, y dbgen.ProductsInCategoriesRow) int { return cmp.Compare(x.ProductKey, y.ProductKey) })
	}
	at := func(key int32) int {
		return sort.Search(len(b.ahead), func(i int) bool { return b.ahead[i].ProductKey >= key })
	}
	return b.ahead[at(first):at(last+1)], nil
}

func (b *boosts) loadSubtrees(ctx context.Context, q *dbgen.Queries) error {
	if b.boosting != nil {
		return nil
	}
	rows, err := q.CategorySubtrees(ctx, b.categories)
	if err != nil {
		return err
	}
	b.boosting = map[string][]string{}
	for _, row := range rows {
		b.subtrees = append(b.subtrees, row.ID)
		b.boosting[row.ID] = append(b.boosting[row.ID], row.RootID)
	}
	return nil
}

func (b *boosts) of(f *score.Formula) []float64 { return b.bySlot[f] }

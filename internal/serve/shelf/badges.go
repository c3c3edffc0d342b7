package shelf

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/serve/charge"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// MaxTop is the lowest rank that a badge can have.
const MaxTop = 100

// BadgeQuery says which ranks earn a badge.
type BadgeQuery struct {
	Period span.Period
	// Date is nil for today, and Formula empty for the default.
	Date           *calendar.Date
	Formula        string
	Top, MinBuyers int
}

// Badge is a product's rank in a category, or in the whole shop if that is nil.
type Badge struct {
	Rank     int
	Category *catalog.Label
	// CategoryName tells the category from others of its name.
	CategoryName *string
	// size is the number of products in the category, and depth its level in the tree.
	size, depth int
}

// leadersKey names the head of a category's ranking. The whole shop's ID is empty.
type leadersKey struct {
	edition    ranking.Edition
	categoryID string
	top        int
}

type leaders struct {
	// keys are in order of rank.
	keys []int32
	size int
}

// Badges returns the badges of each product, by key, best first. It takes a fixed number of
// statements, however many products and categories there are.
func (s *Service) Badges(ctx context.Context, sh *shop.Shop, q BadgeQuery, keys []int32) (map[int32][]*Badge, error) {
	if err := field.Count("top", q.Top, MaxTop); err != nil {
		return nil, err
	}
	if err := checkMinBuyers(q.MinBuyers); err != nil {
		return nil, err
	}
	listing, err := s.rankings.Listing(ctx, sh, ranking.Query{Period: q.Period, Window: span.Rolling, Date: q.Date, Formula: q.Formula})
	if err != nil {
		return nil, err
	}
	order, err := listing.Ordering(ctx)
	if err != nil {
		return nil, err
	}
	keys = slices.DeleteFunc(slices.Clone(keys), func(key int32) bool {
		e, listed := order.Of(key)
		return !listed || e.Signals[score.Buyers.Index()] < int64(q.MinBuyers)
	})
	if len(keys) == 0 {
		return nil, nil
	}
	tree, err := s.catalog.Tree(ctx, sh)
	if err != nil {
		return nil, err
	}
	categories, err := s.catalog.CategoriesOf(ctx, sh, keys)
	if err != nil {
		return nil, err
	}
	// contenders holds the products that may have a badge in each category.
	contenders := map[string]map[int32]bool{"": {}}
	for _, key := range keys {
		contenders[""][key] = true
		for _, category := range categories[key] {
			for id := category.ID; id != ""; id = tree.Parent(id) {
				if contenders[id] == nil {
					contenders[id] = map[int32]bool{}
				}
				contenders[id][key] = true
			}
		}
	}
	// Their namesakes have no contenders, but their sizes say whether shoppers can see them.
	namesakes := namesakesOf(tree, contenders)
	for _, ids := range namesakes {
		for _, id := range ids {
			if contenders[id] == nil {
				contenders[id] = map[int32]bool{}
			}
		}
	}
	all, err := s.leadersOf(ctx, sh, leadersKey{edition: listing.Edition, top: q.Top}, order, tree, slices.Collect(maps.Keys(contenders)))
	if err != nil {
		return nil, err
	}
	badges := make(map[int32][]*Badge, len(keys))
	for id, l := range all {
		if len(contenders[id]) == 0 {
			continue
		}
		rivals := slices.DeleteFunc(slices.Clone(namesakes[nameOf(tree.Label(id))]), func(other string) bool { return other == id || all[other].size == 0 })
		name := distinctName(tree, id, rivals)
		for i, key := range l.keys {
			if !contenders[id][key] {
				continue
			}
			badge := &Badge{Rank: i + 1, size: l.size}
			if id != "" {
				badge.Category = tree.Label(id)
				badge.CategoryName = &name
				badge.depth = len(tree.Path(id))
			}
			badges[key] = append(badges[key], badge)
		}
	}
	for _, list := range badges {
		slices.SortFunc(list, func(a, b *Badge) int {
			if order := cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.size, b.size), cmp.Compare(b.depth, a.depth)); order != 0 || a == b {
				return order
			}
			return cmp.Compare(a.Category.ID, b.Category.ID)
		})
	}
	return badges, nil
}

// leadersOf returns the leaders of each category, and computes together those that the cache lacks.
func (s *Service) leadersOf(ctx context.Context, sh *shop.Shop, key leadersKey, order *engine.Ordering, tree *catalog.Tree, ids []string) (map[string]leaders, error) {
	all := make(map[string]leaders, len(ids))
	var missing []string
	for _, key.categoryID = range ids {
		if l, known := s.leaders.Peek(key); known {
			all[key.categoryID] = l
		} else {
			missing = append(missing, key.categoryID)
		}
	}
	if missing == nil {
		return all, nil
	}
	members, err := s.membersOf(ctx, sh, tree, missing)
	if err != nil {
		return nil, err
	}
	places := make([][]engine.Place, len(missing))
	for i, id := range missing {
		if id == "" {
			places[i] = order.All()
		} else {
			places[i] = order.Among(members[id])
		}
	}
	charges, err := s.chargesOf(ctx, catalogKey{sh.ID, tree.Version})
	if err != nil {
		return nil, err
	}
	goods, err := firstGoods(ctx, s.db.Shop(sh.ID), order, places, charges, key.top)
	if err != nil {
		return nil, err
	}
	for i, id := range missing {
		l := leaders{keys: goods[i], size: len(members[id])}
		if id == "" {
			l.size = math.MaxInt
		}
		key.categoryID = id
		all[id] = l
		s.leaders.Put(key, l)
	}
	return all, nil
}

// chargesKey has the number of products too, since one that a sale creates does not raise the catalog's version.
type chargesKey struct {
	catalog  catalogKey
	products int32
}

// chargesOf returns all of a shop's charges. A page's badges depend on thousands of leaders, whose names take too long to read each time.
func (s *Service) chargesOf(ctx context.Context, key catalogKey) (map[int32]bool, error) {
	q := s.db.Shop(key.shopID)
	products, err := q.ProductCount(ctx)
	if err != nil {
		return nil, err
	}
	return s.charges.Get(ctx, chargesKey{key, products}, func(ctx context.Context) (map[int32]bool, error) {
		return charge.AllPassedOver(ctx, q)
	})
}

// firstGoods returns the first so many products of each ranking that are no charges. If postage sold best,
// the best of the goods is number 1.
func firstGoods(ctx context.Context, q *dbgen.Queries, order *engine.Ordering, rankings [][]engine.Place, charges map[int32]bool, top int) ([][]int32, error) {
	depth := top + len(charges)
	heads := make([]*engine.Head, len(rankings))
	for i, places := range rankings {
		heads[i] = order.Head(places, depth)
	}
	if err := engine.NewSorter(q).Cut(ctx, heads, func(int) int { return depth }); err != nil {
		return nil, err
	}
	goods := make([][]int32, len(heads))
	for i, head := range heads {
		for _, e := range head.Entries {
			if !charges[e.Key] && len(goods[i]) < top {
				goods[i] = append(goods[i], e.Key)
			}
		}
	}
	return goods, nil
}

// membersOf returns the visible products in or below each category, each once.
func (s *Service) membersOf(ctx context.Context, sh *shop.Shop, tree *catalog.Tree, ids []string) (map[string][]int32, error) {
	q := s.db.Shop(sh.ID)
	unlisted, err := s.unlisted.Get(ctx, catalogKey{sh.ID, tree.Version}, func(ctx context.Context) ([]int32, error) {
		keys, err := q.UnlistedKeys(ctx)
		return block.SortedSet(keys), err
	})
	if err != nil {
		return nil, err
	}
	rows, err := q.CategoryMembers(ctx, tree.Subtree(ids...))
	if err != nil {
		return nil, err
	}
	members := make(map[string][]int32, len(ids))
	for _, id := range ids {
		members[id] = nil
	}
	for _, row := range rows {
		keys := slices.DeleteFunc(row.Keys, func(key int32) bool { _, found := slices.BinarySearch(unlisted, key); return found })
		for _, category := range tree.Path(row.ID) {
			if others, wanted := members[category.ID]; wanted {
				members[category.ID] = append(others, keys...)
			}
		}
	}
	for id, keys := range members {
		members[id] = block.SortedSet(keys)
	}
	return members, nil
}

package ranking

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// MaxDays is the longest window of a best-seller list that is asked for by its days.
const MaxDays = 366

// ListKind is what a list is of.
type ListKind string

// The kinds of list.
const (
	BestSellers ListKind = "BEST_SELLERS"
	Trending    ListKind = "TRENDING"
	// Together is for shelves alone.
	Together ListKind = "TOGETHER"
)

// errListKind is the fault of a kind that only a shelf can have.
func errListKind(list ListKind) error {
	return fault.New(fault.Invalid, "list", "list must be BEST_SELLERS or TRENDING here, not %s", list)
}

// GroupKind is what products are grouped by.
type GroupKind string

// The kinds of group.
const (
	Categories GroupKind = "CATEGORY"
	Brands     GroupKind = "BRAND"
)

// Grouping asks for a list of categories or brands.
type Grouping struct {
	By   GroupKind
	List ListKind
	// ParentID is the category whose children are ranked, or empty for those that have no parent.
	ParentID string
	Market   string
}

// Group is a category or a brand on a list.
type Group struct {
	*catalog.Label
	Score float64
}

type groupsKey struct {
	tallyKey
	Grouping
}

// Groups returns the first 100 categories or brands, by the sum of their visible products' signal or by
// its trend. The list is shared, and must not be changed.
func (s *Service) Groups(ctx context.Context, sh *shop.Shop, m Measure, g Grouping) (_ []Group, err error) {
	g, err = g.clean(m)
	if err != nil {
		return nil, err
	}
	if err := catalog.Resolve(ctx, s.db.Shop(sh.ID), catalog.CategoryLabel, &g.ParentID); err != nil {
		return nil, err
	}
	key, err := s.tallyKeyOf(ctx, sh, m, g.Market, s.now())
	if err != nil {
		return nil, err
	}
	if g.List == BestSellers {
		key.baseline = calendar.NoDays
	}
	return s.groups.Get(ctx, groupsKey{key, g}, func(ctx context.Context) (groups []Group, err error) {
		tally, err := s.tally(ctx, sh, key)
		if err != nil {
			return nil, err
		}
		err = s.onDemand(ctx, sh, func(q *dbgen.Queries) (err error) {
			groups, err = g.rank(ctx, q, tally)
			return err
		})
		return groups, err
	})
}

func (g Grouping) clean(m Measure) (_ Grouping, err error) {
	switch g.List {
	case Trending:
		err = m.checkTrend()
	case BestSellers:
		err = field.Count("days", m.Days, MaxDays)
	default:
		err = errListKind(g.List)
	}
	if err != nil {
		return g, err
	}
	g.ParentID, err = field.OptionalID("parentId", g.ParentID)
	if err != nil {
		return g, err
	}
	if g.By == Brands && g.ParentID != "" {
		return g, fault.New(fault.Invalid, "parentId", "brands have no parents: parentId goes with by: CATEGORY")
	}
	g.Market, err = field.Market(g.Market)
	return g, err
}

func (g Grouping) rank(ctx context.Context, q *dbgen.Queries, tally *engine.Tally) (groups []Group, err error) {
	members, err := g.members(ctx, q)
	if err != nil {
		return nil, err
	}
	visible, err := withoutHidden(ctx, q, engine.Filter{})
	if err != nil {
		return nil, err
	}
	for label, keys := range members {
		seen, usual := tally.Sum(block.SortedSet(keys), visible)
		if trend, listed := tally.All.Trend(seen, usual); g.List == Trending && listed {
			groups = append(groups, Group{&label, trend.Score})
		} else if g.List == BestSellers && seen > 0 {
			groups = append(groups, Group{&label, float64(seen)})
		}
	}
	slices.SortFunc(groups, func(a, b Group) int { return engine.Compare(a.Score, b.Score, a.ID, b.ID) })
	return slices.Clone(groups[:min(len(groups), field.MaxPage)]), nil
}

// members returns the products of each group that is to be ranked, some of them more than once.
func (g Grouping) members(ctx context.Context, q *dbgen.Queries) (map[catalog.Label][]int32, error) {
	members := map[catalog.Label][]int32{}
	if g.By == Brands {
		rows, err := q.KeysByBrand(ctx)
		for _, row := range rows {
			members[catalog.Label{ID: row.ID, Name: row.Name}] = row.ProductKeys
		}
		return members, err
	}
	tree, err := catalog.ReadTree(ctx, q)
	if err != nil {
		return nil, err
	}
	rows, err := q.KeysByCategory(ctx)
	for _, row := range rows {
		for _, category := range tree.Path(row.ID) {
			if tree.Parent(category.ID) == g.ParentID {
				members[*category] = append(members[*category], row.ProductKeys...)
			}
		}
	}
	return members, err
}

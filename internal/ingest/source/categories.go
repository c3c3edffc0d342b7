package source

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Category is one of a platform's categories. Its name must be fit for an ID, and its parent is 0 at the top.
type Category struct {
	Name   string
	Parent int64
	// URL is nil to keep its link.
	URL *string
}

// PutCategories takes all of a platform's categories by their numbers, gives the catalog their names, links and parents, and
// returns the path of each. One that is seen for the first time gets the ID that an import would give it, if that is free.
func (t *Turn) PutCategories(ctx context.Context, all map[int64]Category) (map[int64]catalog.Path, error) {
	ids, err := t.LabelIDs(ctx, CategoryKind)
	if err != nil {
		return nil, err
	}
	tree, err := catalog.ReadTree(ctx, t.service.DB.Shop(t.Shop.ID))
	if err != nil {
		return nil, err
	}
	exists := func(number int64) bool { _, ok := all[number]; return ok }
	named := pathsOf(all, nil)
	catalog.MarkShared(slices.Collect(maps.Values(named)))
	parentsFirst := slices.SortedFunc(maps.Keys(all), func(a, b int64) int {
		return cmp.Or(cmp.Compare(len(named[a]), len(named[b])), cmp.Compare(a, b))
	})
	var lifted, placed []catalog.CategoryPatch
	for _, number := range parentsFirst {
		c := all[number]
		parentID := ""
		if exists(c.Parent) {
			parentID = ids[c.Parent]
		}
		if ids[number] == "" {
			ids.Choose(number, exists, tree.Identify(named[number], parentID), named[number].ID())
		}
		lifted = append(lifted, catalog.CategoryPatch{ID: ids[number], Name: c.Name, URL: c.URL, ParentID: new("")})
		placed = append(placed, catalog.CategoryPatch{ID: ids[number], ParentID: &parentID})
	}
	if err := t.KeepLabelIDs(ctx, CategoryKind, ids); err != nil {
		return nil, err
	}
	// Every category is first moved to the top level and then under its parent, so that swapping a parent and its child
	// forms no cycle. One that would be too deep stays at the top.
	return pathsOf(all, ids), t.hold(ctx, func(tx postgres.Tx) error {
		_, err := catalog.UpsertCategories(ctx, tx, append(lifted, placed...))
		return err
	})
}

// pathsOf cuts paths at the catalog's depth, which also ends one that runs in a circle.
func pathsOf(all map[int64]Category, ids LabelIDs) map[int64]catalog.Path {
	paths := make(map[int64]catalog.Path, len(all))
	for number := range all {
		var path catalog.Path
		for n := number; all[n].Name != "" && len(path) < catalog.MaxDepth; n = all[n].Parent {
			path = append(path, catalog.Level{ID: ids[n], Name: all[n].Name})
		}
		slices.Reverse(path)
		paths[number] = path
	}
	return paths
}

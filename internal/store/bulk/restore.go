package bulk

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// changes returns the products' details before and after an import, and now, under the catalog's lock.
func changes(ctx context.Context, tx postgres.Tx, importID int64, ids []string) (before, after, now map[string]state, err error) {
	if _, err := tx.CatalogLock(ctx); err != nil {
		return nil, nil, nil, err
	}
	rows, err := tx.ImportProductsRead(ctx, ids, importID)
	if err != nil {
		return nil, nil, nil, err
	}
	before, after = map[string]state{}, map[string]state{}
	for _, row := range rows {
		var was, is state
		if err := errors.Join(json.Unmarshal(row.Before, &was), json.Unmarshal(row.After, &is)); err != nil {
			return nil, nil, nil, err
		}
		before[row.ProductID], after[row.ProductID] = was, is
	}
	now, err = states(ctx, tx, ids)
	return before, after, now, err
}

// freeVariants takes away the parents that an import gave. It comes before any former parent is
// given back, so that the order of the products cannot matter.
func freeVariants(ctx context.Context, tx postgres.Tx, importID int64, ids []string) error {
	before, after, now, err := changes(ctx, tx, importID, ids)
	if err != nil {
		return err
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return now[id].ParentID != after[id].ParentID })
	patches := make([]catalog.Patch, len(ids))
	for i, id := range ids {
		freed := after[id]
		freed.ParentID, freed.Alias = "", false
		patches[i], after[id] = catalog.Patch{ID: id, ParentID: new("")}, freed
	}
	if _, err := catalog.Upsert(ctx, tx, patches); err != nil {
		return err
	}
	return recordChanges(ctx, tx, importID, false, ids, before, after)
}

func restoreProducts(ctx context.Context, tx postgres.Tx, importID int64, ids []string) error {
	before, after, now, err := changes(ctx, tx, importID, ids)
	if err != nil {
		return err
	}
	var patches, parents []catalog.Patch
	var names []naming
	for _, id := range ids {
		patch := revertPatch(id, before[id], after[id], now[id])
		// A former parent that has since become a variant is refused, and the product stands alone.
		if patch.ParentID != nil {
			parents, patch.ParentID = append(parents, catalog.Patch{ID: id, ParentID: patch.ParentID, Alias: before[id].Alias}), nil
		} else if revert(before[id].Alias, after[id].Alias, now[id].Alias) != nil && now[id].ParentID == before[id].ParentID {
			// Only a product that has been freed can turn from a variant into an alias.
			parents = append(parents, catalog.Patch{ID: id, ParentID: new("")}, catalog.Patch{ID: id, ParentID: new(now[id].ParentID), Alias: before[id].Alias})
		}
		patches = append(patches, patch)
		if now[id].Name == after[id].Name && now[id].NameSource == after[id].NameSource {
			names = append(names, naming{id, before[id].Name, before[id].NameSource})
		}
	}
	if _, err := catalog.Upsert(ctx, tx, append(patches, parents...)); err != nil {
		return err
	}
	return setNames(ctx, tx, names)
}

// revertPatch sets back each detail that is still as the import left it.
func revertPatch(id string, before, after, now state) catalog.Patch {
	p := catalog.Patch{
		ID: id, Imported: true,
		Price: revert(before.Price, after.Price, now.Price), URL: revert(before.URL, after.URL, now.URL),
		ImageURL: revert(before.ImageURL, after.ImageURL, now.ImageURL), ParentID: revert(before.ParentID, after.ParentID, now.ParentID),
		Available: revert(before.Available, after.Available, now.Available), Hidden: revert(before.Hidden, after.Hidden, now.Hidden),
		ReleasedAt: revert(before.ReleasedAt, after.ReleasedAt, now.ReleasedAt),
	}
	if slices.Equal(now.Tags, after.Tags) {
		p.Tags = &before.Tags
	}
	if brand := revert(before.BrandID, after.BrandID, now.BrandID); brand != nil {
		p.Brand = &catalog.Label{ID: *brand}
	}
	if slices.Equal(now.CategoryIDs, after.CategoryIDs) {
		categories := make([]catalog.Label, len(before.CategoryIDs))
		for i, id := range before.CategoryIDs {
			categories[i].ID = id
		}
		p.Categories = &categories
	}
	return p
}

func revert[T comparable](before, after, now T) *T {
	if now != after || before == after {
		return nil
	}
	return &before
}

package bulk

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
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
	parentIDs := make([]string, len(ids))
	for i, id := range ids {
		parentIDs[i] = now[id].ParentID
	}
	hidden, err := hiddenAfterUndo(ctx, tx, importID, parentIDs)
	if err != nil {
		return err
	}
	var patches []catalog.Patch
	for _, id := range ids {
		// A variant that the import created for a hidden product keeps that parent. Alone, it would be visible.
		if !wasCreated(id, before[id]) || !hidden[now[id].ParentID] {
			patches = append(patches, catalog.Patch{ID: id, ParentID: new("")})
		}
		// With no parent on record, restoreProducts leaves the present one alone.
		freed := after[id]
		freed.ParentID = ""
		freed.Alias = false
		after[id] = freed
	}
	if _, err := catalog.Upsert(ctx, tx, patches); err != nil {
		return err
	}
	return recordChanges(ctx, tx, importID, false, ids, before, after)
}

// hiddenAfterUndo returns those of the products that will be hidden once the import is undone.
func hiddenAfterUndo(ctx context.Context, tx postgres.Tx, importID int64, ids []string) (map[string]bool, error) {
	before, after, now, err := changes(ctx, tx, importID, ids)
	if err != nil {
		return nil, err
	}
	rows, err := tx.ProductsForEdit(ctx, ids)
	hidden := make(map[string]bool, len(rows))
	for _, row := range rows {
		hidden[row.ID] = row.Hidden
		if reverted := revertHidden(row.ID, before[row.ID], after[row.ID], now[row.ID]); reverted != nil {
			hidden[row.ID] = *reverted || row.HiddenByHand
		}
	}
	return hidden, err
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
			names = append(names, naming{id, before[id].Name, nameSourceOf(before[id])})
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
		Available: revert(before.Available, after.Available, now.Available), Hidden: revertHidden(id, before, after, now),
		ReleasedAt:   revert(before.ReleasedAt, after.ReleasedAt, now.ReleasedAt),
		RegularPrice: revert(before.RegularPrice, after.RegularPrice, now.RegularPrice), MaxPrice: revert(before.MaxPrice, after.MaxPrice, now.MaxPrice),
		ThumbnailURL: revert(before.ThumbnailURL, after.ThumbnailURL, now.ThumbnailURL),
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

// revertHidden keeps hidden a product that the import created so. An undo deletes no product, and nobody could see this one before.
func revertHidden(id string, before, after, now state) *bool {
	if wasCreated(id, before) {
		return nil
	}
	return revert(before.Hidden, after.Hidden, now.Hidden)
}

func revert[T comparable](before, after, now T) *T {
	if now != after || before == after {
		return nil
	}
	return &before
}

// namedByActivity stands for catalog.NamedByID in the record of a product that events had made known before an import.
// Such a product has no details, so its record would otherwise equal that of a product that the import created.
const namedByActivity = "activity"

func nameSourceOf(recorded state) string {
	if recorded.NameSource == namedByActivity {
		return catalog.NamedByID
	}
	return recorded.NameSource
}

// wasCreated reports whether a product's state before an import is that of one that did not exist.
func wasCreated(id string, before state) bool {
	return reflect.DeepEqual(before, state{Name: id, NameSource: catalog.NamedByID, Price: catalog.NoPrice, Available: true})
}

// markKnown gives namedByActivity to the products that exist with no details, and that the patches are about to hide or
// to make variants. An undo then shows them again.
func markKnown(ctx context.Context, tx postgres.Tx, patches []catalog.Patch, before map[string]state) error {
	var bare []string
	for _, p := range patches {
		if (orZero(p.Hidden) || orZero(p.ParentID) != "") && wasCreated(p.ID, before[p.ID]) {
			bare = append(bare, p.ID)
		}
	}
	known, err := catalog.Listings(ctx, tx.Queries, bare)
	for id := range known {
		marked := before[id]
		marked.NameSource = namedByActivity
		before[id] = marked
	}
	return err
}

package importer

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/shelfrank/shelfrank/internal/catalog"
	"github.com/shelfrank/shelfrank/internal/postgres"
)

func restoreProducts(ctx context.Context, tx postgres.Tx, importID int64) (int, error) {
	if _, err := tx.CatalogLock(ctx); err != nil {
		return 0, err
	}
	rows, err := tx.ImportProductsTake(ctx, importID)
	if err != nil {
		return 0, err
	}
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.ProductID
	}
	current, err := states(ctx, tx, ids)
	if err != nil {
		return 0, err
	}
	var patches, parents []catalog.Patch
	var names []naming
	for _, row := range rows {
		var before, after state
		if err := errors.Join(json.Unmarshal(row.Before, &before), json.Unmarshal(row.After, &after)); err != nil {
			return 0, err
		}
		now := current[row.ProductID]
		patch := revertPatch(row.ProductID, before, after, now)
		// Every variant is set free before any is given back, so that the order cannot matter.
		if patch.ParentID != nil && *patch.ParentID != "" {
			parents, patch.ParentID = append(parents, catalog.Patch{ID: patch.ID, ParentID: patch.ParentID}), new("")
		}
		patches = append(patches, patch)
		if now.Name == after.Name && now.NameSource == after.NameSource {
			names = append(names, naming{row.ProductID, before.Name, before.NameSource})
		}
	}
	// A former parent that has since become a variant is refused, and the product stands alone.
	if _, err := catalog.Upsert(ctx, tx, append(patches, parents...)); err != nil {
		return 0, err
	}
	return len(rows), setNames(ctx, tx, names)
}

// revertPatch sets back each detail that is still as the import left it.
func revertPatch(id string, before, after, now state) catalog.Patch {
	p := catalog.Patch{
		ID: id, Imported: true,
		Price: revert(before.Price, after.Price, now.Price), URL: revert(before.URL, after.URL, now.URL),
		ImageURL: revert(before.ImageURL, after.ImageURL, now.ImageURL), ParentID: revert(before.ParentID, after.ParentID, now.ParentID),
		Available: revert(before.Available, after.Available, now.Available), Hidden: revert(before.Hidden, after.Hidden, now.Hidden),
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

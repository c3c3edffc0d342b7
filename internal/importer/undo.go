package importer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/audit"
	"github.com/shelfrank/shelfrank/internal/catalog"
	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Import is a past import. Products counts those whose details it changed, until it is undone.
type Import = dbgen.ImportListRow

// List returns the shop's imports, newest first.
func (s *Service) List(ctx context.Context, sh *shop.Shop) ([]Import, error) {
	return s.db.Shop(sh.ID).ImportList(ctx)
}

// Undone says what Undo took back.
type Undone struct {
	Events   int64
	Products int
	// Overlapping holds the later imports that met duplicates on the same days. Rows that they
	// shared with this one are gone until their files are imported again.
	Overlapping []int64
}

// Undo removes an import's events, and restores the details of products that it changed and that
// nothing has changed since. The lists are marked, and left for a ranking run.
func (s *Service) Undo(ctx context.Context, sh *shop.Shop, actor string, id int64) (undone Undone, err error) {
	err = inStaging(ctx, s.db, sh, func(tx postgres.Tx) error {
		if err := tx.ImportsLock(ctx); err != nil {
			return err
		}
		imports, err := tx.ImportList(ctx)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(imports, func(i Import) bool { return i.ID == id })
		if at < 0 {
			return fault.New(fault.NotFound, "id", "shop %s has no import %d", sh.Slug, id)
		}
		if imports[at].UndoneAt != nil {
			return fault.New(fault.WrongState, "id", "import %d is undone already", id)
		}
		undone.Overlapping = overlapping(imports[at], imports[:at])

		if undone.Events, err = tx.StagedRemove(ctx, id); err != nil {
			return err
		}
		if err := tx.ImportOrdersRelease(ctx); err != nil {
			return err
		}
		if undone.Products, err = restoreProducts(ctx, tx, id); err != nil {
			return err
		}
		if err := addMetrics(ctx, tx, sh, s.now()); err != nil {
			return err
		}
		if err := tx.StagedDropEmptyMetrics(ctx); err != nil {
			return err
		}
		if err := tx.ImportMarkUndone(ctx, s.now(), id); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Change{
			Actor: actor, Action: "importUndo", TargetID: fmt.Sprint(id), Detail: map[string]any{"events": undone.Events},
		})
	})
	return undone, err
}

func overlapping(undone Import, later []Import) (ids []int64) {
	for _, i := range slices.Backward(later) {
		if i.UndoneAt == nil && i.Duplicates > 0 && i.FirstDay != nil && undone.FirstDay != nil &&
			*i.FirstDay <= *undone.LastDay && *undone.FirstDay <= *i.LastDay {
			ids = append(ids, i.ID)
		}
	}
	return ids
}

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

package bulk

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// upsert is catalog.Upsert, and keeps what it did to the categories, for Undo. The caller holds the catalog's lock.
func upsert(ctx context.Context, tx postgres.Tx, importID int64, patches []catalog.Patch, out *Changes) ([]*fault.Error, error) {
	if !slices.ContainsFunc(patches, func(p catalog.Patch) bool { return p.Paths != nil }) {
		return catalog.Upsert(ctx, tx, patches)
	}
	before, err := catalog.ReadTree(ctx, tx.Queries)
	if err != nil {
		return nil, err
	}
	refused, err := catalog.Upsert(ctx, tx, patches)
	if err != nil {
		return nil, err
	}
	after, err := catalog.ReadTree(ctx, tx.Queries)
	if err != nil {
		return nil, err
	}
	p := dbgen.ImportCategoriesRecordParams{ImportID: importID}
	for id := range after.IDs() {
		moved := before.Has(id) && before.Parent(id) != after.Parent(id)
		if moved {
			out.Moved++
		} else if before.Has(id) && before.URL(id) == after.URL(id) {
			continue
		}
		p.UrlsBefore = append(p.UrlsBefore, before.URL(id))
		p.UrlsAfter = append(p.UrlsAfter, after.URL(id))
		p.Ids, p.Created = append(p.Ids, id), append(p.Created, !before.Has(id))
		p.ParentsBefore, p.ParentsAfter = append(p.ParentsBefore, before.Parent(id)), append(p.ParentsAfter, after.Parent(id))
	}
	return refused, tx.ImportCategoriesRecord(ctx, p)
}

// restoreCategories puts back the parents and links that an import changed and nothing has changed since, and
// deletes the categories that it created, unless they are in use.
func restoreCategories(ctx context.Context, tx postgres.Tx, importID int64) error {
	rows, err := tx.ImportCategoriesTake(ctx, importID)
	if err != nil || len(rows) == 0 {
		return err
	}
	if _, err := tx.CatalogLock(ctx); err != nil {
		return err
	}
	tree, err := catalog.ReadTree(ctx, tx.Queries)
	if err != nil {
		return err
	}
	var created []string
	var freed, restored []catalog.CategoryPatch
	for _, row := range rows {
		if url := revert(row.URLBefore, row.URLAfter, tree.URL(row.CategoryID)); url != nil && tree.Has(row.CategoryID) {
			restored = append(restored, catalog.CategoryPatch{ID: row.CategoryID, URL: url})
		}
		if row.Created {
			created = append(created, row.CategoryID)
		} else if tree.Has(row.CategoryID) && tree.Parent(row.CategoryID) == row.ParentAfter {
			freed = append(freed, catalog.CategoryPatch{ID: row.CategoryID, ParentID: new("")})
			restored = append(restored, catalog.CategoryPatch{ID: row.CategoryID, ParentID: &row.ParentBefore})
		}
	}
	// All are freed first, so that their order cannot matter. One whose former parent is now below it stays a root.
	if _, err := catalog.UpsertCategories(ctx, tx, append(freed, restored...)); err != nil {
		return err
	}
	return catalog.PruneCategories(ctx, tx, created)
}

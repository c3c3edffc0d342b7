package source

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Sold is a product or a variant that an order line names by the platform's own ID.
type Sold struct {
	// Number is the product's, or for a variant its parent's.
	Number int64
	// ParentID and Name are empty if the line does not tell them.
	ID, ParentID, Name string
}

// Claim adds the products and variants that order lines name by the platform's numeric ID, even if the platform never
// describes them. Parents must come before their variants. If a line sells product 123 and another product has the SKU
// "123", the ID goes to product 123, and cannot be linked as a SKU again.
func (t *Turn) Claim(ctx context.Context, sold []Sold) error {
	ids := make([]string, len(sold))
	for i, s := range sold {
		ids[i] = s.ID
	}
	holders, err := t.service.DB.Shop(t.Shop.ID).SourceNamesRead(ctx, dbgen.SourceNamesReadParams{
		Platform: string(t.Platform), ProductIds: slices.Compact(slices.Sorted(slices.Values(ids))),
	})
	held := make(map[string]holder, len(holders))
	for _, h := range holders {
		held[h.ProductID] = holder{Platform(h.Platform), h.Number, h.Role}
	}
	sold = slices.DeleteFunc(sold, func(s Sold) bool {
		seller := holder{t.Platform, s.Number, asProduct}
		if h := held[s.ID]; h.role != "" && !seller.beats(h) {
			return true
		}
		held[s.ID] = seller
		return false
	})
	if err != nil || len(sold) == 0 {
		return err
	}
	return t.hold(ctx, func(tx postgres.Tx) error {
		rows, err := tx.ProductsForEdit(ctx, ids)
		if err != nil {
			return err
		}
		stored := make(map[string]dbgen.ProductsForEditRow, len(rows))
		for _, row := range rows {
			stored[row.ID] = row
		}
		var patches []catalog.Patch
		p := dbgen.SourceNamesWriteParams{Platform: string(t.Platform)}
		for _, s := range sold {
			role := asProduct
			if s.ParentID != "" {
				role = asVariant
			}
			p.ProductIds = append(p.ProductIds, s.ID)
			p.Numbers = append(p.Numbers, s.Number)
			p.Roles = append(p.Roles, role)
			row, known := stored[s.ID]
			if isAlias := row.Alias != nil && *row.Alias; !known || row.ParentID != s.ParentID && (isAlias || role == asVariant) {
				patches = append(patches, catalog.Patch{ID: s.ID, Name: &s.Name, ParentID: &s.ParentID, Imported: true})
			}
		}
		if _, err := catalog.Upsert(ctx, tx, patches); err != nil {
			return err
		}
		return tx.SourceNamesWrite(ctx, p)
	})
}

package source

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// ProductHolders returns the platform's number for each of the IDs that is a product's own ID, and not a variant's or
// an alias.
func (t *Turn) ProductHolders(ctx context.Context, ids []string) (map[string]int64, error) {
	return t.holders(ctx, ids, asProduct)
}

// AliasHolders returns, for each of the IDs that is an alias such as a SKU, the number of the platform's product that
// has it.
func (t *Turn) AliasHolders(ctx context.Context, ids []string) (map[string]int64, error) {
	return t.holders(ctx, ids, asAlias)
}

func (t *Turn) holders(ctx context.Context, ids []string, role string) (map[string]int64, error) {
	rows, err := t.service.DB.Shop(t.Shop.ID).SourceNamesRead(ctx, dbgen.SourceNamesReadParams{Platform: string(t.Platform), ProductIds: ids})
	numbers := make(map[string]int64, len(rows))
	for _, row := range rows {
		if Platform(row.Platform) == t.Platform && row.Role == role {
			numbers[row.ProductID] = row.Number
		}
	}
	return numbers, err
}

// Package charge tells postage, fees, tips and adjustments from goods by their names. Checks name such
// products, and shelves and badges pass over them.
package charge

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// CheckPrefix and a product's ID make the ID of the check that calls the product a charge.
const CheckPrefix = "NOT_A_PRODUCT:"

// PassedOver returns those of the products that shoppers are not shown: each is named as a charge, and no admin
// has dismissed its check. The answer changes only with the catalog's version.
func PassedOver(ctx context.Context, q *dbgen.Queries, keys []int32) (map[int32]bool, error) {
	rows, err := q.CheckUndismissedNames(ctx, keys, CheckPrefix)
	charges := map[int32]bool{}
	for _, row := range rows {
		if Names(row.Name) {
			charges[row.Key] = true
		}
	}
	return charges, err
}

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

// AllPassedOver is PassedOver for the whole shop.
func AllPassedOver(ctx context.Context, q *dbgen.Queries) (map[int32]bool, error) {
	keys, err := Find(ctx, q, Names)
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	return PassedOver(ctx, q, keys)
}

// Find returns the visible products, but for variants, whose names pass a test.
func Find(ctx context.Context, q *dbgen.Queries, passes func(name string) bool) (keys []int32, err error) {
	const page = 20_000
	for after := int32(-1); ; {
		products, err := q.CheckNames(ctx, after, page)
		for _, p := range products {
			if passes(p.Name) {
				keys = append(keys, p.Key)
			}
			after = p.Key
		}
		if len(products) < page {
			return keys, err
		}
	}
}

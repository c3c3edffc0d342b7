package catalog

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Keys returns the key of each product, and creates those that are unknown, named by their ID.
// Creating takes the catalog's lock until the transaction ends. The IDs must be clean.
func Keys(ctx context.Context, tx postgres.Tx, ids []string) (map[string]int32, error) {
	keys := make(map[string]int32, len(ids))
	missing, err := findKeys(ctx, tx, ids, keys)
	if err != nil || len(missing) == 0 {
		return keys, err
	}
	next, err := tx.CatalogLock(ctx)
	if err != nil {
		return nil, err
	}
	// The lock's last holder may have created some of them.
	missing, err = findKeys(ctx, tx, missing, keys)
	if err != nil || len(missing) == 0 {
		return keys, err
	}
	if err := tx.ProductsInsert(ctx, next, missing); err != nil {
		return nil, err
	}
	for _, id := range missing {
		keys[id] = next
		next++
	}
	return keys, tx.CatalogAdvance(ctx, next, 0)
}

// RaiseVersion gives the catalog a new version, for a change to how its products are shown that is no edit of them.
func RaiseVersion(ctx context.Context, tx postgres.Tx) error {
	next, err := tx.CatalogLock(ctx)
	if err != nil {
		return err
	}
	return tx.CatalogAdvance(ctx, next, 1)
}

// findKeys adds the keys of the known products to keys, and returns the other IDs, each once.
func findKeys(ctx context.Context, tx postgres.Tx, ids []string, keys map[string]int32) (missing []string, err error) {
	rows, err := tx.ProductKeys(ctx, ids)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		keys[row.ID] = row.Key
	}
	listed := map[string]bool{}
	for _, id := range ids {
		if _, known := keys[id]; !known && !listed[id] {
			missing, listed[id] = append(missing, id), true
		}
	}
	return missing, nil
}

// Listing says how a product is listed.
type Listing struct {
	// Key is its parent's, or its own.
	Key int32
	// Hidden is set if the product itself is, whatever its parent.
	Hidden bool
}

// Listings returns the listing of each of the products that exists.
func Listings(ctx context.Context, q *dbgen.Queries, ids []string) (map[string]Listing, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, err := q.ProductsListedAs(ctx, ids)
	listings := make(map[string]Listing, len(rows))
	for _, row := range rows {
		listings[row.ID] = Listing{Key: row.ListedKey, Hidden: row.Hidden}
	}
	return listings, err
}

// ListedKeys is Listings with only the keys.
func ListedKeys(ctx context.Context, q *dbgen.Queries, ids []string) (map[string]int32, error) {
	listings, err := Listings(ctx, q, ids)
	keys := make(map[string]int32, len(listings))
	for id, listing := range listings {
		keys[id] = listing.Key
	}
	return keys, err
}

package shopify

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/identity"
)

// spareID returns an ID such as "shopify:123", for a product whose handle, SKU or name belongs to another product. No
// handle can clash with it, since handles have no colon.
func spareID(number int64) string { return "shopify:" + strconv.FormatInt(number, 10) }

// settleHandles decides which product owns each handle in states, and returns its number by handle. It adds the
// handles' previous owners to states, so that one which loses its handle is stored again.
func settleHandles(ctx context.Context, t *source.Turn, states map[int64]productState) (map[string]int64, error) {
	var ids []string
	for _, state := range states {
		ids = append(ids, field.ShortID(state.Handle))
	}
	holders, err := t.ProductHolders(ctx, ids)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(holders, func(_ string, number int64) bool { _, given := states[number]; return given })
	rivals, err := source.Notes[productState](ctx, t, source.ProductKind, slices.Collect(maps.Values(holders)))
	if err != nil {
		return nil, err
	}
	maps.Copy(states, rivals)
	// Handles are unique in a store, so of two products that were last seen with one, the earlier must have been renamed since.
	numbers := slices.SortedFunc(maps.Keys(states), func(a, b int64) int {
		first, second := states[a].Stamp, states[b].Stamp
		return cmp.Or(first.Updated.Compare(second.Updated), first.Triggered.Compare(second.Triggered), cmp.Compare(a, b))
	})
	claims := map[string][]identity.Claim[int64]{}
	for recency, number := range numbers {
		state := states[number]
		claims[state.Handle] = append(claims[state.Handle], identity.Claim[int64]{Product: number, Basis: identity.Own, Live: !state.Deleted, Recency: recency})
	}
	owners := make(map[string]int64, len(claims))
	for handle, rivals := range claims {
		owners[handle], _ = identity.Owner(rivals...)
	}
	return owners, nil
}

// sale is a translated line of an order or of a refund, with the Shopify order line that it came from.
type sale struct {
	*order.Line
	of line
}

// attribute decides which ID each sale is stored under. That is normally its SKU or name. But if product 2 has had the
// SKU "A" and the catalog links "A" to product 1, a sale of product 2 goes under "shopify:2". The ID is added to the
// product's Sold, and so becomes its alias now or with its first webhook.
func attribute(ctx context.Context, t *source.Turn, sales []sale) error {
	sales = slices.DeleteFunc(slices.Clone(sales), func(s sale) bool { return s.of.Product <= 0 })
	if len(sales) == 0 {
		return nil
	}
	var numbers []int64
	var ids []string
	for _, s := range sales {
		numbers = append(numbers, s.of.Product)
		ids = append(ids, s.ProductID)
	}
	states, err := source.Notes[productState](ctx, t, source.ProductKind, numbers)
	if err != nil {
		return err
	}
	holders, err := t.AliasHolders(ctx, ids)
	if err != nil {
		return err
	}
	changed := map[int64]productState{}
	for _, s := range sales {
		number := s.of.Product
		state := states[s.of.Product]
		if holders[s.ProductID] == number {
			continue
		}
		contested := state.names()[s.ProductID]
		if contested {
			s.ProductID = spareID(number)
		}
		if (contested || len(state.Sold) < maxSold) && !slices.Contains(state.Sold, s.ProductID) {
			state.Sold = append(state.Sold, s.ProductID)
			states[number] = state
			changed[number] = state
		}
	}
	return putProducts(ctx, t, changed)
}

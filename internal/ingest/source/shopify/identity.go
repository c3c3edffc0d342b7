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
)

// spareID is what a product goes by where its handle, SKU or name is another's. Handles have no colon.
func spareID(number int64) string { return "shopify:" + strconv.FormatInt(number, 10) }

// settleHandles returns the product that has each of the products' handles. It adds to states the products that had them so far.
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
	owners := map[string]int64{}
	for _, number := range slices.Sorted(maps.Keys(states)) {
		state := states[number]
		if owner, taken := owners[state.Handle]; !taken || !outranks(states[owner], state) {
			owners[state.Handle] = number
		}
	}
	return owners, nil
}

// outranks reports whether a product has more right to a handle than another that was last seen with it. A store
// has each handle once, so the one that was seen with it earlier has been renamed or deleted since.
func outranks(p, other productState) bool {
	if p.Deleted != other.Deleted {
		return other.Deleted
	}
	return cmp.Or(p.Stamp.Updated.Compare(other.Stamp.Updated), p.Stamp.Triggered.Compare(other.Stamp.Triggered)) > 0
}

// sale is a line of an order or of a refund, and the order's line that it comes of.
type sale struct {
	*order.Line
	of line
}

// attribute leaves each sale under its SKU or name, unless the webhooks of its own product have given that
// and it is another's here. It then goes under the spare ID. Either is offered to the product, and linked
// now or when that is first described.
func attribute(ctx context.Context, t *source.Turn, sales []sale) error {
	sales = slices.DeleteFunc(slices.Clone(sales), func(s sale) bool { return s.of.Product <= 0 })
	if len(sales) == 0 {
		return nil
	}
	var numbers []int64
	var ids []string
	for _, s := range sales {
		numbers, ids = append(numbers, s.of.Product), append(ids, s.ProductID)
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
		number, state := s.of.Product, states[s.of.Product]
		if holders[s.ProductID] == number {
			continue
		}
		contested := state.names()[s.ProductID]
		if contested {
			s.ProductID = spareID(number)
		}
		if (contested || len(state.Sold) < maxSold) && !slices.Contains(state.Sold, s.ProductID) {
			state.Sold = append(state.Sold, s.ProductID)
			states[number], changed[number] = state, state
		}
	}
	return putProducts(ctx, t, changed)
}

package ranking

import (
	"context"
	"math"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Filter narrows a ranking. Ranks are counted within what is left.
type Filter struct {
	CategoryID string
	BrandID    string
	// Market, unless it is empty, is the one whose orders and cancellations alone count.
	Market        string
	AvailableOnly bool
	IncludeHidden bool
}

func (f Filter) namesProducts() bool { return f.CategoryID != "" || f.BrandID != "" }

func (f Filter) isSegment() bool { return f.namesProducts() || f.Market != "" }

// clean checks the filter, and returns it as its names are stored.
func (f Filter) clean(ctx context.Context, q *dbgen.Queries) (_ Filter, err error) {
	f.CategoryID, err = field.OptionalID("categoryId", f.CategoryID)
	if err != nil {
		return f, err
	}
	f.BrandID, err = field.OptionalID("brandId", f.BrandID)
	if err != nil {
		return f, err
	}
	f.Market, err = field.Market(f.Market)
	if err != nil {
		return f, err
	}
	err = catalog.ResolveSegment(ctx, q, &f.CategoryID, &f.BrandID)
	return f, err
}

// keys returns the products of a filter that names them, hidden ones too, some more than once.
func (f Filter) keys(ctx context.Context, q *dbgen.Queries) ([]int32, error) {
	switch {
	case f.CategoryID == "":
		return q.BrandKeys(ctx, f.BrandID, f.AvailableOnly)
	case f.BrandID == "" && !f.AvailableOnly:
		// The index alone answers this.
		return q.KeysInCategories(ctx, []string{f.CategoryID})
	}
	return q.CategoryKeysWhere(ctx, dbgen.CategoryKeysWhereParams{CategoryID: f.CategoryID, BrandID: f.BrandID, AvailableOnly: f.AvailableOnly})
}

// products looks up which products pass. A segment names the few to keep; the whole shop, the few
// to leave out.
func (f Filter) products(ctx context.Context, q *dbgen.Queries) (filter engine.Filter, err error) {
	var keys []int32
	if f.namesProducts() {
		keys, err = f.keys(ctx, q)
		filter = engine.Only(keys)
	} else if f.AvailableOnly {
		keys, err = q.SoldOutKeys(ctx)
		filter = filter.Without(keys)
	}
	if err != nil || f.IncludeHidden {
		return filter, err
	}
	return withoutHidden(ctx, q, filter)
}

func withoutHidden(ctx context.Context, q *dbgen.Queries, filter engine.Filter) (engine.Filter, error) {
	hidden, err := q.HiddenKeys(ctx, 0, math.MaxInt32)
	return filter.Without(hidden), err
}

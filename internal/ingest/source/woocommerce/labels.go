package woocommerce

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// labels has what the store's categories and brands are in the catalog, by their IDs at the store.
type labels struct {
	paths              map[int64]catalog.Path
	categories, brands source.LabelIDs
}

func labelName(label gjson.Result) string {
	return cmp.Or(source.Clipped(plain(label.Get("name")), field.MaxID), idText(idOf(label)))
}

// path returns the catalog path of one of a product's categories. If the store's list of categories lacked it, the path
// is that category alone.
func (l labels) path(category gjson.Result) catalog.Path {
	if path := l.paths[idOf(category)]; path != nil {
		return path
	}
	return catalog.Path{{ID: l.categories[idOf(category)], Name: labelName(category)}}
}

// brand returns a product's first brand, or an empty label.
func (l labels) brand(item gjson.Result) *catalog.Label {
	first := item.Get("brands.0")
	if !first.Exists() {
		return &catalog.Label{}
	}
	return &catalog.Label{ID: cmp.Or(l.brands[idOf(first)], labelName(first)), Name: labelName(first)}
}

// readCategories reads and stores the store's category tree, unless this turn already knows all of the products'
// categories. A product lists its own categories, but not their parents.
func (w *worker) readCategories(ctx context.Context, items []gjson.Result) (err error) {
	lacks := func(has func(id int64) bool) bool {
		return slices.ContainsFunc(items, func(item gjson.Result) bool {
			return slices.ContainsFunc(item.Get("categories").Array(), func(c gjson.Result) bool { return !has(idOf(c)) })
		})
	}
	if !lacks(func(id int64) bool { return w.labels.paths[id] != nil }) {
		return nil
	}
	listed, failed := w.api.all(ctx, products.route+"/categories", url.Values{"_fields": {"id,name,parent"}})
	if failed != nil {
		// If the store cannot list its categories, the products are still stored, provided that all their categories
		// have IDs from an earlier read.
		w.labels.categories, err = w.LabelIDs(ctx, source.CategoryKind)
		if err != nil {
			return err
		}
		if f := failureOf(failed); f == nil || f.RetryAfter > 0 || lacks(func(id int64) bool { return w.labels.categories[id] != "" }) {
			return failed
		}
		return nil
	}
	all := make(map[int64]source.Category, len(listed))
	for _, category := range listed {
		all[idOf(category)] = source.Category{Name: labelName(category), Parent: category.Get("parent").Int()}
	}
	w.labels.paths, err = w.PutCategories(ctx, all)
	if err != nil {
		return err
	}
	w.labels.categories, err = w.LabelIDs(ctx, source.CategoryKind)
	return err
}

// identifyBrands chooses IDs for those of the products' brands that have none.
func (w *worker) identifyBrands(ctx context.Context, items []gjson.Result) (err error) {
	w.labels.brands, err = w.LabelIDs(ctx, source.BrandKind)
	if err != nil {
		return err
	}
	// exists is called only when two brands want the same ID. If the store cannot answer, the present holder is assumed
	// to exist.
	exists := func(id int64) bool {
		p, failed := w.api.page(ctx, products.route+"/brands", url.Values{"include": {idText(id)}, "_fields": {"id"}})
		return failed != nil || slices.Contains(idsOf(p.items), id)
	}
	chosen := false
	for _, item := range items {
		if brand := item.Get("brands.0"); idOf(brand) > 0 && w.labels.brands[idOf(brand)] == "" {
			w.labels.brands.Choose(idOf(brand), exists, labelName(brand))
			chosen = true
		}
	}
	if !chosen {
		return nil
	}
	return w.KeepLabelIDs(ctx, source.BrandKind, w.labels.brands)
}

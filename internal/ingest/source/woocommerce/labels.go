package woocommerce

import (
	"cmp"
	"context"
	"maps"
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
	w.labels.categories, err = w.LabelIDs(ctx, source.CategoryKind)
	if err != nil {
		return err
	}
	all, failed := w.listCategories(ctx, items)
	if failed != nil {
		// If the store cannot list its categories, the products are still stored, provided that all their categories
		// have IDs from an earlier read.
		if f := failureOf(failed); f == nil || f.RetryAfter > 0 || lacks(func(id int64) bool { return w.labels.categories[id] != "" }) {
			return failed
		}
		return nil
	}
	w.linkCategories(ctx, all)
	w.labels.paths, err = w.PutCategories(ctx, all)
	if err != nil {
		return err
	}
	w.labels.categories, err = w.LabelIDs(ctx, source.CategoryKind)
	return err
}

// listCategories reads all of the store's categories. Pages can skip some, so it then asks by ID for any that are needed
// and did not come: those of the products, the parents of others, and in a long list those that came before.
func (w *worker) listCategories(ctx context.Context, items []gjson.Result) (map[int64]source.Category, error) {
	route := products.route + "/categories"
	query := url.Values{"_fields": {"id,name,parent"}}
	listed, err := w.api.all(ctx, route, query, maxPage)
	if err != nil {
		return nil, err
	}
	var needed []int64
	for _, item := range items {
		needed = append(needed, idsOf(item.Get("categories").Array())...)
	}
	if len(listed) >= maxPage {
		needed = slices.AppendSeq(needed, maps.Keys(w.labels.categories))
	}
	all := make(map[int64]source.Category, len(listed))
	asked := map[int64]bool{0: true}
	for len(listed) > 0 {
		for _, category := range listed {
			all[idOf(category)] = source.Category{Name: labelName(category), Parent: category.Get("parent").Int()}
			asked[idOf(category)] = true
			needed = append(needed, category.Get("parent").Int())
		}
		needed = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(needed))), func(id int64) bool { return asked[id] })
		listed, err = w.api.byID(ctx, route, query, needed, maxPage)
		if err != nil {
			return nil, err
		}
		for _, id := range needed {
			asked[id] = true
		}
	}
	return all, nil
}

// linkCategories gives categories their pages, which only the Store API tells. That is slow work for the store, so it is
// asked only in a full pass or for a new category. If it does not answer, the links stay as they are.
func (w *worker) linkCategories(ctx context.Context, all map[int64]source.Category) {
	isNew := func(id int64) bool { return w.labels.categories[id] == "" }
	if w.Pass == nil && !slices.ContainsFunc(slices.Collect(maps.Keys(all)), isNew) {
		return
	}
	p, err := w.api.asShopper().page(ctx, storefrontRoute+"/categories", url.Values{"hide_empty": {"false"}, "_fields": {"id,permalink"}})
	if err != nil {
		return
	}
	for _, shown := range p.items {
		if category, listed := all[idOf(shown)]; listed {
			category.URL = source.Link(source.Text(shown.Get("permalink")))
			all[idOf(shown)] = category
		}
	}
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

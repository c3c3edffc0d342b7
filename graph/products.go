package graph

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// productWait is how long the aliases of one query have to join a batch of products.
const productWait = 200 * time.Microsecond

// productByID returns the product if the caller may see it, else nil.
func (r *Resolver) productByID(ctx context.Context, id string) (*model.Product, error) {
	req := requestOf(ctx)
	req.productsOnce.Do(func() {
		req.productsByID = loader.New(func(ctx context.Context, ids []string) (map[string]*model.Product, error) {
			found, err := r.Catalog.ByID(ctx, req.caller.Shop, ids)
			return peers(req.caller, found), err
		}, productWait, 0)
	})
	if graphql.GetOperationContext(ctx).Operation.Operation == "mutation" {
		// An earlier mutation of the request may have changed it.
		req.productsByID.Clear(id)
	}
	product, err := req.productsByID.Load(ctx, id)
	return visibleTo(req.caller, product), err
}

// tree returns the shop's categories, which a query reads once.
func (r *Resolver) tree(ctx context.Context) (tree *catalog.Tree, err error) {
	req := requestOf(ctx)
	req.treeMu.Lock()
	defer req.treeMu.Unlock()
	// An earlier mutation of the request may have changed it.
	if req.tree == nil || graphql.GetOperationContext(ctx).Operation.Operation == "mutation" {
		req.tree, err = r.Catalog.Tree(ctx, req.caller.Shop)
	}
	return req.tree, err
}

// fetchProducts is the loader.Fetch of products by key. It finds hidden ones too.
func (r *Resolver) fetchProducts(ctx context.Context, keys []int32) (map[int32]*model.Product, error) {
	found, err := r.Catalog.ByKey(ctx, shopOf(ctx), keys)
	return peers(callerOf(ctx), found), err
}

// listed returns an entry for each of a list's items, in their order, with its product from a version of the catalog.
// A product that has just become a variant of a hidden one stays in its lists until the next refresh, and is left out here.
func listed[Item, Entry any](ctx context.Context, r *Resolver, version int64, items []Item,
	keyOf func(Item) int32, entryOf func(index int, product *model.Product) Entry,
) ([]Entry, error) {
	keys := make([]int32, len(items))
	for i, item := range items {
		keys[i] = keyOf(item)
	}
	found, err := r.Catalog.ByKeyAt(ctx, shopOf(ctx), version, keys)
	if err != nil {
		return nil, err
	}
	products := make([]*catalog.Product, len(keys))
	for i, key := range keys {
		products[i] = found[key]
		if products[i] == nil {
			return nil, fmt.Errorf("a list holds product %d, which the catalog lacks", key)
		}
	}
	entries := make([]Entry, 0, len(products))
	for i, product := range model.Products(products, shopOf(ctx).Currency) {
		if !product.ParentHidden || callerOf(ctx).Role == shop.Admin {
			entries = append(entries, entryOf(i, product))
		}
	}
	return entries, nil
}

func peers[K comparable](caller *shop.Caller, found map[K]*catalog.Product) map[K]*model.Product {
	keys := slices.Collect(maps.Keys(found))
	products := make([]*catalog.Product, len(keys))
	for i, key := range keys {
		products[i] = found[key]
	}
	byKey := make(map[K]*model.Product, len(keys))
	for i, product := range model.Products(products, caller.Shop.Currency) {
		byKey[keys[i]] = product
	}
	return byKey
}

func visibleTo(caller *shop.Caller, product *model.Product) *model.Product {
	if product != nil && product.Concealed() && caller.Role < shop.Admin {
		return nil
	}
	return product
}

// productField loads a field of a product, by its key, together with that of its peers.
func productField[V any](ctx context.Context, p *model.Product, field any, fetch loader.Fetch[int32, V]) (V, error) {
	return loader.Load(ctx, p.Peers, field, p, func(p *model.Product) (int32, bool) { return p.Key, true }, fetch)
}

// inShop makes a loader.Fetch of a service's method.
func inShop[K comparable, V any](fetch func(context.Context, *shop.Shop, []K) (map[K]V, error)) loader.Fetch[K, V] {
	return func(ctx context.Context, keys []K) (map[K]V, error) { return fetch(ctx, shopOf(ctx), keys) }
}

// listLabels pages through brands or categories.
func listLabels(ctx context.Context, list func(context.Context, *shop.Shop, catalog.LabelQuery) ([]*catalog.Label, error),
	search *string, first int, after *string,
) ([]*catalog.Label, *model.PageInfo, error) {
	return connection(first, func(size int32) ([]*catalog.Label, error) {
		return list(ctx, shopOf(ctx), catalog.LabelQuery{
			After: model.Value(after), Search: model.Value(search), WithHidden: callerOf(ctx).Role == shop.Admin, Size: size,
		})
	}, func(l *catalog.Label) string { return l.ID })
}

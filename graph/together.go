package graph

import (
	"cmp"
	"context"

	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/serve/together"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

func togetherEntries(caller *shop.Caller, list []together.Entry) []*model.TogetherEntry {
	products := make([]*catalog.Product, len(list))
	for i, e := range list {
		products[i] = e.Product
	}
	entries := make([]*model.TogetherEntry, len(list))
	for i, product := range model.Products(products, caller.Shop.Currency) {
		entries[i] = &model.TogetherEntry{Rank: i + 1, Product: product}
		if model.SeesFigures(caller) {
			entries[i].Score = &list[i].Score
			entries[i].Orders = &list[i].Orders
		}
	}
	return entries
}

// boughtWith loads a product's list together with those of its peers. The products of all those lists are peers in turn.
func (r *Resolver) boughtWith(ctx context.Context, p *model.Product, size int) ([]*model.Product, error) {
	type boughtWithSize int
	return loader.Load(ctx, p.Peers, boughtWithSize(size), p, listedKey, func(ctx context.Context, keys []int32) (map[int32][]*model.Product, error) {
		lists, err := r.Pairings.ForEach(ctx, shopOf(ctx), keys, size)
		all := map[int32]*catalog.Product{}
		for _, list := range lists {
			for _, e := range list {
				all[e.Product.Key] = e.Product
			}
		}
		products := peers(callerOf(ctx), all)
		found := make(map[int32][]*model.Product, len(lists))
		for key, list := range lists {
			for _, e := range list {
				found[key] = append(found[key], products[e.Product.Key])
			}
		}
		return found, err
	})
}

// listedKey is the key of a loader in which a variant stands for its parent.
func listedKey(p *model.Product) (int32, bool) { return *cmp.Or(p.ParentKey, &p.Key), true }

package graph

import (
	"context"

	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

func shelfPayload(d *shelf.Definition, err error) (*model.ShelfPayload, error) {
	if err != nil {
		refused, err := userErrors(err)
		return &model.ShelfPayload{UserErrors: refused}, err
	}
	return &model.ShelfPayload{Shelf: d}, nil
}

// badges loads a product's badges together with those of its peers.
func (r *Resolver) badges(ctx context.Context, p *model.Product, q shelf.BadgeQuery) ([]*shelf.Badge, error) {
	// Each product's field has a pointer of its own to the date.
	arguments := struct {
		shelf.BadgeQuery
		date  calendar.Date
		dated bool
	}{q, model.Value(q.Date), q.Date != nil}
	arguments.Date = nil
	return loader.Load(ctx, p.Peers, arguments, p, listedKey, func(ctx context.Context, keys []int32) (map[int32][]*shelf.Badge, error) {
		return r.Shelving.Badges(ctx, shopOf(ctx), q, keys)
	})
}

// labelsOf returns brands or categories in the order of their IDs.
func labelsOf(ctx context.Context, ids []string, fetch func(context.Context, *shop.Shop, []string) (map[string]*catalog.Label, error)) ([]*catalog.Label, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	found, err := fetch(ctx, shopOf(ctx), ids)
	labels := make([]*catalog.Label, len(ids))
	for i, id := range ids {
		labels[i] = found[id]
	}
	return labels, err
}

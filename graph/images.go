package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// fetchImages is the loader.Fetch of products' images, which are all peers of each other.
func (r *Resolver) fetchImages(ctx context.Context, productKeys []int32) (map[int32][]*model.ProductImage, error) {
	caller := callerOf(ctx)
	found, err := r.Images.OfProducts(ctx, caller.Shop, caller.Role, productKeys)
	group := new(loader.Group[*model.ProductImage])
	byProduct := make(map[int32][]*model.ProductImage, len(found))
	for key, images := range found {
		byProduct[key] = model.ProductImages(group, caller.Role, images...)
	}
	return byProduct, err
}

func imagePeers(ctx context.Context, images ...*preview.Image) []*model.ProductImage {
	return model.ProductImages(new(loader.Group[*model.ProductImage]), callerOf(ctx).Role, images...)
}

func imagePayload(ctx context.Context, image *preview.Image, err error) (*model.ProductImagePayload, error) {
	if err != nil {
		refused, err := userErrors(err)
		return &model.ProductImagePayload{UserErrors: refused}, err
	}
	return &model.ProductImagePayload{Image: imagePeers(ctx, image)[0]}, nil
}

func uploadOf(file graphql.Upload) preview.Upload {
	return preview.Upload{Content: transport.Content(file), Size: file.Size}
}

// adminActor is who to name in the audit log, or "" for a backend, whose feed would drown it.
func adminActor(ctx context.Context) string {
	if caller := callerOf(ctx); caller.Role == shop.Admin {
		return caller.Actor
	}
	return ""
}

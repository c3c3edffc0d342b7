package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfrank/shelfrank/graph/direct"
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// writeEntries returns a middleware that writes a page's entries or a shelf's items directly, if no
// more is asked of them than a score and what a storefront shows.
func (r *Resolver) writeEntries() graphql.FieldMiddleware {
	entries, items := direct.List(r.entryFields()), direct.List(r.itemFields())
	return func(ctx context.Context, next graphql.Resolver) (any, error) {
		value, err := next(ctx)
		if page, ok := value.([]*model.RankingEntry); ok && err == nil {
			if written, ok := direct.Write(ctx, entries, page); ok {
				return written, nil
			}
		}
		if shelf, ok := value.([]*model.ShelfItem); ok && err == nil {
			if written, ok := direct.Write(ctx, items, shelf); ok {
				return written, nil
			}
		}
		return value, err
	}
}

func (r *Resolver) entryFields() direct.Field[*model.RankingEntry] {
	type entry = *model.RankingEntry
	return direct.Object("RankingEntry", map[string]direct.Field[entry]{
		"rank":        direct.Scalar(func(e entry) int { return e.Rank }, graphql.MarshalInt),
		"score":       direct.Optional(entry.Score, graphql.MarshalFloat),
		"carriedOver": direct.Scalar(entry.CarriedOver, graphql.MarshalBoolean),
		"previousRank": direct.Resolved(func(_ context.Context, e entry) (*int, error) { return e.PreviousRank() },
			direct.Optional(func(rank *int) *int { return rank }, graphql.MarshalInt)),
		"product": direct.Resolved(func(_ context.Context, e entry) (*model.Product, error) { return e.Product, nil }, r.productFields()),
	})
}

func (r *Resolver) itemFields() direct.Field[*model.ShelfItem] {
	type item = *model.ShelfItem
	return direct.Object("ShelfItem", map[string]direct.Field[item]{
		"position": direct.Scalar(func(i item) int { return i.Position }, graphql.MarshalInt),
		"reason":   direct.Scalar(func(i item) string { return string(i.Reason) }, graphql.MarshalString),
		"product":  direct.Resolved(func(_ context.Context, i item) (*model.Product, error) { return i.Product, nil }, r.productFields()),
	})
}

func (r *Resolver) productFields() direct.Field[*model.Product] {
	type product = *model.Product
	return direct.Object("Product", map[string]direct.Field[product]{
		"id":           direct.Scalar(func(p product) string { return p.ID }, graphql.MarshalID),
		"name":         direct.Scalar(func(p product) string { return p.Name }, graphql.MarshalString),
		"price":        direct.Optional(product.Price, graphql.MarshalString),
		"regularPrice": direct.Optional(product.RegularPrice, graphql.MarshalString),
		"maxPrice":     direct.Optional(product.MaxPrice, graphql.MarshalString),
		"thumbnailUrl": direct.Optional(func(p product) *string { return p.ThumbnailURL }, graphql.MarshalString),
		"url":          direct.Optional(func(p product) *string { return p.URL }, graphql.MarshalString),
		"imageUrl":     direct.Optional(func(p product) *string { return p.ImageURL }, graphql.MarshalString),
		"available":    direct.Scalar(func(p product) bool { return p.Available }, graphql.MarshalBoolean),
		"brand":        direct.Resolved(func(_ context.Context, p product) (*catalog.Label, error) { return p.Brand(), nil }, labelFields("Brand")),
		"categories":   direct.Resolved(r.Product().Categories, direct.List(labelFields("Category"))),
		"images":       direct.Resolved(r.Product().Images, direct.List(imageFields())),
	})
}

func labelFields(typeName string) direct.Field[*catalog.Label] {
	return direct.Object(typeName, map[string]direct.Field[*catalog.Label]{
		"id":   direct.Scalar(func(l *catalog.Label) string { return l.ID }, graphql.MarshalID),
		"name": direct.Scalar(func(l *catalog.Label) string { return l.Name }, graphql.MarshalString),
	})
}

func imageFields() direct.Field[*model.ProductImage] {
	type image = *model.ProductImage
	return direct.Object("ProductImage", map[string]direct.Field[image]{
		"previewUrl":   direct.Optional(func(i image) *string { return i.PreviewURL }, graphql.MarshalString),
		"thumbnailUrl": direct.Optional(func(i image) *string { return i.ThumbnailURL }, graphql.MarshalString),
		"width":        direct.Optional(func(i image) *int32 { return i.Width }, graphql.MarshalInt32),
		"height":       direct.Optional(func(i image) *int32 { return i.Height }, graphql.MarshalInt32),
	})
}

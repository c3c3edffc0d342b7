package shopify

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

func applyProducts(ctx context.Context, t *source.Turn, deliveries []source.Delivery) error {
	states, _, err := fold(ctx, t, source.ProductKind, deliveries, (*productState).take)
	if err != nil {
		return err
	}
	return putProducts(ctx, t, states)
}

// putProducts stores the products, the oldest first, and those that lose their handles to them.
func putProducts(ctx context.Context, t *source.Turn, states map[int64]productState) error {
	if len(states) == 0 {
		return nil
	}
	owners, err := settleHandles(ctx, t, states)
	if err != nil {
		return err
	}
	var products []*source.Product
	for _, number := range slices.Sorted(maps.Keys(states)) {
		p := translateProduct(t, number, states[number])
		if p.ID != "" && owners[states[number].Handle] != number {
			p.ID = spareID(number)
			p.Hidden = new(true)
		}
		products = append(products, p)
	}
	return t.PutProducts(ctx, products)
}

// translateProduct names a product, its aliases, brand and categories as an import of the store's export does.
func translateProduct(t *source.Turn, number int64, state productState) *source.Product {
	name := source.Clipped(state.Title, field.MaxName)
	p := &source.Product{
		Number: number, Gone: state.Deleted || isSample(number), Notes: state, NeverLive: state.NeverLive,
		// Only a product that is older than the source can have been renamed unseen. A newer one that shares SKUs with
		// an imported product is a copy of it, and must not take over its sales.
		MayBeRenamed: state.Created.Before(t.ConnectedAt),
		// Shopify's sales are stored under their SKU or name, so a product keeps every alias that it has had.
		KeptAliases: append(state.aliases(), source.Alias{ID: strconv.FormatInt(number, 10), Name: name}),
	}
	for _, id := range state.Former {
		p.KeptAliases = append(p.KeptAliases, source.Alias{ID: id})
	}
	if state.NeverLive {
		// A draft copy has the SKUs of its original. It holds none of them, so they count for it only until a live product has them.
		p.SoldAliases = p.KeptAliases
		p.KeptAliases = nil
	}
	for _, id := range state.Sold {
		p.SoldAliases = append(p.SoldAliases, source.Alias{ID: id})
	}
	if len(state.Stamp.Versions) == 0 {
		return p
	}
	if state.Handle == "" {
		p.Problem = "its webhook lacked the handle; subscribe to all of a product's fields"
		return p
	}
	p.Patch = catalog.Patch{
		ID: field.ShortID(state.Handle), Name: &name, Brand: &catalog.Label{ID: source.Clipped(state.Vendor, field.MaxID)}, Available: new(state.inStock()),
		Hidden: &state.Hidden, ImageURL: source.Link(state.Picture), Tags: source.Tags(strings.Split(state.Tags, ",")),
		Categories: &[]catalog.Label{}, Paths: pathsOf(state, t.URL), ThumbnailURL: new(value.ShopifyThumbnail(state.Picture)),
		Price: new(catalog.NoPrice), RegularPrice: new(catalog.NoPrice), MaxPrice: new(catalog.NoPrice),
	}
	for _, v := range state.Variants {
		p.AddVariantPrice(catalog.Patch{Price: new(source.Price(v.Price, t.Shop.Currency)), RegularPrice: new(source.Price(v.Regular, t.Shop.Currency))})
	}
	if !state.Released.IsZero() {
		p.ReleasedAt = &state.Released
	}
	page := "/products/" + url.PathEscape(state.Handle)
	if t.URL != nil {
		p.URL = source.Link(*t.URL + page)
	} else if state.Domain != "" {
		p.SpareURL = *source.Link("https://" + state.Domain + page)
	}
	return p
}

// pathsOf returns the product's category and type. Only a type has a page at the store, whose address may be nil.
func pathsOf(state productState, store *string) (paths []catalog.Path) {
	for _, text := range []string{state.Category, state.Type} {
		var path catalog.Path
		for name := range strings.SplitSeq(text, ">") {
			name = source.Clipped(strings.TrimSpace(name), field.MaxID)
			if name != "" {
				path = append(path, catalog.Level{Name: name})
			}
		}
		// A single name such as "Mugs" is used as an ID and not as a path, so an existing Kitchen > Mugs is not moved
		// to the top.
		if len(path) == 1 {
			path[0] = catalog.Level{ID: path[0].Name}
		}
		if path != nil && text == state.Type && store != nil {
			path[len(path)-1].URL = *source.Link(*store + "/collections/types?q=" + url.QueryEscape(text))
		}
		if path != nil {
			paths = append(paths, path)
		}
	}
	return paths
}

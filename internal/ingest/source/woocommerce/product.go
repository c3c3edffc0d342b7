package woocommerce

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// translateProduct names a product and its variations as an import of the store's CSV does.
func translateProduct(item gjson.Result, variations []gjson.Result, shown shown, known productNotes, labels labels, currency money.Currency) *source.Product {
	name := source.Clipped(plain(item.Get("name")), field.MaxName)
	p := &source.Product{Number: idOf(item), Patch: offer(item, name, item.Get("images.0.src")), Gone: item.Get("status").Str == "trash"}
	if p.Gone {
		// A trashed product has a changed link and no visible variations, so only its name is updated.
		p.Patch = catalog.Patch{ID: p.ID, Name: &name}
		return p
	}
	shown.describe(&p.Patch, item, currency)
	visibility := item.Get("catalog_visibility").Str
	locked := source.Text(item.Get("post_password")) != "" || shown[p.Number].Get("is_password_protected").Bool()
	p.Hidden = new(*p.Hidden || visibility == "hidden" || visibility == "search" || locked)
	if created, ok := timeOf(item.Get("date_created_gmt")); ok {
		p.ReleasedAt = &created
	}
	// WooCommerce before 9.6 has no brands, and then a brand from elsewhere stays.
	if item.Get("brands").IsArray() {
		p.Brand = labels.brand(item)
	}
	var tags []string
	for _, tag := range item.Get("tags").Array() {
		tags = append(tags, plain(tag.Get("name")))
	}
	p.Tags = source.Tags(tags)
	p.Categories = &[]catalog.Label{}
	for _, category := range item.Get("categories").Array() {
		p.Paths = append(p.Paths, labels.path(category))
	}

	p.Aliases = []source.Alias{{ID: source.Text(item.Get("sku")), Name: name}}
	for _, v := range variations {
		var options []string
		for _, attribute := range v.Get("attributes").Array() {
			options = append(options, plain(attribute.Get("option")))
		}
		full := source.Clipped(strings.TrimSuffix(name+" - "+strings.Join(options, ", "), " - "), field.MaxName)
		variant := offer(v, full, v.Get("image.src"))
		shown.describe(&variant, v, currency)
		// A variation that is switched off cannot be bought, whatever its stock.
		variant.Available = new(*variant.Available && !*variant.Hidden)
		p.Variants = append(p.Variants, variant)
		p.Aliases = append(p.Aliases, source.Alias{ID: source.Text(v.Get("sku")), Name: full})
	}
	followVariations(p)
	// A known variation that the product still lists is not deleted, even if the request for the variations left it
	// out.
	present := idsOf(variations)
	for _, id := range item.Get("variations").Array() {
		if slices.Contains(known.Variations, id.Int()) {
			present = append(present, id.Int())
		}
	}
	// A deleted variation is hidden, and keeps its sales. While others remain it is unavailable, so that it cannot keep
	// a sold-out product on sale. Once none remains it is available, so that the product's own stock decides.
	for _, id := range known.Variations {
		if !slices.Contains(present, id) {
			p.Variants = append(p.Variants, catalog.Patch{ID: idText(id), Hidden: new(true), Available: new(len(present) == 0)})
		}
	}
	p.Notes = productNotes{slices.Compact(slices.Sorted(slices.Values(append(present, known.Variations...))))}
	return p
}

// offer reads what products and variations have in common.
func offer(item gjson.Result, name string, picture gjson.Result) catalog.Patch {
	return catalog.Patch{
		ID: idText(idOf(item)), Name: &name,
		URL: source.Link(source.Text(item.Get("permalink"))), ImageURL: source.Link(source.Text(picture)),
		Available: new(item.Get("stock_status").Str != "outofstock"), Hidden: new(item.Get("status").Str != "publish"),
	}
}

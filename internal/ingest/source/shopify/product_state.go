package shopify

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// maxSold bounds each list of names that is kept for one product. Shopify allows it 2,048 variants.
const maxSold = 4096

// describedVariants is the most that a product's webhook describes.
const describedVariants = 100

// productState is what is kept of a product, and what one webhook says of it. It is stored as JSON, so its keys never change.
type productState struct {
	Stamp    stamp     `json:"stamp,omitzero"`
	Handle   string    `json:"handle,omitempty"`
	Title    string    `json:"title,omitempty"`
	Vendor   string    `json:"vendor,omitempty"`
	Category string    `json:"category,omitempty"`
	Type     string    `json:"type,omitempty"`
	Tags     string    `json:"tags,omitempty"`
	Picture  string    `json:"picture,omitempty"`
	Domain   string    `json:"domain,omitempty"`
	Hidden   bool      `json:"hidden,omitempty"`
	Created  time.Time `json:"created,omitzero"`
	Released time.Time `json:"released,omitzero"`
	Variants []variant `json:"variants,omitempty"`
	Deleted  bool      `json:"deleted,omitempty"`
	// HasMore is set if it has more variants than the 100 that a webhook describes.
	HasMore bool `json:"hasMore,omitempty"`
	// NeverLive is set if every version that was seen is hidden.
	NeverLive bool `json:"neverLive,omitempty"`
	// Sold has the SKUs and names under which order lines have named the product. It may have lost some of them before
	// its first webhook.
	Sold []string `json:"sold,omitempty"`
	// Former has the SKUs and names that only its older versions had.
	Former []string `json:"former,omitempty"`
	// Tracking has what order lines have said of its variants' stock, by their IDs.
	Tracking map[int64]tracking `json:"tracking,omitempty"`
}

type variant struct {
	ID      int64  `json:"id,omitempty"`
	SKU     string `json:"sku,omitempty"`
	Title   string `json:"title,omitempty"`
	Price   string `json:"price,omitempty"`
	Regular string `json:"regular,omitempty"`
	// Available is set if it has stock, or is known to sell without.
	Available bool `json:"available,omitempty"`
	// Tracked is set if the webhook itself says that its stock is counted, as only those of retired API versions do.
	Tracked bool `json:"tracked,omitempty"`
}

func (p *productState) take(news productState) {
	was := *p
	older := news
	if next, newer := p.Stamp.next(news.Stamp); newer {
		*p = news
		p.Stamp = next
		older = was
	}
	p.Sold = was.Sold
	p.Former = was.Former
	p.Tracking = was.Tracking
	p.Deleted = was.Deleted || news.Deleted
	p.NeverLive = (was.NeverLive || news.NeverLive) && !was.wasLive() && !news.wasLive()
	had := p.names()
	for _, a := range older.aliases() {
		if len(p.Former) < maxSold && !had[a.ID] {
			p.Former = append(p.Former, a.ID)
			had[a.ID] = true
		}
	}
}

// wasLive reports whether the state describes a product that shoppers have been shown.
func (p *productState) wasLive() bool { return p.Handle != "" && !p.NeverLive }

// names returns the SKUs and names that any version of the product has had.
func (p *productState) names() map[string]bool {
	had := map[string]bool{}
	for _, a := range p.aliases() {
		had[a.ID] = true
	}
	for _, id := range p.Former {
		had[id] = true
	}
	return had
}

// aliases returns the SKUs and names that this version of the product gives to order lines.
func (p *productState) aliases() (aliases []source.Alias) {
	add := func(text, name string) {
		if text != "" {
			aliases = append(aliases, source.Alias{ID: field.ShortID(aliasOf(text)), Name: name})
		}
	}
	name := source.Clipped(p.Title, field.MaxName)
	add(name, name)
	for _, v := range p.Variants {
		full := name
		if v.Title != "" && v.Title != "Default Title" {
			full += " - " + v.Title
		}
		add(full, full)
		add(v.SKU, full)
	}
	return aliases
}

// storeDomain is strict because the signature does not cover the header that names it.
var storeDomain = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*\.myshopify\.com$`)

func readProduct(item gjson.Result, at stamp, domain string) productState {
	status := item.Get("status").Str
	published := item.Get("published_at")
	p := productState{
		Stamp: at, Handle: aliasOf(source.Text(item.Get("handle"))), Title: source.Text(item.Get("title")), Vendor: source.Text(item.Get("vendor")),
		Category: source.Text(item.Get("category.full_name")), Type: source.Text(item.Get("product_type")), Tags: source.Text(item.Get("tags")),
		Picture: cmp.Or(source.Text(item.Get("image.src")), source.Text(item.Get("images.0.src"))), Domain: storeDomain.FindString(domain),
		Hidden:  status != "" && !strings.EqualFold(status, "active") || published.Exists() && published.Type == gjson.Null,
		Created: timeOf(item.Get("created_at").Str), Released: timeOf(published.Str),
	}
	p.NeverLive = p.Hidden
	// This is how Shopify says that a product has no category.
	if p.Category == "Uncategorized" {
		p.Category = ""
	}
	for _, v := range item.Get("variants").Array() {
		tracker := v.Get("inventory_management")
		stock := v.Get("inventory_quantity")
		untracked := !stock.Exists() || tracker.Exists() && tracker.Str == ""
		p.Variants = append(p.Variants, variant{
			ID: v.Get("id").Int(), SKU: source.Text(v.Get("sku")), Title: source.Text(v.Get("title")),
			Price: source.Text(v.Get("price")), Regular: source.Text(v.Get("compare_at_price")), Tracked: tracker.Str != "",
			Available: untracked || stock.Int() > 0 || v.Get("inventory_policy").Str == "continue",
		})
	}
	all := item.Get("variant_gids.#")
	p.HasMore = all.Int() > int64(len(p.Variants)) || !all.Exists() && len(p.Variants) == describedVariants
	return p
}

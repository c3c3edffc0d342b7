package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/identity"
)

// catalogRows reads a product or a variant from each row. A platform may give a product several rows.
type catalogRows struct {
	sheet     *sheet
	set       *productSet
	words     map[string]answer
	unlimited []func(cell func(int) string) bool
	variants  []variant
	// byReference holds each product's ID under the names that a parent's cell may give it: "id:44", or a SKU.
	byReference map[string]string
	// isVariant is nil unless the profile describes variants' rows. stocked holds the products that have had one with a stock.
	isVariant func(cell func(int) string) bool
	stocked   map[string]bool
	// isOtherView is nil unless the profile describes such rows.
	isOtherView func(cell func(int) string) bool
	// noSale holds a test for each of the profile's roles that are not always in force.
	noSale map[column.Role]func(cell func(int) string) bool
	// last is the product of the row above.
	last string
}

// variant is what a platform's row says that must wait for the other rows.
type variant struct {
	place               Place
	product             *Product
	alias, sku, options string
	// children is the cell that lists its variants, and turnedOff is set if it cannot be bought even as one of those.
	children  string
	turnedOff bool
}

func newCatalogRows(s *sheet) *catalogRows {
	c := &catalogRows{sheet: s, set: &s.file.products, words: dialect(visibility, s.layout.Profile.Flags, nil), byReference: map[string]string{}}
	for _, when := range s.layout.Profile.Unlimited {
		c.unlimited = append(c.unlimited, s.layout.Matcher(when))
	}
	c.noSale = map[column.Role]func(func(int) string) bool{}
	for role, when := range s.layout.Profile.NoSale {
		c.noSale[role] = s.layout.Matcher(when)
	}
	if when := s.layout.Profile.VariantRow; when != nil {
		c.isVariant = s.layout.Matcher(when)
		c.stocked = map[string]bool{}
	}
	if when := s.layout.Profile.OtherView; when != nil {
		c.isOtherView = s.layout.Matcher(when)
	}
	return c
}

func (c *catalogRows) read(r *row) {
	v := variant{place: r.place(), alias: r.id(column.Alias), sku: r.id(column.SKU)}
	reference := "id:" + r.id(column.Reference)
	p := catalog.Patch{ID: reference, Imported: true}
	if c.sheet.layout.Profile.Continued && !r.has(column.Product) && c.last != "" {
		p.ID = c.last
	} else if r.has(column.Product) || !r.has(column.Reference) {
		p.ID = r.product()
	}
	c.last = p.ID
	if c.isOtherView != nil && c.isOtherView(r.cell) && c.set.byID[p.ID] != nil {
		return
	}
	r.readDetails(&p, c.words)
	c.readPrices(r, &p)
	if r.sheet.layout.Has(column.Children) {
		visible := r.flag(column.Visible, c.words)
		v.turnedOff = visible != nil && !*visible
		v.children = r.cell(r.index(column.Children))
		c.sheet.file.held += len(v.children)
	}
	if p.Available != nil && slices.ContainsFunc(c.unlimited, func(matches func(func(int) string) bool) bool { return matches(r.cell) }) {
		p.Available = new(true)
	}
	for _, role := range [...]column.Role{column.Option1, column.Option2, column.Option3} {
		// "None" and "N/A" are options like any other.
		if option := r.raw(r.index(role)); option != "" && option != "Default Title" {
			v.options += " / " + option
		}
	}
	if r.err != nil {
		return
	}
	c.sheet.file.held += r.patchBytes(&p)
	hasVariants := c.sheet.layout.Profile.Variants
	if first := c.set.byID[p.ID]; first != nil && hasVariants {
		c.asVariant(r, first, &p)
		first.AddVariantPrice(p)
		p.Price, p.RegularPrice, p.MaxPrice = nil, nil, nil
		if first.ImageURL != nil {
			p.ImageURL, p.ThumbnailURL = nil, nil
		}
		if isTrue(first.Available) {
			p.Available = nil
		}
	}
	v.product = c.set.add(r.place(), p)
	if hasVariants {
		c.variants = append(c.variants, v)
		c.byReference[reference] = p.ID
	}
}

// asVariant makes a product's later row that of a variant, which neither names nor hides the product.
func (c *catalogRows) asVariant(r *row, first *Product, p *catalog.Patch) {
	if first.Name != nil {
		p.Name = nil
	}
	if first.Hidden != nil {
		// Nobody can buy a variant that is turned off.
		if isTrue(p.Hidden) && !*first.Hidden {
			p.Available = new(false)
		}
		p.Hidden = nil
	}
	if c.isVariant != nil && c.isVariant(r.cell) && p.Available != nil && !c.stocked[p.ID] {
		c.stocked[p.ID] = true
		first.Available = nil
	}
}

// referBySKU lets a variation name its parent by a SKU. The variation may have that SKU too, and so may a draft copy.
func (c *catalogRows) referBySKU() {
	claims := map[string][]identity.Claim[string]{}
	for i, v := range c.variants {
		if v.product.ParentID == nil && v.sku != "" {
			claim := c.set.claim(v.product.ID, identity.Listed)
			claim.Recency = i
			claims[v.sku] = append(claims[v.sku], claim)
		}
	}
	for sku, rivals := range claims {
		c.byReference[sku], _ = identity.Owner(rivals...)
	}
}

var childSKU = regexp.MustCompile(`(?:^|[,|])sku=([^,|]+)`)

// adoptChildren gives their parent to the variants that a product lists. Such a variant has no page of its own, and is on sale all the same.
func (c *catalogRows) adoptChildren() {
	parents := map[string]string{}
	for _, v := range c.variants {
		for _, match := range childSKU.FindAllStringSubmatch(v.children, -1) {
			if parents[match[1]] == "" || !isTrue(v.product.Hidden) {
				parents[match[1]] = v.product.ID
			}
		}
	}
	for _, v := range c.variants {
		if parent := parents[v.product.ID]; parent != "" && parent != v.product.ID {
			v.product.ParentID = &parent
			v.product.Hidden = new(v.turnedOff)
		}
	}
}

// finish joins variants to their parents, which may stand anywhere in the file, and links every name
// that an order line may have to its product.
func (c *catalogRows) finish() error {
	c.adoptChildren()
	c.referBySKU()
	for _, v := range c.variants {
		p, title := v.product, ""
		if p.ParentID != nil {
			p.ParentID = new(cmp.Or(c.byReference[*p.ParentID], strings.TrimPrefix(*p.ParentID, "id:")))
			if parent := c.set.byID[*p.ParentID]; parent != nil && !isTrue(p.Hidden) {
				parent.AddVariantPrice(p.Patch)
			} else if isTrue(p.Hidden) {
				// Nobody can buy a variation that is turned off.
				p.Available = new(false)
			}
		}
		if p.Name != nil {
			title = *p.Name
		}
		full, root := title, c.set.root(p.ID)
		if title != "" && v.options != "" {
			full += " -" + strings.TrimPrefix(v.options, " /")
		}
		// An export of products may guard a SKU with an apostrophe that the export of orders lacks.
		for _, name := range [...][2]string{{v.alias, title}, {title, title}, {full, full}, {strings.TrimPrefix(v.sku, "'"), full}} {
			c.set.alias(v.place, name[0], name[1], root)
		}
	}
	// The sales of a SKU that is another product's ID would count for that product.
	for _, v := range c.variants {
		if l := c.sheet.layout; l.Has(column.Reference) && !l.Chosen(column.Product) && c.set.byID[v.sku] != nil && c.set.root(v.sku) != c.set.root(v.product.ID) {
			return ask.New(fmt.Sprintf("the SKU %q on %s is also another product's ID, and order lines may name products by either", v.sku, v.place),
				l.Choice(column.Product, l.Index[column.SKU]), l.Choice(column.Product, l.Index[column.Reference]))
		}
	}
	return nil
}

package record

import (
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// shopifyProducts reads Shopify's product export: a row for each variant or picture, with the
// product's own cells on its first. The handle is the product's ID.
type shopifyProducts struct {
	set                              *productSet
	id, sku, status, tracker, policy int
	options                          [3]int
	variants                         []shopifyVariant
}

type shopifyVariant struct {
	place                    Place
	handle, id, sku, options string
}

func newShopifyProducts(s *sheet) *shopifyProducts {
	l := s.layout
	return &shopifyProducts{
		set: &s.file.products, id: l.Named("id"), sku: l.Named("variantsku", "sku"), status: l.Named("status"),
		tracker: l.Named("variantinventorytracker", "inventorytracker"),
		policy:  l.Named("variantinventorypolicy", "continuesellingwhenoutofstock"),
		options: [...]int{l.Named("option1value"), l.Named("option2value"), l.Named("option3value")},
	}
}

func (s *shopifyProducts) read(r *row) {
	p := r.patch(r.product())
	if active := r.flag(s.status, visibility); active != nil {
		p.Hidden = new(!*active || isTrue(p.Hidden))
	}
	p.Price, p.Available = r.price(r.index(column.Price)), r.available()
	// A variant sells whatever its stock if that is not tracked, or may go below zero.
	policy := value.Word(r.cell(s.policy))
	if p.Available != nil && (s.tracker != column.None && r.cell(s.tracker) == "" || policy == "continue" || policy == "true") {
		p.Available = new(true)
	}
	var options []string
	for _, index := range s.options {
		// "None" and "N/A" are options like any other.
		if option := r.raw(index); option != "" && option != "Default Title" {
			options = append(options, option)
		}
	}
	variant := shopifyVariant{r.place(), p.ID, r.idAt(s.id), r.idAt(s.sku), strings.Join(options, " / ")}
	if r.err != nil {
		return
	}
	if first := s.set.byID[p.ID]; first != nil {
		p.Price = lowest(first.Price, p.Price)
		if first.ImageURL != nil {
			p.ImageURL = nil
		}
		if isTrue(first.Available) {
			p.Available = nil
		}
	}
	s.set.add(r.place(), p)
	s.variants = append(s.variants, variant)
}

// finish links every name that an order line may have to its product.
func (s *shopifyProducts) finish() error {
	for _, v := range s.variants {
		title := ""
		if name := s.set.byID[v.handle].Name; name != nil {
			title = *name
		}
		full := title
		if title != "" && v.options != "" {
			full += " - " + v.options
		}
		s.set.alias(v.place, v.id, title, v.handle)
		s.set.alias(v.place, title, title, v.handle)
		s.set.alias(v.place, full, full, v.handle)
		// This export may guard a SKU with an apostrophe that the order export lacks.
		s.set.alias(v.place, strings.TrimPrefix(v.sku, "'"), full, v.handle)
	}
	return nil
}

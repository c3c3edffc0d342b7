package record

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/column"
)

// wooProducts reads WooCommerce's product export: a row for each product and each variation, whose
// parent is "id:44" or a SKU. A product's ID is WooCommerce's, or its SKU if that is blank or chosen.
type wooProducts struct {
	set                            *productSet
	layout                         *column.Layout
	id, sku, salePrice, visibility int
	rows                           []wooRow
	// byReference holds each product's ID under the names that a parent's cell may give it.
	byReference map[string]string
}

type wooRow struct {
	product     *Product
	sku, parent string
}

func newWooProducts(s *sheet) *wooProducts {
	l := s.layout
	return &wooProducts{
		set: &s.file.products, layout: l, byReference: map[string]string{},
		id: l.Named("id"), sku: l.Named("sku"), salePrice: l.Named("saleprice"), visibility: l.Named("visibilityincatalog", "visibilityincatalogue"),
	}
}

func (w *wooProducts) read(r *row) {
	sku, reference := r.idAt(w.sku), r.idAt(w.id)
	if reference != "" {
		reference = "id:" + reference
	}
	id := cmp.Or(r.id(column.Product), sku, reference)
	if id == "" {
		r.require(column.Product)
	}
	p := r.patch(id)
	p.Price, p.Available = cmp.Or(r.price(w.salePrice), r.price(r.index(column.Price))), r.available()
	if visible := r.flag(w.visibility, visibility); visible != nil {
		p.Hidden = new(!*visible || isTrue(p.Hidden))
	}
	parent := r.id(column.Parent)
	if r.err != nil {
		return
	}
	w.rows = append(w.rows, wooRow{w.set.add(r.place(), p), sku, parent})
	w.byReference[sku], w.byReference[reference] = id, id
}

// finish joins variations to their parents, which may stand anywhere in the file.
func (w *wooProducts) finish() error {
	for _, row := range w.rows {
		p, root, name := row.product, row.product.ID, ""
		if row.parent != "" {
			id := cmp.Or(w.byReference[row.parent], strings.TrimPrefix(row.parent, "id:"))
			root, p.ParentID = id, &id
			if parent := w.set.byID[id]; parent != nil {
				parent.Price = lowest(parent.Price, p.Price)
			}
		}
		if p.Name != nil {
			name = *p.Name
		}
		w.set.alias(p.Place, row.sku, name, root)
		w.set.alias(p.Place, name, name, root)
	}
	return w.checkSKUs()
}

// checkSKUs asks about a SKU whose sales would count for another product, which has it as its ID.
func (w *wooProducts) checkSKUs() error {
	for _, row := range w.rows {
		if w.set.byID[row.sku] != nil && w.set.root(row.sku) != w.set.root(row.product.ID) && !w.layout.Chosen(column.Product) {
			return fmt.Errorf("the SKU %q on %s is also another product's ID: give %s if order lines name products by SKU, or %s if by ID",
				row.sku, row.product.Place, w.layout.Flag(column.Product, w.sku), w.layout.Flag(column.Product, w.id))
		}
	}
	return nil
}

package record

import (
	"cmp"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/column"
)

// wooProducts reads WooCommerce's product export: a row for each product and each variation, whose
// parent is "id:44" or a SKU. A product's ID is WooCommerce's, or its SKU if that is blank.
type wooProducts struct {
	set                        *productSet
	sku, salePrice, visibility int
	rows                       []wooRow
	bySKU                      map[string]string
}

type wooRow struct {
	product     *Product
	sku, parent string
}

func newWooProducts(s *sheet) *wooProducts {
	l := s.layout
	return &wooProducts{
		set: &s.file.products, bySKU: map[string]string{},
		sku: l.Named("sku"), salePrice: l.Named("saleprice"), visibility: l.Named("visibilityincatalog", "visibilityincatalogue"),
	}
}

func (w *wooProducts) read(r *row) {
	sku := r.idAt(w.sku)
	id := cmp.Or(r.id(column.Product), sku)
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
	w.bySKU[sku] = id
}

// finish joins variations to their parents, which may stand anywhere in the file.
func (w *wooProducts) finish() error {
	for _, row := range w.rows {
		p, root, name := row.product, row.product.ID, ""
		if row.parent != "" {
			id, byID := strings.CutPrefix(row.parent, "id:")
			if !byID {
				id = cmp.Or(w.bySKU[row.parent], row.parent)
			}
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
	return nil
}

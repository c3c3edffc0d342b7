package record

import (
	"cmp"

	"github.com/cespare/xxhash/v2"
	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// fractionalSales holds what was sold of the goods of which a row returns a fraction, by a digest of order and product.
// What is kept is rounded up: of 0.8 kg, which is 1 unit, a return of 0.2 kg takes back none, and one of 0.8 kg takes back 1.
type fractionalSales map[uint64]*keptGoods

type keptGoods struct {
	exact decimal.Decimal
	units int64
}

// keptGoodsBytes is about what an entry takes.
const keptGoodsBytes = 120

// goodsKey is the same for a sale and its return. With no order IDs, the member stands for the order.
func (r *row) goodsKey() uint64 {
	order := r.id(column.Order)
	if order == "" && r.sheet.layout.Index[column.Member] < column.Joined {
		order = r.id(column.Member)
	}
	return xxhash.Sum64String(order + "\x00" + cmp.Or(r.id(column.Product), r.id(column.Name)))
}

// moved returns the quantity of a row that sells or returns goods, or else 0.
func (r *row) moved() (quantity value.Decimal, returned bool) {
	l := r.sheet.layout
	typ := r.sheet.types[keyword(r.cell(r.index(column.Type)))]
	if !r.checkShape() || !r.has(column.Quantity) || l.Kind == column.Events && typ != "order" && typ != "cancel" {
		return value.Decimal{}, false
	}
	quantity = r.quantity(r.index(column.Quantity))
	hasOwnStatus := l.Index[column.Status] < column.Joined
	return quantity, quantity.Digits < 0 || typ == "cancel" || hasOwnStatus && r.sheet.statuses[keyword(r.cell(l.Index[column.Status]))] == Return
}

// collect reads the sheet for the returns of fractions, and again for their sales, which may stand anywhere in it.
func (f fractionalSales) collect(asking *row) error {
	s := asking.sheet
	for r, err := range s.rows(asking.ctx) {
		if err != nil {
			return err
		}
		quantity, returned := r.moved()
		if _, whole := quantity.Integer(); returned && !whole {
			f[r.goodsKey()] = &keptGoods{}
			s.file.held += keptGoodsBytes
		}
		if err := s.file.hold(s.orders); err != nil {
			return err
		}
	}
	for r, err := range s.rows(asking.ctx) {
		if err != nil {
			return err
		}
		quantity, returned := r.moved()
		if kept := f[r.goodsKey()]; kept != nil && !returned {
			kept.exact = kept.exact.Add(quantity.Exact())
			kept.units += quantity.RoundedUp()
		}
	}
	return nil
}

// spare returns by how many units a row's return of a fraction, once rounded up, would take back too much.
func (f *fractionalSales) spare(r *row, returned value.Decimal) int64 {
	if *f == nil {
		*f = fractionalSales{}
		r.stop(f.collect(r))
	}
	kept := (*f)[r.goodsKey()]
	if kept == nil || kept.exact.LessThan(returned.Exact().Abs()) {
		// The sale is in another file.
		return 0
	}
	roundedUp := abs(returned.RoundedUp())
	kept.exact = kept.exact.Sub(returned.Exact().Abs())
	back := min(roundedUp, kept.units-kept.exact.Ceil().IntPart())
	kept.units -= back
	return roundedUp - back
}

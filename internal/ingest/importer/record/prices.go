package record

import (
	"cmp"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// readPrices reads a row's prices as one statement. So beside a price, a blank regular price says that the sale is over,
// and a blank highest price that there is no range. A row with only a regular price sells at that.
func (c *catalogRows) readPrices(r *row, p *catalog.Patch) {
	layout := r.sheet.layout
	price := r.price(column.Price)
	regular := r.price(column.RegularPrice)
	if sale := c.salePrice(r, price); sale != nil && r.saleIsOn() {
		regular = price
		price = sale
	}
	if price == nil {
		price = regular
		regular = nil
	}
	p.Price = price
	p.RegularPrice = regular
	p.MaxPrice = r.price(column.MaxPrice)
	if price == nil {
		return
	}
	if layout.Has(column.RegularPrice) || layout.Profile.Variants {
		p.RegularPrice = cmp.Or(p.RegularPrice, new(catalog.NoPrice))
	}
	if layout.Has(column.MaxPrice) || layout.Profile.Variants {
		p.MaxPrice = cmp.Or(p.MaxPrice, new(catalog.NoPrice))
	}
}

// salePrice returns what the row's product costs while its sale is on, or nil if it has none.
func (c *catalogRows) salePrice(r *row, usual *int64) *int64 {
	says := func(role column.Role) bool {
		isOff := c.noSale[role]
		return r.has(role) && (isOff == nil || !isOff(r.cell))
	}
	if says(column.SalePrice) {
		sale := r.price(column.SalePrice)
		if usual != nil && *sale >= *usual {
			return nil
		}
		return sale
	}
	if usual == nil {
		return nil
	}
	var cut int64
	if says(column.SalePriceRate) {
		cut = *usual - r.percentOf(column.SalePriceRate, *usual)
	}
	if says(column.SaleCut) {
		cut = *r.price(column.SaleCut)
	}
	if cut == 0 && says(column.SaleCutRate) {
		cut = r.percentOf(column.SaleCutRate, *usual)
	}
	if cut <= 0 {
		return nil
	}
	return new(max(*usual-cut, 0))
}

// saleIsOn reports whether it is now within the dates of the row's sale. A sale lasts through its last day.
func (r *row) saleIsOn() bool {
	sh, now := r.sheet.file.reader.shop, r.sheet.file.reader.now
	from := r.optionalTime(column.SaleFrom)
	until := r.optionalTime(column.SaleUntil)
	return (from == nil || !from.After(now)) && (until == nil || sh.Day(*until) >= sh.Day(now))
}

// percentOf returns the percentage of a sum that a role's cell gives, rounded half away from zero.
func (r *row) percentOf(role column.Role, sum int64) int64 {
	rate, _ := r.decimal(r.index(role))
	return decimal.NewFromInt(sum).Mul(rate.Exact()).Shift(-2).Round(0).IntPart()
}

func (r *row) price(role column.Role) *int64 {
	if !r.has(role) {
		return nil
	}
	price := r.money(r.index(role), one)
	if price < 0 {
		r.fail(r.index(role), "is a negative price")
	}
	return &price
}

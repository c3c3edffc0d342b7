package catalog

// NoPrice, as one of a patch's prices, clears it.
const NoPrice int64 = -1

// PriceBeforeSale returns the regular price while the product sells for less, and otherwise nil.
func (p *Product) PriceBeforeSale() *int64 { return p.ifAbovePrice(p.RegularPrice) }

// HighestPrice returns the top of the product's range of prices, or nil if it has one price or none.
func (p *Product) HighestPrice() *int64 { return p.ifAbovePrice(p.MaxPrice) }

func (p *Product) ifAbovePrice(other *int64) *int64 {
	if p.Price == nil || other == nil || *other <= *p.Price {
		return nil
	}
	return other
}

// AddVariantPrice widens the patch's prices by those of one variant. With variants at 8 (down from 10) and at 12, the
// price is 8, the regular price 10 and the highest price 12.
func (p *Patch) AddVariantPrice(variant Patch) {
	price := or(variant.Price, NoPrice)
	if price == NoPrice {
		return
	}
	lowest := or(p.Price, NoPrice)
	highest := max(lowest, or(p.MaxPrice, NoPrice), price)
	if lowest == NoPrice || price < lowest {
		lowest = price
		p.Price = &price
		p.RegularPrice = new(or(variant.RegularPrice, NoPrice))
	}
	if highest == lowest {
		highest = NoPrice
	}
	p.MaxPrice = &highest
}

// repriced returns the parents whose variants have come, gone, been hidden or shown, or changed their prices.
func repriced(changed []*draft) (parents []int32) {
	for _, d := range changed {
		if d.price == NoPrice && d.was.price == NoPrice {
			continue
		}
		samePrices := d.price == d.was.price && d.regularPrice == d.was.regularPrice
		if !samePrices || d.parentKey != d.was.parentKey || d.hidden != d.was.hidden || d.link != d.was.link {
			parents = append(parents, d.parents()...)
		}
	}
	return parents
}

package naive

// CategoriesOf returns a product's categories and their ancestors. Some may come twice.
func (s *Shop) CategoriesOf(id string) (categories []string) {
	for _, category := range s.Products[id].Categories {
		for ; category != ""; category = s.Parents[category] {
			categories = append(categories, category)
		}
	}
	return categories
}

// SoldOut reports whether a product is sold out itself, or has variants and all of them are.
func (s *Shop) SoldOut(id string) bool {
	variants, soldOut := 0, 0
	for _, p := range s.Products {
		if p.Parent == id && !p.Alias {
			variants++
			if p.SoldOut {
				soldOut++
			}
		}
	}
	return s.Products[id].SoldOut || variants > 0 && soldOut == variants
}

// Price returns a product's own price, or else that of its cheapest visible variant. It is 0 for none.
func (s *Shop) Price(id string) int64 {
	price := s.Products[id].Price
	if price > 0 {
		return price
	}
	for _, p := range s.Products {
		if p.Parent == id && !p.Alias && !p.Hidden && p.Price > 0 && (price == 0 || p.Price < price) {
			price = p.Price
		}
	}
	return price
}

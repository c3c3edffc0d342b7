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

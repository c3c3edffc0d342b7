package model

import (
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
)

// Shelf is a shelf in a response.
type Shelf struct {
	ID, Handle, Title string
	// Placed are its items, before their products are loaded.
	Placed []shelf.Item
	// Catalog is the version of the catalog to load them from.
	Catalog int64
}

// NewShelf describes a shelf.
func NewShelf(s *shelf.Shelf) *Shelf {
	return &Shelf{ID: s.ID, Handle: s.Handle, Title: s.Title, Placed: s.Items, Catalog: s.Catalog}
}

// ShelfItem is a product on a shelf.
type ShelfItem struct {
	Position int
	Reason   shelf.Reason
	Days     *int
	Product  *Product
}

// NewShelfItem describes an item.
func NewShelfItem(item shelf.Item, product *Product) *ShelfItem {
	out := &ShelfItem{Position: item.Position, Reason: item.Reason, Product: product}
	if item.Days > 0 {
		out.Days = &item.Days
	}
	return out
}

package demo

import "github.com/shelfrank/shelfrank/internal/serve/shelf"

// Shelves returns the sample shop's shelves.
func Shelves() []*shelf.Definition {
	home := shelf.New("home", "This week's best sellers")
	home.MaxPerBrand, home.Pins = new(3), []*shelf.Pin{{ProductID: "SKU-1022", Position: 2}}
	gifts := shelf.New("gifts", "Gifts under $30")
	gifts.Size, gifts.MaxPerBrand, gifts.Filter.MaxPrice = 8, new(2), new("30")
	return []*shelf.Definition{home, gifts}
}

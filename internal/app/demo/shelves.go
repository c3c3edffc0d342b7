package demo

import (
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
)

// Shelves returns the sample shop's shelves.
func Shelves() []*shelf.Definition {
	home := shelf.New("home", "This week's best sellers")
	home.MaxPerBrand = new(3)
	home.Pins = []*shelf.Pin{{ProductID: "SKU-1022", Position: 2}}
	gifts := shelf.New("gifts", "Gifts under $30")
	gifts.Size = 8
	gifts.MaxPerBrand = new(2)
	gifts.Filter.MaxPrice = new("30")
	together := shelf.New("together", "Bought together")
	together.List = ranking.Together
	together.Size = 4
	return []*shelf.Definition{home, gifts, together}
}

package demo

import (
	"fmt"
	"math"
	"strings"

	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// A trend gives a product's sales in dollars on the day so many days ago.
type trend func(ago float64) float64

func steady(level float64) trend { return func(float64) float64 { return level } }

func rising(today float64) trend {
	return func(ago float64) float64 { return today * (0.04 + 0.96*math.Exp(-ago/11)) }
}

func declining(atFirst float64) trend {
	return func(ago float64) float64 { return atFirst * math.Exp(-(days-1-ago)/24) }
}

// viral is quiet until one day, then fades within a week.
func viral(peak, peakAgo float64) trend {
	return func(ago float64) float64 {
		if ago > peakAgo {
			return peak / 60
		}
		return peak/60 + peak*math.Exp(-(peakAgo-ago)/2)
	}
}

// Product is a product of the sample shop.
type Product struct {
	ID, Name, Brand, Category string
	// Cents is its price.
	Cents int64
	sales trend
	// returned is the share of its orders that are cancelled.
	returned float64
}

// Products returns the sample catalog. The first product leads the month, the second the week and
// the third the day; the fourth would lead them all if cancellations did not count.
func Products() []Product {
	products := []Product{
		{"", "Stoneware Mug", "Kilnhouse", "Kitchen", 3200, steady(1150), 0},
		{"", "Wool Throw Blanket", "Northfold", "Home", 3600, rising(2100), 0},
		{"", "Mushroom Table Lamp", "Halfmoon", "Home", 4400, viral(4200, 0), 0},
		{"", "One-Size Rain Jacket", "Fellwalk", "Clothing", 12000, steady(2400), 0.85},
		{"", "Linen Summer Shirt", "Northfold", "Clothing", 5400, declining(2300), 0.05},
		{"", "Pour-Over Kettle", "Kilnhouse", "Kitchen", 4900, viral(2200, 16), 0.02},
		{"", "Canvas Backpack", "Fellwalk", "Outdoors", 7900, steady(640), 0.04},
		{"", "Dot-Grid Notebook", "Paperbark", "Stationery", 1400, steady(300), 0},
		{"", "Merino Beanie", "Northfold", "Clothing", 2800, rising(900), 0.03},
		{"", "Cast Iron Pan", "Kilnhouse", "Kitchen", 4200, steady(520), 0.02},
		{"", "Insulated Flask", "Fellwalk", "Outdoors", 3200, rising(700), 0.02},
		{"", "Beeswax Candle", "Halfmoon", "Home", 1600, rising(560), 0},
		{"", "Brass Fountain Pen", "Paperbark", "Stationery", 5800, steady(340), 0.03},
		{"", "Folding Camp Chair", "Fellwalk", "Outdoors", 6900, declining(1400), 0.06},
		{"", "Glazed Planter", "Kilnhouse", "Home", 2600, steady(280), 0.02},
		{"", "Oak Chopping Board", "Halfmoon", "Kitchen", 3600, steady(310), 0},
		{"", "Weekly Desk Planner", "Paperbark", "Stationery", 2200, viral(1100, 5), 0},
		{"", "Trail Socks", "Fellwalk", "Clothing", 1500, steady(240), 0.02},
		{"", "Waffle Bath Towel", "Northfold", "Home", 2900, steady(260), 0.04},
		{"", "Straw Sun Hat", "Northfold", "Clothing", 3400, declining(900), 0.08},
		{"", "Pocket Lantern", "Halfmoon", "Outdoors", 2400, rising(380), 0.03},
		{"", "Ceramic Teapot", "Kilnhouse", "Kitchen", 3900, steady(210), 0.03},
		{"", "Coloured Pencil Tin", "Paperbark", "Stationery", 1900, steady(170), 0},
		{"", "Round Wall Clock", "Halfmoon", "Home", 4500, steady(190), 0.05},
		{"", "Picnic Blanket", "Northfold", "Outdoors", 4800, declining(760), 0.02},
		{"", "Noodle Bowl", "Kilnhouse", "Kitchen", 2100, rising(300), 0},
		{"", "Letter Paper Set", "Paperbark", "Stationery", 1200, steady(90), 0},
		{"", "Slim-Fit Work Trousers", "Fellwalk", "Clothing", 7200, steady(520), 0.6},
		{"", "Glass Carafe", "Halfmoon", "Kitchen", 2700, steady(120), 0.1},
		{"", "Two-Person Tent", "Fellwalk", "Outdoors", 21000, declining(1300), 0.05},
	}
	for i := range products {
		products[i].ID = fmt.Sprintf("SKU-%d", 1001+i)
	}
	return products
}

// goesWith names, for some products, those that they are often bought with. Each of those comes before it in the catalog.
var goesWith = map[string][]string{
	"Pour-Over Kettle":       {"Stoneware Mug"},
	"Ceramic Teapot":         {"Stoneware Mug"},
	"Noodle Bowl":            {"Stoneware Mug", "Cast Iron Pan"},
	"Glass Carafe":           {"Pour-Over Kettle"},
	"Oak Chopping Board":     {"Cast Iron Pan"},
	"Beeswax Candle":         {"Wool Throw Blanket", "Mushroom Table Lamp"},
	"Glazed Planter":         {"Mushroom Table Lamp"},
	"Round Wall Clock":       {"Mushroom Table Lamp"},
	"Waffle Bath Towel":      {"Wool Throw Blanket"},
	"Merino Beanie":          {"Wool Throw Blanket", "One-Size Rain Jacket"},
	"Trail Socks":            {"Merino Beanie", "Canvas Backpack"},
	"Straw Sun Hat":          {"Linen Summer Shirt"},
	"Slim-Fit Work Trousers": {"Linen Summer Shirt"},
	"Insulated Flask":        {"Canvas Backpack"},
	"Pocket Lantern":         {"Folding Camp Chair", "Insulated Flask"},
	"Picnic Blanket":         {"Folding Camp Chair"},
	"Two-Person Tent":        {"Folding Camp Chair"},
	"Brass Fountain Pen":     {"Dot-Grid Notebook"},
	"Weekly Desk Planner":    {"Dot-Grid Notebook"},
	"Coloured Pencil Tin":    {"Dot-Grid Notebook"},
	"Letter Paper Set":       {"Brass Fountain Pen"},
}

func (p Product) patch() catalog.Patch {
	label := func(name string) catalog.Label { return catalog.Label{ID: strings.ToLower(name), Name: name} }
	return catalog.Patch{
		ID: p.ID, Name: &p.Name, Price: &p.Cents, URL: new("https://shop.example/products/" + strings.ToLower(p.ID)),
		Brand: new(label(p.Brand)), Categories: &[]catalog.Label{label(p.Category)},
	}
}

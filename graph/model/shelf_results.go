package model

import (
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
)

// ShelfFigures are a shelf's figures, with the revenue as a decimal.
type ShelfFigures struct {
	Impressions, Clicks, Orders, Units int64
	Revenue                            string
	ClickRate                          *float64
}

// NewShelfFigures describes the figures.
func NewShelfFigures(f shelf.Figures, currency money.Currency) ShelfFigures {
	return ShelfFigures{
		Impressions: f.Impressions, Clicks: f.Clicks, Orders: f.Orders, Units: f.Units,
		Revenue: currency.Format(f.Revenue), ClickRate: f.ClickRate(),
	}
}

// ShelfResults are one shelf's figures over some dates. Their days and products are read from Of, if they are asked for.
type ShelfResults struct {
	ShelfFigures
	Of *shelf.Results
}

// ShelfTotals are the figures of one shelf among all.
type ShelfTotals struct {
	ShelfFigures
	Handle string
}

// ShelfDayResults are a shelf's figures on one day.
type ShelfDayResults struct {
	ShelfFigures
	Date calendar.Date
}

// ShelfProductResults are a shelf's figures for one product.
type ShelfProductResults struct {
	ShelfFigures
	Product *Product
}

package shelf

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Figures are what followed from showing a shelf. Orders counts the lines of which something is left after refunds.
type Figures struct {
	Impressions, Clicks, Orders, Units, Revenue int64
}

// ClickRate returns the clicks for each impression, or nil if there is no impression.
func (f Figures) ClickRate() *float64 {
	if f.Impressions == 0 {
		return nil
	}
	return new(float64(f.Clicks) / float64(f.Impressions))
}

// Results are one shelf's figures over some dates.
type Results struct {
	Handle string
	Dates  calendar.Range
	Figures
}

// DayResults are a shelf's figures on one day.
type DayResults struct {
	Date calendar.Date
	Figures
}

// ProductResults are a shelf's figures for one listed product. It has no impressions of its own.
type ProductResults struct {
	Key int32
	Figures
}

// AllResults returns the results of every shelf, by handle.
func (s *Service) AllResults(ctx context.Context, sh *shop.Shop, dates calendar.Range) ([]*Results, error) {
	return s.results(ctx, sh, "", dates)
}

// Results returns a shelf's results, or nil if the shop has no such shelf.
func (s *Service) Results(ctx context.Context, sh *shop.Shop, handle string, dates calendar.Range) (*Results, error) {
	if !field.IsHandle(handle) {
		return nil, field.Dates(dates)
	}
	found, err := s.results(ctx, sh, handle, dates)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func (s *Service) results(ctx context.Context, sh *shop.Shop, handle string, dates calendar.Range) ([]*Results, error) {
	if err := field.Dates(dates); err != nil {
		return nil, err
	}
	rows, err := s.db.Shop(sh.ID).ShelfTotals(ctx, dbgen.ShelfTotalsParams{Handle: handle, FirstDay: dates.First, LastDay: dates.Last})
	found := make([]*Results, len(rows))
	for i, row := range rows {
		found[i] = &Results{row.Handle, dates, Figures{row.Impressions, row.Clicks, row.Orders, row.Units, row.Revenue}}
	}
	return found, err
}

// ByDay returns the results' days that have any figure, oldest first.
func (s *Service) ByDay(ctx context.Context, sh *shop.Shop, r *Results) ([]DayResults, error) {
	rows, err := s.db.Shop(sh.ID).ShelfDays(ctx, dbgen.ShelfDaysParams{Handle: r.Handle, FirstDay: r.Dates.First, LastDay: r.Dates.Last})
	days := make([]DayResults, len(rows))
	for i, row := range rows {
		days[i] = DayResults{row.Day, Figures{row.Impressions, row.Clicks, row.Orders, row.Units, row.Revenue}}
	}
	return days, err
}

// ByProduct returns the results' first products, by revenue and then by clicks.
func (s *Service) ByProduct(ctx context.Context, sh *shop.Shop, r *Results, size int, withHidden bool) ([]ProductResults, error) {
	if err := field.PageSize("size", size); err != nil {
		return nil, err
	}
	rows, err := s.db.Shop(sh.ID).ShelfProducts(ctx, dbgen.ShelfProductsParams{
		Handle: r.Handle, FirstDay: r.Dates.First, LastDay: r.Dates.Last, Size: int32(size), WithHidden: withHidden,
	})
	products := make([]ProductResults, len(rows))
	for i, row := range rows {
		products[i] = ProductResults{row.Key, Figures{Clicks: row.Clicks, Orders: row.Orders, Units: row.Units, Revenue: row.Revenue}}
	}
	return products, err
}

// RevenueShare returns the results' part of all that the shop's orders of those dates brought in. It is nil if
// that is nothing, or if the retention has purged some of the dates.
func (s *Service) RevenueShare(ctx context.Context, sh *shop.Shop, r *Results) (*float64, error) {
	if max(r.Dates.First, shop.Epoch) < sh.OldestDay(sh.Day(s.now())) {
		return nil, nil
	}
	all, err := s.db.Shop(sh.ID).RevenueByOrderDay(ctx, r.Dates.First, r.Dates.Last)
	if err != nil || all <= 0 {
		return nil, err
	}
	return new(float64(r.Revenue) / all), nil
}

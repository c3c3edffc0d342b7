package model

import (
	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Statistics are a member's or brand's standings in a response.
type Statistics struct {
	Version     string
	BaseDate    calendar.Date
	Provisional bool
	Overall     *Standing

	categories []statistics.Standing
	currency   money.Currency
}

// Standing is a standing with its amounts in major units.
type Standing struct {
	Orders, Units           int64
	Revenue, AverageRevenue string
	TopPercent              float64
}

// CategoryStanding is a standing with its category's present name.
type CategoryStanding struct {
	Category *catalog.Label
	Standing *Standing
}

// NewStatistics returns nil for nil.
func NewStatistics(s *statistics.Statistics, currency money.Currency) *Statistics {
	if s == nil {
		return nil
	}
	return &Statistics{
		Version: s.Version, BaseDate: s.BaseDate, Provisional: s.Provisional, Overall: newStanding(s.Overall, currency),
		categories: s.Categories, currency: currency,
	}
}

// CategoryIDs returns the categories in which there is a standing.
func (s *Statistics) CategoryIDs() []string {
	ids := make([]string, len(s.categories))
	for i, standing := range s.categories {
		ids[i] = standing.CategoryID
	}
	return ids
}

// Labelled returns the standings by category, given the labels of CategoryIDs.
func (s *Statistics) Labelled(labels map[string]*catalog.Label) []*CategoryStanding {
	out := make([]*CategoryStanding, len(s.categories))
	for i, standing := range s.categories {
		out[i] = &CategoryStanding{Category: labels[standing.CategoryID], Standing: newStanding(standing, s.currency)}
	}
	return out
}

func newStanding(s statistics.Standing, currency money.Currency) *Standing {
	return &Standing{
		Orders: s.Orders, Units: s.Units, TopPercent: s.TopPercent,
		Revenue: currency.Format(s.Revenue), AverageRevenue: currency.Format(s.AverageRevenue),
	}
}

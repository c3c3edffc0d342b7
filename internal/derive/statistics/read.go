package statistics

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Kind is what a subject is.
type Kind string

// The kinds.
const (
	Member Kind = "member"
	Brand  Kind = "brand"
)

// Standing is a subject's totals, and its place among those of its kind that have an order here.
type Standing struct {
	// CategoryID is empty for the whole shop.
	CategoryID     string  `json:"category,omitempty"`
	Orders         int64   `json:"orders"`
	Units          int64   `json:"units"`
	Revenue        int64   `json:"revenue"`
	AverageRevenue int64   `json:"average"`
	TopPercent     float64 `json:"top"`
}

// Statistics are a subject's standings in one version.
type Statistics struct {
	Version     string
	BaseDate    calendar.Date
	Provisional bool
	Overall     Standing
	// Categories are in order of revenue, largest first, then of ID.
	Categories []Standing
}

// Read returns the statistics of a member or brand, or nil if it has no order.
func (s *Service) Read(ctx context.Context, sh *shop.Shop, kind Kind, id string) (*Statistics, error) {
	id, err := field.ID(string(kind)+"Id", id)
	if err != nil {
		return nil, err
	}
	q := s.db.Shop(sh.ID)
	if kind == Brand {
		if err := catalog.Resolve(ctx, q, catalog.BrandLabel, &id); err != nil {
			return nil, err
		}
	}
	digest := digestOf(sh, kind, id)
	current, err := q.StatisticsVersion(ctx, digest)
	if postgres.NoRows(err) {
		return s.provisional(ctx, sh, kind, id)
	} else if err != nil {
		return nil, err
	}

	v := version{current.ID, current.BaseDate, current.FinishedAt}
	stored := func(ctx context.Context) ([]Standing, error) {
		return standings(q.StatisticsStored(ctx, dbgen.StatisticsStoredParams{RunID: v.ID, Kind: string(kind), SubjectID: id}))
	}
	var all []Standing
	if current.Erased {
		all, err = stored(ctx)
	} else {
		all, err = s.cache.Get(ctx, sh.UID, v.cacheKey(kind, digest), stored)
	}
	if err != nil || len(all) == 0 {
		return nil, err
	}
	return &Statistics{Version: v.String(), BaseDate: v.BaseDate, Overall: all[0], Categories: all[1:]}, nil
}

// provisional counts the ledger as it is now.
func (s *Service) provisional(ctx context.Context, sh *shop.Shop, kind Kind, id string) (*Statistics, error) {
	today := sh.Day(s.now())
	row, err := s.db.Shop(sh.ID).StatisticsProvisional(ctx, dbgen.StatisticsProvisionalParams{Kind: string(kind), Through: today, SubjectID: id})
	all, err := standings(dbgen.StatisticsStoredRow(row), err)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	return &Statistics{Version: today.String(), BaseDate: today, Provisional: true, Overall: all[0], Categories: all[1:]}, nil
}

// standings reads a query's answer: the overall standing, then the categories'. No row gives none.
func standings(row dbgen.StatisticsStoredRow, err error) ([]Standing, error) {
	if postgres.NoRows(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	all := make([]Standing, len(row.CategoryIds))
	for i, category := range row.CategoryIds {
		all[i] = Standing{category, row.Orders[i], row.Units[i], row.Revenue[i], row.AverageRevenue[i], row.TopPercent[i]}
		if category == "" {
			all[0], all[i] = all[i], all[0]
		}
	}
	slices.SortFunc(all[1:], func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Revenue, a.Revenue), cmp.Compare(a.CategoryID, b.CategoryID))
	})
	return all, nil
}

package ranking

import (
	"context"
	"errors"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/board"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// MaxHistoryDays is the most days of one rank history.
const MaxHistoryDays = 400

// Ranks returns the rank of each of the products that has one, by key, in the list
// that the query asks for. Only today's daily ranking goes below its depth.
func (s *Service) Ranks(ctx context.Context, sh *shop.Shop, q Query, products []*catalog.Product) (map[int32]int, error) {
	r, w, _, err := s.resolve(ctx, sh, q)
	if err != nil {
		return nil, err
	}
	if r.isLive(w) {
		return r.liveRanksOf(ctx, products)
	}
	q.Versions = &r.versions
	list, err := s.List(ctx, sh, q)
	if err != nil {
		return nil, err
	}
	return list.Ranks(), nil
}

func (r *reader) liveRanksOf(ctx context.Context, products []*catalog.Product) (map[int32]int, error) {
	ids := make([]string, len(products))
	for i, p := range products {
		ids[i] = p.ID
	}
	ranks, err := []int(nil), board.ErrUnavailable
	// A board holds the whole shop.
	if r.filter == (Filter{}) {
		ranks, err = r.boards.Ranks(ctx, r.shop, r.formula, r.today, ids)
	}
	if errors.Is(err, board.ErrUnavailable) {
		ranks, err = r.computeLiveRanks(ctx, products)
	}
	if err != nil {
		return nil, err
	}
	byKey := make(map[int32]int, len(products))
	for i, rank := range ranks {
		if rank > 0 {
			byKey[products[i].Key] = rank
		}
	}
	return byKey, nil
}

func (r *reader) computeLiveRanks(ctx context.Context, products []*catalog.Product) ([]int, error) {
	w := span.Day.At(r.today, r.shop.WeekStart)
	key, err := r.keyOf(w)
	if err != nil {
		return nil, err
	}
	byKey, err := r.liveRanks.Get(ctx, key, func(ctx context.Context) (byKey []int32, err error) {
		err = r.onDemand(ctx, r.shop, func(q *dbgen.Queries) error {
			filter, err := r.filter.products(ctx, q)
			if err == nil {
				byKey, err = r.pipelineOf(w, filter).Ranks(ctx, q)
			}
			return err
		})
		return byKey, err
	})
	ranks := make([]int, len(products))
	for i, p := range products {
		if int(p.Key) < len(byKey) {
			ranks[i] = int(byKey[p.Key])
		}
	}
	return ranks, err
}

// Point is a product's rank on a date; nil if it had none.
type Point struct {
	Date calendar.Date
	Rank *int
}

// History returns, by key, each product's rank on each of the dates, in the query's period,
// window and formula.
func (s *Service) History(ctx context.Context, sh *shop.Shop, q Query, dates calendar.Range, products []*catalog.Product) (map[int32][]*Point, error) {
	if err := field.Dates(dates); err != nil {
		return nil, err
	}
	if dates.Days() > MaxHistoryDays {
		return nil, fault.New(fault.LimitExceeded, "to", "from and to span %d days; the limit is %d", dates.Days(), MaxHistoryDays)
	}
	q.Date = &dates.First
	r, first, _, err := s.resolve(ctx, sh, q)
	if err != nil {
		return nil, err
	}
	rows, err := s.db.Shop(sh.ID).ListOrders(ctx, dbgen.ListOrdersParams{
		FormulaID: r.formula.ID, Span: string(first.Span), FirstStart: first.First, LastStart: first.Span.At(dates.Last, sh.WeekStart).First,
	})
	if err != nil {
		return nil, err
	}
	orders := make(map[calendar.Date][]int32, len(rows))
	for _, row := range rows {
		orders[row.StartDate] = row.ProductKeys
	}
	history := make(map[int32][]*Point, len(products))
	for _, p := range products {
		history[p.Key] = make([]*Point, dates.Days())
	}
	for date := range dates.All() {
		ranks := map[int32]int{}
		if w := first.Span.At(date, sh.WeekStart); r.isLive(w) {
			ranks, err = r.liveRanksOf(ctx, products)
			if err != nil {
				return nil, err
			}
		} else if date <= r.today && w.Exists(sh, r.today) {
			for i, key := range orders[w.First] {
				if history[key] != nil {
					ranks[key] = i + 1
				}
			}
		}
		for key, points := range history {
			point := &Point{Date: date}
			if rank, ranked := ranks[key]; ranked {
				point.Rank = new(rank)
			}
			points[date-dates.First] = point
		}
	}
	return history, nil
}

package main

import (
	"context"
	"fmt"
	"math"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

// The baselines of ranking: what a shop would write by hand for the default formula.

const usualScore = `(0.1 * log(1 + greatest(sum(m.views)::float8, 0)) + 0.2 * log(1 + greatest(sum(m.likes)::float8, 0))
	+ 0.7 * log(1 + greatest(sum(m.revenue)::float8, 0))) / 7`

const usualRanges = 4

var bothWindows = []int{7, 30}

type entry struct {
	ProductID string
	Score     float64
}

type list []entry

// same fails unless two lists have the same products in the same order, with the same scores.
func (l list) same(other list) error {
	if len(l) == 0 || len(l) != len(other) {
		return fmt.Errorf("the answers differ: %d entries, and %d from the baseline", len(l), len(other))
	}
	for i := range l {
		if l[i].ProductID != other[i].ProductID || math.Abs(l[i].Score-other[i].Score) > 1e-12 {
			return fmt.Errorf("the answers differ at entry %d: %v, and %v from the baseline", i+1, l[i], other[i])
		}
	}
	return nil
}

// window names each day, which lets PostgreSQL use the index for a range of products too.
func (s *sample) window(date string, days int) string {
	return fmt.Sprintf("m.day = ANY(ARRAY(SELECT date '%s' - generate_series(0, %d)))", date, days-1)
}

// usualBatch publishes and reads a date's weekly list, then the monthly one.
func (s *sample) usualBatch(ctx context.Context, date string) (list, error) {
	for _, days := range bothWindows {
		group, groupCtx := errgroup.WithContext(ctx)
		for i := range usualRanges {
			group.Go(func() error {
				return s.exec(groupCtx, fmt.Sprintf(`INSERT INTO usual.staging SELECT m.product_id, %s FROM usual.metrics m
					WHERE %s AND m.product_id >= %d AND m.product_id < %d GROUP BY m.product_id`,
					usualScore, s.window(date, days), i*s.products/usualRanges, (i+1)*s.products/usualRanges))
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		if err := s.exec(ctx, fmt.Sprintf(`DELETE FROM usual.ranks WHERE days = %[1]d;
			INSERT INTO usual.ranks SELECT %[1]d, row_number() OVER (ORDER BY score DESC, product_id), product_id, score
			FROM (SELECT * FROM usual.staging ORDER BY score DESC, product_id LIMIT 100) best;
			TRUNCATE usual.staging`, days)); err != nil {
			return nil, err
		}
	}
	return s.entries(ctx, "SELECT usual.product_id(product_id), score FROM usual.ranks ORDER BY days, rank")
}

// singleSelects computes both lists with one statement each, and stores nothing.
func (s *sample) singleSelects(ctx context.Context) (both list, err error) {
	for _, days := range bothWindows {
		one, err := s.singleSelect(ctx, fmt.Sprintf("m.day > date '%s' - %d", s.today, days))
		if err != nil {
			return nil, err
		}
		both = append(both, one...)
	}
	return both, nil
}

func (s *sample) singleSelect(ctx context.Context, condition string, args ...any) (list, error) {
	return s.entries(ctx, fmt.Sprintf(`SELECT usual.product_id(product_id), score FROM (SELECT m.product_id, %s AS score
		FROM usual.metrics m WHERE %s GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 100) best ORDER BY score DESC, product_id`, usualScore, condition), args...)
}

func (s *sample) entries(ctx context.Context, sql string, args ...any) (list, error) {
	rows, _ := s.db.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[entry])
}

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

// The baselines of ranking: what a shop would write by hand.

// usualScoreOf is the score of the rows that meet a condition.
func usualScoreOf(condition string) string {
	return fmt.Sprintf(`(0.1 * log(1 + greatest((sum(m.views) %[1]s)::float8, 0)) + 0.2 * log(1 + greatest((sum(m.likes) %[1]s)::float8, 0))
		+ 0.7 * log(1 + greatest((sum(m.revenue) %[1]s)::float8, 0))) / 7`, "FILTER (WHERE "+condition+")")
}

var usualScore = strings.ReplaceAll(usualScoreOf("true"), " FILTER (WHERE true)", "")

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

// totalsBatch is runBatch for the formula revenue, from daily totals. It counts no buyers.
func (s *sample) totalsBatch(ctx context.Context, date string) (list, error) {
	return s.runBatch(ctx, date, func(condition string) string {
		return fmt.Sprintf("SELECT m.product_id, %s FROM usual.metrics m WHERE %s GROUP BY 1", usualScore, condition)
	})
}

// runBatch publishes and reads a date's weekly list, then the monthly one. scores gives the SELECT of
// each product's score, over the rows that meet a condition.
func (s *sample) runBatch(ctx context.Context, date string, scores func(condition string) string) (list, error) {
	for _, days := range bothWindows {
		group, groupCtx := errgroup.WithContext(ctx)
		for i := range usualRanges {
			group.Go(func() error {
				return s.exec(groupCtx, "INSERT INTO usual.staging "+scores(fmt.Sprintf("%s AND m.product_id >= %d AND m.product_id < %d",
					s.window(date, days), i*s.products/usualRanges, (i+1)*s.products/usualRanges)))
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

// totalsSelect computes both lists of revenue in one pass, and stores nothing.
func (s *sample) totalsSelect(ctx context.Context, date string) (list, error) {
	return s.bothOf(ctx, fmt.Sprintf("SELECT m.product_id, %s, %s FROM usual.metrics m WHERE m.day > date '%s' - 30 GROUP BY 1",
		usualScoreOf(fmt.Sprintf("m.day > date '%s' - 7", date)), usualScore, date))
}

// salesBatch is the usual batch: runBatch for the formula bestsellers, which counts buyers from order lines.
func (s *sample) salesBatch(ctx context.Context, date string) (list, error) {
	return s.runBatch(ctx, date, func(condition string) string {
		return fmt.Sprintf("SELECT product_id, %s FROM (%s) net GROUP BY 1", bestsellersOf("true"), netSales(condition))
	})
}

// salesSelect computes both lists of bestsellers in one pass, and stores nothing.
func (s *sample) salesSelect(ctx context.Context, date string) (list, error) {
	return s.bothOf(ctx, fmt.Sprintf("SELECT product_id, %s, %s FROM (%s) net GROUP BY 1",
		bestsellersOf(fmt.Sprintf("day > date '%s' - 7", date)), bestsellersOf("true"), netSales(fmt.Sprintf("day BETWEEN date '%[1]s' - 29 AND '%[1]s'", date))))
}

// bothOf returns both lists, given a SELECT of each product with its weekly and its monthly score.
func (s *sample) bothOf(ctx context.Context, scores string) (list, error) {
	return s.entries(ctx, `WITH scores (product_id, weekly, monthly) AS MATERIALIZED (`+scores+`)
		SELECT usual.product_id(product_id), score FROM (
			(SELECT 7 AS days, product_id, weekly AS score FROM scores ORDER BY 3 DESC, 2 LIMIT 100) UNION ALL
			(SELECT 30, product_id, monthly FROM scores ORDER BY 3 DESC, 2 LIMIT 100)) best ORDER BY days, score DESC, product_id`)
}

// withProductIndex gives the baselines, while work runs, the index that a SELECT of a few products wants.
// It would slow the other workloads' changes.
func (s *sample) withProductIndex(ctx context.Context, work func() error) error {
	if err := s.exec(ctx, "CREATE INDEX by_product ON usual.metrics (product_id, day) INCLUDE (views, likes, revenue)", "VACUUM ANALYZE usual.metrics"); err != nil {
		return err
	}
	return errors.Join(work(), s.exec(ctx, "DROP INDEX usual.by_product"))
}

// scoresAmong selects the score, over the last days, of each product whose key a SELECT gives. It reads only that index.
func (s *sample) scoresAmong(keys string, days int) string {
	return fmt.Sprintf(`SELECT k.key AS product_id, (SELECT %s FROM usual.metrics m WHERE m.product_id = k.key AND m.day > date '%s' - %d) AS score
		FROM (%s) k (key)`, usualScore, s.today, days, keys)
}

// bestAmong is the SELECT of the best of scoresAmong.
func (s *sample) bestAmong(keys string, days, size int) string {
	return fmt.Sprintf("SELECT usual.product_id(product_id), score FROM (%s ORDER BY 2 DESC, 1 LIMIT %d) best ORDER BY score DESC, product_id", s.scoresAmong(keys, days), size)
}

func (s *sample) entries(ctx context.Context, sql string, args ...any) (list, error) {
	rows, _ := s.tuned.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[entry])
}

package ranking_test

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// A run gives the same lists whichever path it takes, so comparing lists cannot show that it took a
// slow one. This file works out beforehand which path a run must take.

// path is what a refresh did.
type path struct{ RankedAll, Rescored bool }

func (w *world) refresh() path {
	ran := w.env.SQL.During(w.shop.Refresh)
	return path{RankedAll: slices.Contains(ran, "SumsRead"), Rescored: slices.Contains(ran, "ListsStored")}
}

// unpackedDays returns the dates whose figures have changed since they were last packed. When a
// product gets or loses a parent, those are all the dates of the products involved.
func (w *world) unpackedDays() (days []string) {
	w.shop.SelectJSON(&days, `SELECT json_agg(day) FROM (
		SELECT day FROM stale_days
		UNION SELECT first_day FROM changes WHERE planned_at IS NULL AND kind = 'activity'
		UNION SELECT m.day FROM changes c JOIN product_metrics m ON m.product_key = ANY(c.product_keys)
			WHERE c.planned_at IS NULL AND c.kind = 'parent') days`)
	return days
}

// stretch is the days of a block that a stored sum covers.
type stretch struct {
	Block       int
	First, Last string
}

// sums returns, for every stored sum, the transaction that wrote it.
func (w *world) sums() map[stretch]string {
	var rows []struct {
		stretch
		Writer string
	}
	w.shop.SelectJSON(&rows, `SELECT json_agg(s) FROM (
		SELECT block, first_day AS first, last_day AS last, xmin::text AS writer FROM metric_sums WHERE data <> '') s`)
	sums := map[stretch]string{}
	for _, row := range rows {
		sums[row.stretch] = row.Writer
	}
	return sums
}

// checkSumsKept wants a sum that is still in use to be written again if one of its days has changed,
// and only then. It returns how many were kept.
func (w *world) checkSumsKept(before map[stretch]string, changedDays []string) (kept int) {
	for days, writer := range w.sums() {
		if before[days] == "" {
			continue
		}
		changed := slices.ContainsFunc(changedDays, func(day string) bool { return days.First <= day && day <= days.Last })
		if rewritten := writer != before[days]; rewritten != changed {
			w.t.Fatalf("the sum of %+v was written again: %t; the days that changed are %v", days, rewritten, changedDays)
		}
		if !changed {
			kept++
		}
	}
	return kept
}

// cutOff is the last entry of a stored list that does not hold all of its products.
type cutOff struct {
	list naive.Query
	last naive.Entry
}

// cutOffs returns those of a formula's stored lists.
func (w *world) cutOffs(formula string) (cuts []cutOff) {
	var rows []struct{ Span, Date, Last string }
	w.shop.SelectJSON(&rows, `SELECT json_agg(l) FROM (
		SELECT r.span, r.end_date AS date, p.id AS last
		FROM mv_product_rank r JOIN formulas f ON f.id = r.formula_id JOIN products p ON p.key = r.product_keys[cardinality(r.product_keys)]
		WHERE r.truncated AND f.name = $1) l`, formula)
	for _, row := range rows {
		list := map[string]naive.Query{
			"day":          {Period: "DAILY"},
			"rolling_week": {Period: "WEEKLY"}, "calendar_week": {Period: "WEEKLY", Calendar: true},
			"rolling_month": {Period: "MONTHLY"}, "calendar_month": {Period: "MONTHLY", Calendar: true},
		}[row.Span]
		date, err := time.Parse(time.DateOnly, row.Date)
		Must(w.t, err)
		list.Date = date
		list.Formula = w.formulas[formula]
		list.IncludeHidden = true
		all := w.rankAll(list)
		last := slices.IndexFunc(all, func(e naive.Entry) bool { return e.Product == row.Last })
		cuts = append(cuts, cutOff{list, all[last]})
	}
	return cuts
}

// fallsShort reports whether the visible products that now rank no lower than the cut-off leave the
// list with under half of its spare entries. Rescoring knows nothing of the products below it.
func (w *world) fallsShort(cut cutOff) bool {
	cut.list.IncludeHidden = false
	known := slices.DeleteFunc(w.rankAll(cut.list), func(e naive.Entry) bool {
		return cmp.Or(cmp.Compare(cut.last.Score, e.Score), cmp.Compare(e.Product, cut.last.Product)) > 0
	})
	depth := cut.list.Formula.Depth
	return len(known) < depth+(engine.WithSpare(depth)-depth)/2
}

// rankAll returns a list of the model, past its formula's depth.
func (w *world) rankAll(list naive.Query) []naive.Entry {
	list.Formula.Depth = math.MaxInt
	return w.model.Rank(list)
}

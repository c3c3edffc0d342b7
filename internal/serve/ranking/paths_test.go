package ranking_test

import "slices"

// A run gives the same lists whichever path it takes, so comparing lists cannot show that it took a
// slow one. This file works out beforehand which path a run must take.

// refresh reports whether jobs did the work.
func (w *world) refresh() (byJobs bool) {
	return slices.Contains(w.env.SQL.During(w.shop.Refresh), "PartitionLock")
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

package engine

import (
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

var (
	units   = score.Units.Index()
	revenue = score.Revenue.Index()
)

// sums is a chunk's totals over a range of days. It moves to another range by adding and
// subtracting just the days that differ, so neighbouring windows cost a day or two each.
type sums struct {
	chunk *block.Chunk
	days  calendar.Range
	table block.Table
	// orderedUnits and orderedRevenue are the totals with each cancellation moved to the day of its order.
	orderedUnits, orderedRevenue []int64
}

func (s *sums) reset(chunk *block.Chunk) {
	s.chunk = chunk
	s.days = calendar.NoDays
	s.table.Reset(len(chunk.Keys))
}

func (s *sums) moveTo(to calendar.Range) {
	from := s.days
	kept := from.Intersect(to)
	if keptDays := len(s.chunk.Within(kept)); len(s.chunk.Within(from))-keptDays >= keptDays {
		// At least as many days would have to be subtracted as can be kept, so summing afresh is no more work.
		if len(s.chunk.Within(from)) > 0 {
			s.table.Reset(len(s.chunk.Keys))
		}
		s.add(to, 1)
	} else {
		s.add(calendar.Range{First: from.First, Last: kept.First - 1}, -1)
		s.add(calendar.Range{First: kept.Last + 1, Last: from.Last}, -1)
		s.add(calendar.Range{First: to.First, Last: kept.First - 1}, 1)
		s.add(calendar.Range{First: kept.Last + 1, Last: to.Last}, 1)
	}
	s.days = to
}

func (s *sums) add(days calendar.Range, sign int64) {
	for _, day := range s.chunk.Within(days) {
		s.table.Add(day.Data, sign)
	}
}

// signals returns the totals as a formula sees them, until the next call.
func (s *sums) signals(f *score.Formula) score.Columns[int64] {
	columns := s.table.Signals()
	if f.CancellationDay == score.Ordered {
		s.orderedUnits = shifted(s.orderedUnits, columns[units], s.table[block.UnitsShift])
		s.orderedRevenue = shifted(s.orderedRevenue, columns[revenue], s.table[block.RevenueShift])
		columns[units], columns[revenue] = s.orderedUnits, s.orderedRevenue
	}
	return columns
}

func shifted(into, column, shift []int64) []int64 {
	into = append(into[:0], column...)
	for i := range into {
		into[i] += shift[i]
	}
	return into
}

// decayed sets into to the totals over the days, each day weighed by the formula's decay.
// Days are added oldest first, so that rounding is the same however products are chunked.
func (s *sums) decayed(into *score.Columns[float64], f *score.Formula, days calendar.Range) {
	for c := range into {
		into[c] = resized(into[c], len(s.chunk.Keys))
		clear(into[c])
	}
	for _, day := range s.chunk.Within(days) {
		s.moveTo(calendar.Range{First: day.Date, Last: day.Date})
		factor := f.Decay(int(days.Last - day.Date))
		for c, column := range s.signals(f) {
			for i, x := range column {
				into[c][i] += float64(factor * float64(x))
			}
		}
	}
}

func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

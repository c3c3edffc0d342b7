package run

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// addCovering marks as stale the formulas' lists that read any of the days, and that pass the filter if there is one.
func (m *marker) addCovering(days []calendar.Date, formulas []*formula.Formula, filter func(span.Window) bool) {
	seen := map[span.Window]bool{}
	for _, day := range days {
		for w := range span.Covering(day, m.shop.WeekStart) {
			if !seen[w] && (filter == nil || filter(w)) {
				for _, f := range formulas {
					m.add(listRef{f.ID, w})
				}
			}
			seen[w] = true
		}
	}
}

func (m *marker) add(ref listRef) {
	if ref.Exists(m.shop, m.today) {
		m.lists[ref] = true
	}
}

func (m *marker) store(ctx context.Context, since time.Time) error {
	if err := m.days.Store(ctx, m.tx.Queries); err != nil {
		return err
	}
	if len(m.lists) == 0 {
		return nil
	}
	rows := dbgen.StaleListsAddParams{MarkedAt: since}
	for ref := range m.lists {
		rows.FormulaIds = append(rows.FormulaIds, ref.FormulaID)
		rows.Spans = append(rows.Spans, string(ref.Span))
		rows.StartDates = append(rows.StartDates, ref.First)
		rows.Dates = append(rows.Dates, min(ref.Last, m.today))
	}
	return m.tx.StaleListsAdd(ctx, rows)
}

func storedRef(row dbgen.ListsOverlappingRow) listRef {
	return listRef{row.FormulaID, span.Window{Span: span.Span(row.Span), Range: calendar.Range{First: row.StartDate, Last: row.EndDate}}}
}

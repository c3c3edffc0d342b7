package run

import (
	"context"
	"maps"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// covering returns the formulas' lists that read any of the days, and that pass the filter if there is one.
func (p *planner) covering(days []calendar.Date, formulas []*formula.Formula, filter func(span.Window) bool) map[listRef]bool {
	seen := map[span.Window]bool{}
	lists := map[listRef]bool{}
	for _, day := range days {
		for w := range span.Covering(day, p.shop.WeekStart) {
			if !seen[w] && (filter == nil || filter(w)) && w.Exists(p.shop, p.today) {
				for _, f := range formulas {
					lists[listRef{f.ID, w}] = true
				}
			}
			seen[w] = true
		}
	}
	return lists
}

// addCovering marks as stale the formulas' lists that read any of the days, and that pass the filter if there is one.
func (m *marker) addCovering(days []calendar.Date, formulas []*formula.Formula, filter func(span.Window) bool) {
	maps.Copy(m.lists, m.covering(days, formulas, filter))
}

type staleScores struct {
	lists map[listRef]bool
	keys  []int32
}

// addScores marks only the given products' scores as stale, in the formulas' lists that read any of the days.
func (m *marker) addScores(days []calendar.Date, formulas []*formula.Formula, keys []int32) {
	if lists := m.covering(days, formulas, nil); len(lists) > 0 {
		m.rescored = append(m.rescored, staleScores{lists, keys})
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
	if len(m.lists) > 0 {
		if err := m.tx.StaleListsAdd(ctx, m.rows(m.lists, since)); err != nil {
			return err
		}
	}
	for _, stale := range m.rescored {
		p := m.rows(stale.lists, since)
		if err := m.tx.StaleScoresAdd(ctx, dbgen.StaleScoresAddParams{
			FormulaIds: p.FormulaIds, Spans: p.Spans, StartDates: p.StartDates, Dates: p.Dates, MarkedAt: since, OnlyKeys: stale.keys, Most: maxRescored,
		}); err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) rows(lists map[listRef]bool, since time.Time) dbgen.StaleListsAddParams {
	rows := dbgen.StaleListsAddParams{MarkedAt: since}
	for ref := range lists {
		rows.FormulaIds = append(rows.FormulaIds, ref.FormulaID)
		rows.Spans = append(rows.Spans, string(ref.Span))
		rows.StartDates = append(rows.StartDates, ref.First)
		rows.Dates = append(rows.Dates, min(ref.Last, p.today))
	}
	return rows
}

func storedRef(row dbgen.ListsOverlappingRow) listRef {
	return listRef{row.FormulaID, span.Window{Span: span.Span(row.Span), Range: calendar.Range{First: row.StartDate, Last: row.EndDate}}}
}

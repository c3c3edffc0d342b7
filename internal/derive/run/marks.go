package run

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
)

var allTime = calendar.Range{First: shop.Epoch, Last: math.MaxInt32 / 2}

// marker turns the log of changes into the days to pack again and the lists to publish again.
type marker struct {
	*planner
	days  *block.Stale
	lists map[listRef]bool
}

// takeChanges empties the log of changes, and marks the days and lists that they make stale. It also marks the lists of
// the dates that have begun since the last call.
func (p *planner) takeChanges(ctx context.Context) error {
	changes, err := p.tx.ChangesTake(ctx)
	if err != nil {
		return err
	}
	m := &marker{planner: p, days: block.NewStale(), lists: map[listRef]bool{}}
	since := time.Now()
	byKind := map[string][]dbgen.ChangesTakeRow{}
	for _, c := range changes {
		byKind[c.Kind] = append(byKind[c.Kind], c)
		if c.CreatedAt.Before(since) {
			since = c.CreatedAt
		}
	}
	// figuresChanged must come before rebuild. It marks every list that reads a day in m.days, and rebuild adds days to
	// m.days whose other lists, outside the rebuild's dates, are not to be published again.
	if err := m.figuresChanged(ctx, byKind["activity"], keysOf(byKind["parent"])); err != nil {
		return err
	}
	if err := m.categoriesChanged(ctx, keysOf(byKind["category"])); err != nil {
		return err
	}
	if err := m.formulasChanged(ctx, byKind["formula"]); err != nil {
		return err
	}
	if len(byKind["visibility"]) > 0 {
		if err := m.productsHidden(ctx); err != nil {
			return err
		}
	}
	for _, c := range byKind["rebuild"] {
		if err := m.rebuild(ctx, calendar.Range{First: *c.FirstDay, Last: *c.LastDay}); err != nil {
			return err
		}
	}
	if err := m.newDates(ctx); err != nil {
		return err
	}
	return m.store(ctx, since)
}

func keysOf(changes []dbgen.ChangesTakeRow) (keys []int32) {
	for _, c := range changes {
		keys = append(keys, c.ProductKeys...)
	}
	return block.SortedSet(keys)
}

func (m *marker) figuresChanged(ctx context.Context, activity []dbgen.ChangesTakeRow, regrouped []int32) error {
	for _, c := range activity {
		m.days.Add(*c.FirstDay, c.ProductKeys)
	}
	if err := m.days.Regroup(ctx, m.tx.Queries, allTime, regrouped); err != nil {
		return err
	}
	days := m.days.Days()
	if len(days) == 0 {
		return nil
	}
	products, err := m.tx.ProductCount(ctx)
	if err != nil {
		return err
	}
	if err := m.days.Complete(ctx, m.tx.Queries, products); err != nil {
		return err
	}
	m.addCovering(days, m.formulas.All, nil)
	return nil
}

func (m *marker) categoriesChanged(ctx context.Context, keys []int32) error {
	boosting := slices.DeleteFunc(slices.Clone(m.formulas.All), func(f *formula.Formula) bool { return len(f.Boosts) == 0 })
	if len(keys) == 0 || len(boosting) == 0 {
		return nil
	}
	days, err := block.ActiveDaysOf(ctx, m.tx.Queries, allTime, keys)
	m.addCovering(days, boosting, nil)
	return err
}

func (m *marker) formulasChanged(ctx context.Context, changes []dbgen.ChangesTakeRow) error {
	var changed []*formula.Formula
	for _, c := range changes {
		if f := m.formulas.ByID(*c.FormulaID); f != nil && !slices.Contains(changed, f) {
			changed = append(changed, f)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	days, err := block.ActiveDays(ctx, m.tx.Queries, allTime)
	m.addCovering(days, changed, nil)
	return err
}

// productsHidden marks only the lists in which so many products are now hidden that their spare entries no longer fill
// them.
func (m *marker) productsHidden(ctx context.Context) error {
	rows, err := m.tx.ListsFallingShort(ctx)
	for _, row := range rows {
		m.add(storedRef(dbgen.ListsOverlappingRow(row)))
	}
	return err
}

// rebuild marks every list of the dates, and the days that they read. That includes stored lists and blocks that no
// longer have any metrics, so that those are removed.
func (m *marker) rebuild(ctx context.Context, dates calendar.Range) error {
	asked := func(w span.Window) bool { return w.Dates().Intersect(dates).Days() > 0 }
	reach := calendar.Range{First: dates.First - span.Reach, Last: dates.Last + span.Reach}
	active, err := block.ActiveDays(ctx, m.tx.Queries, reach)
	if err != nil {
		return err
	}
	m.addCovering(active, m.formulas.All, asked)
	packed, err := m.tx.BlockDays(ctx, reach.First, reach.Last)
	if err != nil {
		return err
	}
	for _, day := range append(active, packed...) {
		for w := range span.Covering(day, m.shop.WeekStart) {
			if asked(w) {
				m.days.Add(day, nil)
				break
			}
		}
	}
	stored, err := m.tx.ListsOverlapping(ctx, dates.Last, dates.First)
	for _, row := range stored {
		if ref := storedRef(row); asked(ref.Window) {
			m.add(ref)
		}
	}
	return err
}

// newDates marks the lists of the dates that have begun since the last run. After midnight the new day needs its
// rolling week, even if nothing has been sold since.
func (m *marker) newDates(ctx context.Context) error {
	if m.covered != nil && *m.covered == m.today {
		return nil
	}
	if m.covered != nil {
		covered := *m.covered
		days, err := block.ActiveDays(ctx, m.tx.Queries, calendar.Range{First: covered - span.Reach, Last: m.today + span.Reach})
		if err != nil {
			return err
		}
		m.addCovering(days, m.formulas.All, func(w span.Window) bool { return w.Dates().First > covered })
	}
	m.covered = &m.today
	return m.tx.CoveredThroughSet(ctx, m.today)
}

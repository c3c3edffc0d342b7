package run

import (
	"context"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// When only a few products have changed, a rescoring step reads those from the metrics and puts their scores into the
// stored lists. It packs no blocks. It is used for up to maxRescored changed product-days, while at most maxUnpacked
// product-days on maxUnpackedDays dates are waiting to be packed.
const (
	maxRescored = 512
	// Rescoring is used only if at most 1 in rescoredShare products has changed. With more, ranking all costs no more.
	rescoredShare = 8
	// stepLookups bounds a step's products × days.
	stepLookups     = 200_000
	maxUnpacked     = 5000
	maxUnpackedDays = 10
)

// worthRescoring reports whether so few figures have changed, and so few wait to be packed, that rescoring is the cheaper way.
func worthRescoring(changed *block.Stale, unpacked []dbgen.StaleDaysSizesRow, products int32) bool {
	days := map[calendar.Date]bool{}
	marked := 0
	waiting := 0
	for _, day := range changed.Days() {
		if changed.Keys(day) == nil {
			return false
		}
		days[day] = true
		marked = marked + len(changed.Keys(day))
	}
	for _, row := range unpacked {
		if row.Size == 0 {
			return false
		}
		days[row.Day] = true
		waiting = waiting + int(row.Size)
	}
	return marked <= maxRescored && marked*rescoredShare <= int(products) && marked+waiting <= maxUnpacked && len(days) <= maxUnpackedDays
}

// rescore returns the heads of the plan's lists: the stored ones, with the few stale scores replaced. A list that is
// missing or unreadable gets an empty, truncated head, which the merge leaves to a step that ranks all products.
func (p *plan) rescore(ctx context.Context, q *dbgen.Queries, hidden []int32) ([]*engine.Head, error) {
	var args dbgen.ListsStoredParams
	for _, ref := range p.Lists {
		args.FormulaIds = append(args.FormulaIds, ref.FormulaID)
		args.Spans = append(args.Spans, string(ref.Span))
		args.StartDates = append(args.StartDates, ref.First)
	}
	stored, err := q.ListsStored(ctx, args)
	if err != nil {
		return nil, err
	}
	targets := p.targets()
	stale := engine.Only(slices.Clone(p.Only)).Hiding(hidden)
	lookUp := func(ctx context.Context, q *dbgen.Queries, days calendar.Range, _ engine.Filter, visit func(*block.Chunk) error) error {
		return block.Only(ctx, q, days, p.Only, visit)
	}
	fresh, err := engine.Pipeline{Days: lookUp, Filter: stale, Score: engine.ByFormula(targets...)}.Candidates(ctx, q, p.entries)
	if err != nil {
		return nil, err
	}
	heads := make([]*engine.Head, len(p.Lists))
	sorter := engine.NewSorter(q)
	for i := range heads {
		head, _, unreadable := engine.ReadHead(stored[i])
		if unreadable != nil {
			heads[i] = &engine.Head{Truncated: true}
			continue
		}
		if err := sorter.Replace(ctx, head, stale, fresh[i]); err != nil {
			return nil, err
		}
		heads[i] = head
	}
	return heads, nil
}

// leaveShort removes from a rescoring step the lists that have lost over half of their spare entries, and marks them to
// be ranked in full. A list of depth 100 stores 125, and is removed with fewer than 112. It returns the heads of the
// other lists.
func (p *planner) leaveShort(ctx context.Context, current *plan, heads []*engine.Head) (kept []*engine.Head, err error) {
	var lists []listRef
	short := map[listRef]bool{}
	for i, ref := range current.Lists {
		least := (current.Formulas[ref.FormulaID].Depth + current.entries(i)) / 2
		if heads[i].Truncated && heads[i].Visible() < least && p.formulas.ByID(ref.FormulaID) != nil {
			short[ref] = true
		} else {
			lists = append(lists, ref)
			kept = append(kept, heads[i])
		}
	}
	if len(short) == 0 {
		return heads, nil
	}
	current.Lists = lists
	current.More = true
	return kept, p.tx.StaleListsAdd(ctx, p.rows(short, time.Now()))
}

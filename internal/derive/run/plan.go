package run

import (
	"context"
	"encoding/json"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// The bounds of a step, which bound a job's time and memory.
const (
	stepLists   = 1000
	stepDays    = 92
	stepEntries = 130_000
	// stepScores bounds a step's lists × products: a million products get 300 lists a step. A step may always have
	// stepFewestLists.
	stepScores      = 300_000_000
	stepFewestLists = 100
	// A step with more lists × products than backlogScores goes to the backlog queue.
	backlogScores = 25_000_000

	partitionBlocks = 8
	maxPartitions   = 32
)

// listRef names a published list.
type listRef struct {
	FormulaID int64 `json:"formula"`
	span.Window
}

// plan is what one step publishes. Its partitions and its merge all read this one copy, so they
// agree even if a formula or the catalog changes meanwhile.
type plan struct {
	Formulas map[int64]*formula.Formula `json:"formulas"`
	Lists    []listRef                  `json:"lists"`
	// Days covers all that the lists read.
	Days     calendar.Range `json:"days"`
	Products int32          `json:"products"`
	// More is set if stale lists are left for another step.
	More bool `json:"more"`

	// dates covers all stale lists, not only this step's.
	dates calendar.Range
}

// nextPlan takes the newest stale lists that fit in a step, or returns nil if none is stale.
func (p *planner) nextPlan(ctx context.Context) (*plan, error) {
	rows, err := p.tx.StaleListsNewest(ctx, stepLists+1)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	next := &plan{Formulas: map[int64]*formula.Formula{}, dates: calendar.Range{First: rows[0].Oldest, Last: rows[0].Newest}}
	next.Products, err = p.tx.ProductCount(ctx)
	if err != nil {
		return nil, err
	}
	most := min(stepLists, max(stepFewestLists, stepScores/max(int(next.Products), 1)))
	entries := 0
	for i, row := range rows {
		f := p.formulas.ByID(row.FormulaID)
		entries += engine.WithSpare(f.Depth)
		if i == most || rows[0].Date-row.Date >= stepDays || entries > stepEntries {
			next.More = true
			break
		}
		w := span.Span(row.Span).At(row.Date, p.shop.WeekStart)
		if i == 0 {
			next.Days = w.Reads()
		}
		next.Formulas[f.ID] = f
		next.Lists = append(next.Lists, listRef{f.ID, w})
		next.Days = next.Days.Cover(w.Reads())
	}
	return next, nil
}

func (p *plan) scores() int { return len(p.Lists) * int(p.Products) }

func (p *plan) isBacklog() bool { return p.More || p.scores() > backlogScores }

// entries returns how many visible entries are stored for one of the lists.
func (p *plan) entries(list int) int {
	return engine.WithSpare(p.Formulas[p.Lists[list].FormulaID].Depth)
}

func (p *plan) targets() []engine.Target {
	targets := make([]engine.Target, len(p.Lists))
	for i, ref := range p.Lists {
		targets[i] = engine.Target{Formula: &p.Formulas[ref.FormulaID].Formula, Window: ref.Window}
	}
	return targets
}

// split cuts the keys from 0 to products into even ranges: as many as were asked for, or with 0 one for every 8 blocks,
// up to 32. Ranges are whole blocks, unless more are asked for than there are blocks.
func split(products int32, asked int) (firsts, ends []int32) {
	unit := int64(block.Size)
	units := (int64(products) + block.Size - 1) / block.Size
	n := int64(asked)
	if n == 0 {
		n = max(1, min((units+partitionBlocks-1)/partitionBlocks, maxPartitions))
	} else if n > units {
		unit = 1
		units = int64(products)
	}
	bound := func(i int64) int32 { return int32(min(i*units/n*unit, int64(products))) }
	for i := range n {
		firsts = append(firsts, bound(i))
		ends = append(ends, bound(i+1))
	}
	return firsts, ends
}

// step is the current step of a run that is running.
type step struct {
	dbgen.RunStepRow
	*plan
}

// currentStep returns nil if the step is over, or its run is.
func currentStep(ctx context.Context, tx postgres.Tx, ref StepRef) (*step, error) {
	row, err := tx.RunStep(ctx, ref.RunID)
	if postgres.NoRows(err) || (err == nil && row.Step != ref.Step) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	current := &step{row, &plan{}}
	return current, json.Unmarshal(row.Plan, current.plan)
}

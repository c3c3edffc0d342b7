package run

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// mergeEntries bounds the entries that a merge holds at once.
const mergeEntries = 300_000

// Merge publishes a step's lists, clears their stale marks, and begins the next step or completes the run, all in one
// transaction.
func (s *Service) Merge(ctx context.Context, ref StepRef) error {
	return s.db.InShop(ctx, ref.ShopID, func(tx postgres.Tx) error { return s.merge(ctx, tx, ref) })
}

func (s *Service) merge(ctx context.Context, tx postgres.Tx, ref StepRef) error {
	if err := tx.PlanOnce(ctx); err != nil {
		return err
	}
	p, err := s.lock(ctx, tx)
	if err != nil {
		return err
	}
	current, err := currentStep(ctx, tx, ref)
	if err != nil || current == nil {
		return err
	}
	heads, err := mergeHeads(ctx, tx, ref, current.plan)
	if err != nil {
		return err
	}
	if err := p.publish(ctx, ref.RunID, current, heads); err != nil {
		return err
	}
	requested, err := tx.ChangesRequested(ctx)
	if err != nil {
		return err
	}
	if !current.More && !requested {
		return p.end(ctx, ref.RunID, nil)
	}
	// New changes are taken in at every second step. At every step, a busy shop's newest lists would keep a long
	// backlog waiting for ever. At none, they would go unpublished until the backlog ended.
	return p.proceed(ctx, ref.RunID, requested || ref.Step%2 == 0)
}

// mergeHeads takes the partitions' results, and returns the head of each of the plan's lists.
func mergeHeads(ctx context.Context, tx postgres.Tx, ref StepRef, p *plan) ([]*engine.Head, error) {
	heads := make([]*engine.Head, len(p.Lists))
	entries := 0
	for i := range heads {
		entries += p.entries(i)
	}
	sorter := engine.NewSorter(tx.Queries)
	err := postgres.InBatches(int32(max(1, mergeEntries/entries)), func(size int32) (int64, error) {
		results, err := tx.PartitionsTake(ctx, dbgen.PartitionsTakeParams{RunID: ref.RunID, Step: ref.Step, Size: size})
		if err != nil || len(results) == 0 {
			return 0, err
		}
		for _, rest := range results {
			for i, merged := range heads {
				heads[i], rest, err = engine.ReadHead(rest)
				if err != nil {
					return 0, err
				}
				if merged != nil {
					heads[i].Entries = append(merged.Entries, heads[i].Entries...)
					heads[i].Truncated = heads[i].Truncated || merged.Truncated
				}
			}
		}
		return int64(len(results)), sorter.Cut(ctx, heads, p.entries)
	})
	return heads, err
}

// publish replaces the step's lists, and deletes those whose window no longer holds activity.
func (p *planner) publish(ctx context.Context, runID int64, current *step, heads []*engine.Head) error {
	active, err := block.ActiveDays(ctx, p.tx.Queries, current.Days)
	if err != nil {
		return err
	}
	var refs []listRef
	lists := dbgen.ListsPublishParams{Now: p.now(), Rebuild: current.Rebuild}
	for i, ref := range current.Lists {
		if p.formulas.ByID(ref.FormulaID) == nil {
			continue
		}
		head := heads[i]
		stored := []byte{}
		if at, _ := slices.BinarySearch(active, ref.Reads().First); at < len(active) && active[at] <= ref.Last && ref.Exists(p.shop, p.today) {
			for e := range head.Entries {
				head.Entries[e].Hidden = false // Readers decide that.
			}
			stored = head.AppendTo(nil)
		} else {
			head = &engine.Head{}
		}
		refs = append(refs, ref)
		lists.FormulaIds = append(lists.FormulaIds, ref.FormulaID)
		lists.Spans = append(lists.Spans, string(ref.Span))
		lists.StartDates = append(lists.StartDates, ref.First)
		lists.EndDates = append(lists.EndDates, ref.Last)
		lists.Depths = append(lists.Depths, int32(current.Formulas[ref.FormulaID].Depth))
		lists.Truncated = append(lists.Truncated, head.Truncated)
		lists.ProductKeys = append(lists.ProductKeys, keysLiteral(head))
		lists.Entries = append(lists.Entries, stored)
	}
	reordered, err := p.tx.ListsPublish(ctx, lists)
	if err != nil {
		return err
	}
	outcome, err := p.addToOutcome(current, refs, reordered)
	if err != nil {
		return err
	}
	if err := p.tx.StaleListsClear(ctx, dbgen.StaleListsClearParams{FormulaIds: lists.FormulaIds, Spans: lists.Spans, StartDates: lists.StartDates}); err != nil {
		return err
	}
	if err := p.tx.StaleDaysClear(ctx, current.Days.First, current.Days.Last); err != nil {
		return err
	}
	if err := p.tx.RankingVersionBump(ctx); err != nil {
		return err
	}
	return p.tx.RunStepEnd(ctx, dbgen.RunStepEndParams{ID: runID, Lists: int32(len(refs)), Outcome: outcome})
}

// addToOutcome adds the lists that a step has reordered to those of the run's earlier steps, and returns the JSON to
// store. positions are indexes into refs, counted from 1.
func (p *planner) addToOutcome(current *step, refs []listRef, positions []int32) ([]byte, error) {
	if len(positions) == 0 {
		return current.Outcome, nil
	}
	var outcome Reordered
	if current.Outcome != nil {
		if err := json.Unmarshal(current.Outcome, &outcome); err != nil {
			return nil, err
		}
	}
	for _, position := range positions {
		ref := refs[position-1]
		dates := calendar.Range{First: ref.Dates().First, Last: min(ref.Last, p.today)}
		outcome.add(current.Formulas[ref.FormulaID].Name, string(ref.Span.Period()), dates)
	}
	return json.Marshal(outcome)
}

// keysLiteral writes a head's keys as PostgreSQL reads an array, since arrays of arrays must be square.
func keysLiteral(head *engine.Head) string {
	literal := []byte{'{'}
	for i := range head.Entries {
		if i > 0 {
			literal = append(literal, ',')
		}
		literal = strconv.AppendInt(literal, int64(head.Entries[i].Key), 10)
	}
	return string(append(literal, '}'))
}

package board

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
)

// maxCatchUp is the most products that a reader brings up to date. Beyond it, the board is built again.
const maxCatchUp = 10_000

// change is what a board should hold for a product that has changed.
type change struct {
	id     string
	score  float64
	listed bool
}

// changedSince returns the products whose score may differ from what it was at the stamp.
func (b *board) changedSince(ctx context.Context, q *dbgen.Queries, s stamp) ([]int32, error) {
	changes, err := q.ChangesSince(ctx, dbgen.ChangesSinceParams{Snapshot: s.Snapshot, Day: b.target.Window.Last, Size: maxCatchUp})
	if err != nil {
		return nil, err
	}
	keys := block.SortedSet(slices.Concat(changes...))
	if len(changes) == maxCatchUp || len(keys) > maxCatchUp || slices.ContainsFunc(changes, func(keys []int32) bool { return keys == nil }) {
		return nil, errNoBoard
	}
	parents, err := block.Parents(ctx, q, keys)
	for _, parent := range parents {
		keys = append(keys, parent)
	}
	return block.SortedSet(keys), err
}

// entriesOf returns the entries of those of the products that are listed, hidden or not.
func (b *board) entriesOf(ctx context.Context, q *dbgen.Queries, keys []int32) (map[int32]engine.Entry, error) {
	byKey := make(map[int32]engine.Entry, len(keys))
	return byKey, b.pipeline(engine.Only(keys)).Each(ctx, q, func(_ int, entries []engine.Entry) error {
		for _, e := range entries {
			byKey[e.Key] = e
		}
		return nil
	})
}

// changesOf returns what the board should hold for each of the products.
func (b *board) changesOf(ctx context.Context, q *dbgen.Queries, keys []int32) ([]change, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	entries, err := b.entriesOf(ctx, q, keys)
	if err != nil {
		return nil, err
	}
	products, err := q.ProductIDs(ctx, keys)
	changes := make([]change, len(products))
	for i, p := range products {
		entry, listed := entries[p.Key]
		changes[i] = change{id: p.ID, score: entry.Score, listed: listed && !p.Hidden}
	}
	return changes, err
}

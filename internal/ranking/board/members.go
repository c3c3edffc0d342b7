package board

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/ranking/block"
	"github.com/shelfrank/shelfrank/internal/ranking/engine"
)

// maxCatchUp is the most products that a reader brings up to date. Beyond it, the board is built again.
const maxCatchUp = 10_000

// member is a product as a board has it, or should.
type member struct {
	id     string
	score  float64
	key    int32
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
	entries, scanner := make(map[int32]engine.Entry, len(keys)), engine.NewScanner(q, b.target)
	return entries, block.Only(ctx, q, b.target.Window.Reads(), keys, func(chunk *block.Chunk) error {
		return scanner.Scan(ctx, chunk, func(_ int, scores *engine.Scores) error {
			for slot, key := range scores.Keys {
				if _, listed := scores.At(slot); listed {
					entries[key] = scores.Entry(slot)
				}
			}
			return nil
		})
	})
}

// membersOf returns what the board should hold for each of the products.
func (b *board) membersOf(ctx context.Context, q *dbgen.Queries, keys []int32) ([]member, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	entries, err := b.entriesOf(ctx, q, keys)
	if err != nil {
		return nil, err
	}
	products, err := q.ProductIDs(ctx, keys)
	members := make([]member, len(products))
	for i, p := range products {
		entry, listed := entries[p.Key]
		members[i] = member{id: p.ID, key: p.Key, score: entry.Score, listed: listed && !p.Hidden}
	}
	return members, err
}

// allMembers returns all that the board should hold, in no order.
func (b *board) allMembers(ctx context.Context, q *dbgen.Queries) (members []member, err error) {
	scanner := engine.NewScanner(q, b.target)
	err = block.Each(ctx, q, b.target.Window.Reads(), func(chunk *block.Chunk) error {
		return scanner.Scan(ctx, chunk, func(_ int, scores *engine.Scores) error {
			var keys []int32
			for slot, key := range scores.Keys {
				if _, listed := scores.At(slot); listed {
					keys = append(keys, key)
				}
			}
			products, err := q.ProductIDs(ctx, keys)
			for _, p := range products {
				if value, _ := scores.At(int(p.Key - scores.Keys[0])); !p.Hidden {
					members = append(members, member{id: p.ID, key: p.Key, score: value, listed: true})
				}
			}
			return err
		})
	})
	return members, err
}

package catalog

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// Check returns the faults that Upsert would, and neither changes nor locks anything.
func Check(ctx context.Context, q *dbgen.Queries, patches []Patch) (refused []*fault.Error, err error) {
	// What is stored can refuse only a patch's parent and its moves, so nothing else is read or kept.
	var links []Patch
	var indexes []int
	var ids []string
	for i, patch := range patches {
		if patch, err := patch.clean(); err != nil {
			refused = append(refused, fault.As(err).At(i))
		} else if patch.ParentID != nil || len(patch.Moves) > 0 {
			links, indexes = append(links, Patch{ID: patch.ID, ParentID: patch.ParentID, Moves: patch.Moves}), append(indexes, i)
			ids = append(ids, patch.ID, or(patch.ParentID, ""))
		}
	}
	e, err := readEdit(ctx, q, 0, ids, slices.ContainsFunc(links, Patch.needsTree))
	if err != nil {
		return nil, err
	}
	for i := range links {
		if f := e.apply(&links[i]); f != nil {
			refused = append(refused, f.At(indexes[i]))
		}
	}
	slices.SortFunc(refused, func(a, b *fault.Error) int { return *a.Index - *b.Index })
	return refused, nil
}

package ranking

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/board"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// read returns the list of a window, from the cheapest place that has it. It never falls back.
func (r *reader) read(ctx context.Context, w span.Window) (*List, error) {
	switch {
	case !w.Exists(r.shop, r.today):
		return r.empty(w, None), nil
	case r.filter.isSegment() || r.isDraft || w.Span == span.Custom:
		return r.compute(ctx, w)
	case !r.isLive(w):
		return r.readPublished(ctx, w)
	case r.filter.IncludeHidden:
		return r.compute(ctx, w)
	}
	head, err := r.boards.Head(ctx, r.shop, r.formula, r.today)
	if errors.Is(err, board.ErrUnavailable) {
		return r.compute(ctx, w)
	} else if err != nil {
		return nil, err
	}
	if len(head.Entries) == 0 {
		return r.emptyUnlessIdle(ctx, w, Live)
	}
	return r.narrow(ctx, &List{Head: *head, Window: w, Source: Live, reader: r}, r.formula.Depth, nil)
}

// storedKey names a published list.
type storedKey struct {
	formulaID int64
	versions  versionsKey
	window    span.Window
}

type stored struct {
	head   engine.Head
	depth  int
	at     time.Time
	hidden []int32
}

func (r *reader) readPublished(ctx context.Context, w span.Window) (*List, error) {
	row, err := r.published.Get(ctx, storedKey{r.formula.ID, r.versions.versionsKey, w}, func(ctx context.Context) (*stored, error) {
		row, err := r.db.Shop(r.shop.ID).ListRead(ctx, dbgen.ListReadParams{FormulaID: r.formula.ID, Span: string(w.Span), StartDate: w.First})
		if err != nil {
			return nil, err
		}
		head, _, err := engine.ReadHead(row.Entries)
		if err != nil {
			return nil, err
		}
		return &stored{*head, int(row.Depth), row.PublishedAt, row.HiddenKeys}, nil
	})
	if postgres.NoRows(err) {
		return r.readUnpublished(ctx, w)
	} else if err != nil {
		return nil, err
	}
	var without []int32
	if !r.filter.IncludeHidden {
		without = slices.Clone(row.hidden)
	}
	return r.narrow(ctx, &List{Head: row.head, Window: w, Source: Published, PublishedAt: &row.at, reader: r}, row.depth, without)
}

// readUnpublished keeps shoppers from losing their list when they are given a new formula: if they
// had one for this window or the day before's, it computes the new formula's until a run publishes it.
func (r *reader) readUnpublished(ctx context.Context, w span.Window) (*List, error) {
	if !r.isNamed {
		before := w.Span.At(w.Dates().First-1, r.shop.WeekStart)
		isNew, err := r.db.Shop(r.shop.ID).ListOnlyOfOthers(ctx, dbgen.ListOnlyOfOthersParams{
			FormulaID: r.formula.ID, Span: string(w.Span), StartDate: w.First, StartBefore: before.First,
		})
		if err != nil {
			return nil, err
		} else if isNew {
			return r.compute(ctx, w)
		}
	}
	return r.emptyUnlessIdle(ctx, w, Pending)
}

// narrow takes the hidden and, if asked, the sold-out products off a head, and cuts it to its depth.
// A list that hiding leaves short is published again by the next refresh, but one that sold-out
// products leave short never is, so it is computed.
func (r *reader) narrow(ctx context.Context, list *List, depth int, without []int32) (*List, error) {
	if r.filter.AvailableOnly {
		keys := make([]int32, len(list.Entries))
		for i := range keys {
			keys[i] = list.Entries[i].Key
		}
		soldOut, err := r.db.Shop(r.shop.ID).SoldOutAmong(ctx, keys)
		if err != nil {
			return nil, err
		}
		without = append(without, soldOut...)
	}
	without = block.SortedSet(without)
	if len(without) > 0 {
		list.Entries = slices.DeleteFunc(slices.Clone(list.Entries), func(e engine.Entry) bool {
			_, found := slices.BinarySearch(without, e.Key)
			return found
		})
	}
	if r.filter.AvailableOnly && list.Truncated && len(list.Entries) < depth {
		return r.compute(ctx, list.Window)
	}
	list.Entries, list.Truncated = list.Entries[:min(depth, len(list.Entries))], false
	return list, nil
}

func (r *reader) empty(w span.Window, source Provenance) *List {
	return &List{Window: w, Source: source, reader: r}
}

// emptyUnlessIdle returns an empty list from the source, or from None if the window has no activity.
func (r *reader) emptyUnlessIdle(ctx context.Context, w span.Window, source Provenance) (*List, error) {
	active, err := r.hasActivity(ctx, r.shop, w.Reads())
	if !active {
		source = None
	}
	return r.empty(w, source), err
}

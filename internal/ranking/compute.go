package ranking

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/ranking/block"
	"github.com/shelfrank/shelfrank/internal/ranking/engine"
	"github.com/shelfrank/shelfrank/internal/ranking/span"
)

// computedKey names a list that was computed on demand. A publication or a change to the catalog
// makes a new key, so nothing is ever evicted, and no instance serves a list older than the last refresh.
type computedKey struct {
	shopID   int32
	versions dbgen.ListVersionsRow
	formula  string
	window   span.Window
	filter   Filter
}

type computed struct {
	head engine.Head
	at   time.Time
}

func (r *reader) keyOf(ctx context.Context, w span.Window) (computedKey, error) {
	spec, err := json.Marshal(r.formula.Formula)
	if err != nil {
		return computedKey{}, err
	}
	versions, err := r.db.Shop(r.shop.ID).ListVersions(ctx)
	return computedKey{r.shop.ID, versions, string(spec), w, r.filter}, err
}

// compute ranks the window from the metrics as they are now, or takes that from the cache.
func (r *reader) compute(ctx context.Context, w span.Window) (*List, error) {
	key, err := r.keyOf(ctx, w)
	if err != nil {
		return nil, err
	}
	cache, source := r.settled, Published
	if r.isLive(w) || r.isDraft {
		cache, source = r.live, Live
	}
	result, err := cache.Get(ctx, key, func(ctx context.Context) (*computed, error) {
		result := &computed{at: r.now()}
		return result, r.db.Snapshot(ctx, r.shop.ID, func(tx postgres.Tx) (err error) {
			result.head, err = r.rank(ctx, tx.Queries, w)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	list := &List{Head: result.head, Window: w, Source: source, reader: r}
	if len(list.Entries) == 0 {
		if list, err = r.emptyUnlessIdle(ctx, w, source); err != nil {
			return nil, err
		}
	}
	if list.Source == Published {
		list.PublishedAt = &result.at
	}
	return list, nil
}

func (r *reader) rank(ctx context.Context, q *dbgen.Queries, w span.Window) (engine.Head, error) {
	keys, err := r.filterKeys(ctx, q)
	if err != nil {
		return engine.Head{}, err
	}
	// A segment's keys are the products to keep; otherwise they are those to leave out.
	keys = block.SortedSet(keys)
	target := engine.Target{Formula: &r.formula.Formula, Window: w}
	ranker := engine.NewRanker(q, []engine.Target{target}, func(depth int) int { return depth }, func(key int32) engine.Standing {
		if _, found := slices.BinarySearch(keys, key); found != r.filter.isSegment() {
			return engine.Excluded
		}
		return engine.Visible
	})
	add := func(chunk *block.Chunk) error { return ranker.Add(ctx, chunk) }
	// An event is at most 24 hours ahead, which is two dates when a clock change shortens a day.
	days := w.Reads().Intersect(calendar.Range{First: r.shop.PurgedBefore, Last: r.today + 2})
	if r.filter.isSegment() {
		err = block.EachOf(ctx, q, days, keys, add)
	} else {
		err = block.Each(ctx, q, days, add)
	}
	if err != nil {
		return engine.Head{}, err
	}
	heads := ranker.Heads()
	err = engine.NewSorter(q).Cut(ctx, heads, func(int) int { return r.formula.Depth })
	return engine.Head{Terms: heads[0].Terms, Divisor: heads[0].Divisor, Entries: slices.Clone(heads[0].Entries)}, err
}

// filterKeys returns the products of a segment that pass the filter, or with no segment, the
// products that do not.
func (r *reader) filterKeys(ctx context.Context, q *dbgen.Queries) (keys []int32, err error) {
	f := r.filter
	switch {
	case f.CategoryID != "":
		return q.CategoryKeys(ctx, dbgen.CategoryKeysParams{CategoryID: f.CategoryID, BrandID: f.BrandID, WithHidden: f.IncludeHidden, AvailableOnly: f.AvailableOnly})
	case f.BrandID != "":
		return q.BrandKeys(ctx, dbgen.BrandKeysParams{BrandID: f.BrandID, WithHidden: f.IncludeHidden, AvailableOnly: f.AvailableOnly})
	case f.AvailableOnly:
		if keys, err = q.SoldOutKeys(ctx); err != nil {
			return nil, err
		}
	}
	if f.IncludeHidden {
		return keys, nil
	}
	hidden, err := q.HiddenKeys(ctx, 0, math.MaxInt32)
	return append(keys, hidden...), err
}

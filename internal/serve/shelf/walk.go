package shelf

import (
	"context"
	"encoding/json"
	"iter"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/serve/charge"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// A walk asks the catalog about so many products first, and then about four times as many as before, up to the most.
const (
	firstBatch   = 32
	largestBatch = 32_768
)

// criteria are what a product must meet: a shelf's filter, and a request's category and brand.
type criteria = dbgen.ShelfCandidatesParams

// walk goes down rankings, and finds the products that meet its criteria. Like a bufio.Scanner it
// keeps its first error, after which it finds nothing.
type walk struct {
	*Service
	q *dbgen.Queries
	// version is that of the catalog when the walk began.
	version  catalogKey
	criteria criteria
	// text stands for the criteria in the cache's keys.
	text string
	err  error

	// narrowed holds the products that an index gave, once hasNarrowed is set.
	narrowed    []int32
	hasNarrowed bool
}

// batchKey names the stretch of a ranking that begins below a score.
type batchKey struct {
	edition  any
	criteria string
	below    float64
}

// batch is the candidates of a stretch that ends with all the entries that tie at its floor.
type batch struct {
	candidates []candidate
	floor      float64
	isLast     bool
}

func (s *Service) newWalk(sh *shop.Shop, f *Filter, r Request, catalogVersion int64) (w *walk, err error) {
	c := criteria{
		CategoryID: r.CategoryID, BrandID: r.BrandID, CategoryIds: f.CategoryIDs, BrandIds: f.BrandIDs, ExcludeCategoryIds: f.ExcludeCategoryIDs,
		Tags: folded(f.Tags), ExcludeTags: folded(f.ExcludeTags),
	}
	c.MinPrice, c.MaxPrice, err = f.prices(sh.Currency)
	if err != nil {
		return nil, err
	}
	if f.ReleasedWithinDays != nil {
		until := s.now().Truncate(time.Second)
		if r.Date != nil && *r.Date < sh.Day(until) {
			until = (max(*r.Date, shop.Epoch) + 1).Start(sh.Zone).Add(-time.Microsecond)
		}
		c.ReleasedSince, c.ReleasedUntil = new(until.In(sh.Zone).AddDate(0, 0, -*f.ReleasedWithinDays)), &until
	}
	text, err := json.Marshal(c)
	return &walk{Service: s, q: s.db.Shop(sh.ID), version: catalogKey{sh.ID, catalogVersion}, criteria: c, text: string(text)}, err
}

func folded(tags []string) (out []string) {
	for _, tag := range tags {
		out = append(out, catalog.FoldTag(tag))
	}
	return out
}

// candidates yields the products of a ranking that meet the criteria, in order. Nothing is read until it is used.
func (w *walk) candidates(ctx context.Context, open func(context.Context) (ranked, error)) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		var listing ranked
		if w.err == nil {
			listing, w.err = open(ctx)
		}
		if w.err != nil {
			return
		}
		var entries []engine.Place
		b := batch{floor: math.Inf(1)}
		for size := firstBatch; !b.isLast && w.err == nil; size = min(4*size, largestBatch) {
			below := b.floor
			b, w.err = w.batches.Get(ctx, batchKey{listing.Edition(), w.text, below}, func(ctx context.Context) (_ batch, err error) {
				if entries == nil {
					entries, err = w.entries(ctx, listing)
					if err != nil {
						return batch{}, err
					}
				}
				return w.read(ctx, entries[sort.Search(len(entries), func(i int) bool { return entries[i].Score < below }):], size)
			})
			for _, c := range b.candidates {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// entries returns those of a ranking that are worth asking the catalog about: the ones that an index
// finds for one part of the criteria, or else all. Categories are costly to test, so they are not asked about again.
func (w *walk) entries(ctx context.Context, listing ranked) (_ []engine.Place, err error) {
	switch c := &w.criteria; {
	case w.hasNarrowed:
	case c.BrandID != "":
		w.narrowed, err = w.q.KeysOfBrands(ctx, []string{c.BrandID})
	case c.CategoryID != "":
		w.narrowed, err = w.q.KeysInCategories(ctx, []string{c.CategoryID})
		c.CategoryID = ""
	case c.ReleasedSince != nil:
		w.narrowed, err = w.q.KeysReleased(ctx, *c.ReleasedSince, *c.ReleasedUntil)
	case len(c.BrandIds) > 0:
		w.narrowed, err = w.q.KeysOfBrands(ctx, c.BrandIds)
	case len(c.CategoryIds) > 0:
		w.narrowed, err = w.q.KeysInCategories(ctx, c.CategoryIds)
		c.CategoryIds = nil
	case len(c.Tags) > 0:
		w.narrowed, err = w.q.KeysWithTags(ctx, c.Tags)
	default:
		places, err := listing.all(ctx)
		if err != nil {
			return nil, err
		}
		return w.withinPrices(ctx, places)
	}
	w.hasNarrowed = err == nil
	if err != nil {
		return nil, err
	}
	places, err := listing.among(ctx, w.narrowed)
	if err != nil {
		return nil, err
	}
	return w.withinPrices(ctx, places)
}

// read returns the batch of the first so many entries.
func (w *walk) read(ctx context.Context, entries []engine.Place, size int) (batch, error) {
	if len(entries) == 0 {
		return batch{isLast: true}, nil
	}
	head := engine.WithTies(entries, size)
	c, scores := w.criteria, make(map[int32]float64, len(head))
	for _, e := range head {
		c.Keys, scores[e.Key] = append(c.Keys, e.Key), e.Score
	}
	charges, err := charge.PassedOver(ctx, w.q, c.Keys)
	if err != nil {
		return batch{}, err
	}
	c.Keys = slices.DeleteFunc(c.Keys, func(key int32) bool { return charges[key] })
	rows, err := w.q.ShelfCandidates(ctx, c)
	slices.SortFunc(rows, func(a, b dbgen.ShelfCandidatesRow) int {
		return engine.Compare(scores[a.Key], scores[b.Key], a.ID, b.ID)
	})
	b := batch{candidates: make([]candidate, len(rows)), floor: head[len(head)-1].Score, isLast: len(head) == len(entries)}
	for i, row := range rows {
		b.candidates[i] = candidate{row.Key, row.BrandID}
	}
	return b, err
}

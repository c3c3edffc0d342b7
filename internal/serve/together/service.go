// Package together serves what is bought together: for a product's page, a cart or a shelf.
package together

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/pairing"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

const (
	// cachedYearBytes bounds the baskets in memory, at 8 bytes an order and 4 a line. Two years fit however large they are.
	cachedYearBytes = 64 << 20
	// cachedPartners bounds the cache of products' lists, at 16 bytes an entry.
	cachedPartners = 500_000
	// cachedOutlineBytes bounds the cache of catalogs' outlines, at about 4 bytes a product. Two fit however large they are.
	cachedOutlineBytes = 8 << 20
)

// Service reads the lists.
type Service struct {
	db       *postgres.DB
	catalog  *catalog.Service
	rankings *ranking.Service
	now      func() time.Time

	// years holds the last that was read for each date, which may be out of date, and checked the editions that are known not to be.
	years    *memo.Cache[yearKey, *pairing.Year]
	checked  *memo.Cache[checkKey, uint64]
	checks   memo.Flights[checkKey, *pairing.Year]
	outlines *memo.Cache[catalogKey, *outline]
	lists    *memo.Cache[listKey, []pairing.Partner]
}

type yearKey struct {
	shopID int32
	date   calendar.Date
}

type checkKey struct {
	yearKey
	versions ranking.Versions
}

type catalogKey struct {
	shopID  int32
	version int64
}

type listKey struct {
	shopID, product int32
	edition         uint64
}

// NewService returns the service.
func NewService(db *postgres.DB, products *catalog.Service, rankings *ranking.Service, now func() time.Time) *Service {
	return &Service{
		db: db, catalog: products, rankings: rankings, now: now,
		years:    memo.New(time.Hour, cachedYearBytes, func(_ yearKey, y *pairing.Year) int { return min(500+y.Bytes(), cachedYearBytes/2) }),
		checked:  memo.New[checkKey, uint64](memo.Brief, 10_000, nil),
		outlines: memo.New(10*time.Minute, cachedOutlineBytes, func(_ catalogKey, o *outline) int { return min(500+o.bytes(), cachedOutlineBytes/2) }),
		lists:    memo.New(10*time.Minute, cachedPartners, func(_ listKey, l []pairing.Partner) int { return 10 + len(l) }),
	}
}

// outline is what lists need to know of a version of the catalog.
type outline struct {
	family *pairing.Family
	// hidden and soldOut are sorted keys.
	hidden, soldOut []int32
}

func (o *outline) bytes() int { return o.family.Bytes() + 4*(len(o.hidden)+len(o.soldOut)) }

// reader reads one shop's lists, as of one date and one version of its catalog.
type reader struct {
	*Service
	*outline
	shop     *shop.Shop
	versions ranking.Versions
	date     calendar.Date
	year     *pairing.Year
}

// open returns the reader of a date, which is nil for today. As for other lists, a date that has not come has no entries.
func (s *Service) open(ctx context.Context, sh *shop.Shop, date *calendar.Date, versions *ranking.Versions) (r *reader, err error) {
	today := sh.Day(s.now())
	r = &reader{Service: s, shop: sh, date: today, year: &pairing.Year{}}
	if date != nil {
		r.date = *date
	}
	if versions != nil {
		r.versions = *versions
	} else {
		r.versions, err = s.rankings.Versions(ctx, sh)
		if err != nil {
			return nil, err
		}
	}
	r.outline, err = s.outlines.Get(ctx, catalogKey{sh.ID, r.versions.Catalog()}, r.readOutline)
	if err != nil || r.date > today || r.date < shop.Epoch {
		return r, err
	}
	r.year, err = r.currentYear(ctx, today)
	return r, err
}

func (r *reader) readOutline(ctx context.Context) (o *outline, err error) {
	err = r.inBudget(ctx, func() error {
		row, err := r.db.Shop(r.shop.ID).CatalogOutline(ctx)
		o = &outline{pairing.NewFamily(row.Variants, row.Parents), block.SortedSet(row.Hidden), block.SortedSet(row.SoldOut)}
		return err
	})
	return o, err
}

// inBudget runs work as one of the shop's lists on demand.
func (r *reader) inBudget(ctx context.Context, work func() error) error {
	return r.rankings.Budget().Do(ctx, r.shop.ID, work)
}

// currentYear returns the baskets as they were a moment ago, or later.
func (r *reader) currentYear(ctx context.Context, today calendar.Date) (*pairing.Year, error) {
	key := checkKey{yearKey{r.shop.ID, r.date}, r.versions}
	held, isHeld := r.years.Peek(key.yearKey)
	if edition, isChecked := r.checked.Peek(key); isHeld && isChecked && held.Edition == edition {
		return held, nil
	}
	return r.checks.Do(ctx, key, func(ctx context.Context) (year *pairing.Year, err error) {
		days := calendar.Range{First: r.date - pairing.Days + 1, Last: r.date}
		if isHeld {
			stamps, err := pairing.ReadStamps(ctx, r.db.Shop(r.shop.ID), days)
			if err != nil {
				return nil, err
			}
			if stamps.Edition(r.family) == held.Edition {
				r.checked.Put(key, held.Edition)
				return held, nil
			}
		}
		year, err = r.readYear(ctx, days, r.date, today, today-1)
		if err != nil {
			return nil, err
		}
		r.years.Put(key.yearKey, year)
		r.checked.Put(key, year.Edition)
		return year, nil
	})
}

// readYear reads the baskets of some days, but for those that the years of some dates have in memory.
func (r *reader) readYear(ctx context.Context, days calendar.Range, lenders ...calendar.Date) (year *pairing.Year, err error) {
	var known []*pairing.Year
	for _, date := range lenders {
		if held, isHeld := r.years.Peek(yearKey{r.shop.ID, date}); isHeld {
			known = append(known, held)
		}
	}
	err = r.inBudget(ctx, func() error {
		return r.db.Snapshot(ctx, r.shop.ID, func(tx postgres.Tx) (err error) {
			year, err = pairing.Read(ctx, tx.Queries, days, r.family, known...)
			return err
		})
	})
	return year, err
}

// partners returns all that goes with each listed product, hidden ones too. The lists are shared.
func (r *reader) partners(ctx context.Context, keys []int32) (map[int32][]pairing.Partner, error) {
	lists := make(map[int32][]pairing.Partner, len(keys))
	var missing []int32
	for _, key := range keys {
		if list, known := r.lists.Peek(listKey{r.shop.ID, key, r.year.Edition}); known {
			lists[key] = list
		} else {
			missing = append(missing, key)
		}
	}
	if missing == nil {
		return lists, nil
	}
	return lists, r.inBudget(ctx, func() error {
		found := r.year.Partners(missing)
		for _, key := range missing {
			lists[key] = found[key]
			r.lists.Put(listKey{r.shop.ID, key, r.year.Edition}, found[key])
		}
		return nil
	})
}

// Package shelf turns rankings into what a page shows: saved lists with filters, pins and filling,
// and the badges of products.
package shelf

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/serve/together"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Each cache is bounded by the products, pins or IDs that it holds.
const cachedItems = 500_000

// Service reads and changes shelves.
type Service struct {
	db       *postgres.DB
	catalog  *catalog.Service
	formulas *formula.Service
	rankings *ranking.Service
	together *together.Service
	now      func() time.Time

	// definitions holds nil for a handle that the shop lacks.
	definitions *memo.Cache[definitionKey, *Definition]
	batches     *memo.Cache[batchKey, batch]
	leaders     *memo.Cache[leadersKey, leaders]
	holders     *memo.Cache[holdersKey, []*Holder]
	unlisted    *memo.Cache[catalogKey, []int32]
	charges     *memo.Cache[chargesKey, map[int32]bool]
	neighbours  *memo.Cache[productKey, category]
	// prices holds each product's by key, or 0 if it has none.
	prices *memo.Cache[catalogKey, []int64]
}

// catalogKey names a version of a shop's catalog.
type catalogKey struct {
	shopID  int32
	version int64
}

type definitionKey struct {
	shopID int32
	handle string
}

// NewService returns the service.
func NewService(db *postgres.DB, products *catalog.Service, formulas *formula.Service, rankings *ranking.Service, pairs *together.Service, now func() time.Time) *Service {
	const life = 2 * time.Minute
	return &Service{
		db: db, catalog: products, formulas: formulas, rankings: rankings, together: pairs, now: now,
		definitions: memo.New(memo.Brief, cachedItems, func(definitionKey, *Definition) int { return MaxItems }),
		batches:     memo.New(life, cachedItems, func(key batchKey, b batch) int { return 20 + len(key.criteria)/32 + len(b.candidates) }),
		leaders:     memo.New(life, cachedItems, func(_ leadersKey, l leaders) int { return 20 + len(l.keys)/8 }),
		holders:     memo.New(life, cachedItems, func(_ holdersKey, h []*Holder) int { return 20 + len(h) }),
		unlisted:    memo.New(life, cachedItems, func(_ catalogKey, keys []int32) int { return 20 + len(keys)/8 }),
		charges:     memo.New(life, cachedItems, func(_ chargesKey, keys map[int32]bool) int { return 20 + len(keys) }),
		neighbours:  memo.New(life, cachedItems, func(_ productKey, c category) int { return 20 + len(c.keys)/8 }),
		prices:      memo.New(life, cachedPrices, func(_ catalogKey, prices []int64) int { return 20 + len(prices) }),
	}
}

// List returns the shop's shelves, by handle.
func (s *Service) List(ctx context.Context, sh *shop.Shop) ([]*Definition, error) {
	rows, err := s.db.Shop(sh.ID).ShelfList(ctx)
	if err != nil {
		return nil, err
	}
	all := make([]*Definition, len(rows))
	for i, row := range rows {
		all[i], err = decode(row, nil)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// ByHandle returns a shelf's definition as it is stored now, or nil.
func (s *Service) ByHandle(ctx context.Context, sh *shop.Shop, handle string) (*Definition, error) {
	if !field.IsHandle(handle) {
		return nil, nil
	}
	return decode(s.db.Shop(sh.ID).ShelfByHandle(ctx, handle))
}

// decode returns nil if there was no row.
func decode[Row ~struct {
	UID     pgtype.UUID
	Spec    []byte
	Version int32
}](row Row, err error) (*Definition, error) {
	if postgres.NoRows(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	stored := dbgen.ShelfListRow(row)
	d := &Definition{ID: stored.UID.String(), Version: &stored.Version}
	return d, json.Unmarshal(stored.Spec, d)
}

// Upsert creates or replaces a shelf, and leaves the definition as it is stored.
func (s *Service) Upsert(ctx context.Context, sh *shop.Shop, actor string, d *Definition) error {
	if err := s.check(ctx, sh, d); err != nil {
		return err
	}
	spec, err := json.Marshal(d)
	if err != nil {
		return err
	}
	return s.change(ctx, sh, audit.Change{Actor: actor, Action: "shelfUpsert", TargetID: d.Handle, Detail: d}, func(tx postgres.Tx) error {
		stored, err := decode(tx.ShelfByHandle(ctx, d.Handle))
		if err != nil {
			return err
		}
		if err := checkVersion(d.Handle, stored, d.Version); err != nil {
			return err
		}
		if count, err := tx.ShelfCount(ctx); err != nil {
			return err
		} else if stored == nil && count >= MaxShelves {
			return fault.New(fault.LimitExceeded, "handle", "a shop has at most %d shelves", MaxShelves)
		}
		written, err := decode(tx.ShelfWrite(ctx, d.Handle, spec))
		if err != nil {
			return err
		}
		// Nothing is written if the shelf is as it was.
		written = cmp.Or(written, stored)
		d.ID = written.ID
		d.Version = written.Version
		return nil
	})
}

// checkVersion compares the version that was read with that of the stored shelf, which may be nil.
func checkVersion(handle string, stored *Definition, read *int32) error {
	var version int32
	if stored != nil {
		version = *stored.Version
	}
	return field.Version(fmt.Sprintf("shelf %q", handle), read, version)
}

// Delete removes a shelf, and returns it. The version is the one that the caller read, or nil.
func (s *Service) Delete(ctx context.Context, sh *shop.Shop, actor, handle string, version *int32) (d *Definition, err error) {
	unknown := fault.New(fault.NotFound, "handle", "the shop has no shelf %.80q", handle)
	handle = strings.TrimSpace(handle)
	if !field.IsHandle(handle) {
		return nil, unknown
	}
	err = s.change(ctx, sh, audit.Change{Actor: actor, Action: "shelfDelete", TargetID: handle}, func(tx postgres.Tx) error {
		d, err = decode(tx.ShelfDelete(ctx, handle))
		if err != nil {
			return err
		}
		if d == nil {
			return unknown
		}
		return checkVersion(handle, d, version)
	})
	return d, err
}

// change runs an audited edit of the shelf that is the entry's target.
func (s *Service) change(ctx context.Context, sh *shop.Shop, entry audit.Change, edit func(postgres.Tx) error) error {
	defer s.definitions.Forget(definitionKey{sh.ID, entry.TargetID})
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		if err := tx.Lock(ctx, postgres.ShelvesLock); err != nil {
			return err
		}
		if err := edit(tx); err != nil {
			return err
		}
		return audit.Record(ctx, tx, entry)
	})
}

// check cleans a definition, and makes sure that the shop has what it names.
func (s *Service) check(ctx context.Context, sh *shop.Shop, d *Definition) error {
	if err := d.clean(sh.Currency); err != nil {
		return err
	}
	q := s.db.Shop(sh.ID)
	if d.Formula != nil {
		set, err := formula.Load(ctx, q)
		if err != nil {
			return err
		}
		f, err := set.Named("formula", *d.Formula)
		if err != nil {
			return err
		}
		d.Formula = &f.Name
	}
	if err := catalog.ResolveAll(ctx, q, catalog.CategoryLabel, d.Filter.CategoryIDs, d.Filter.ExcludeCategoryIDs); err != nil {
		return err
	}
	if err := catalog.ResolveAll(ctx, q, catalog.BrandLabel, d.Filter.BrandIDs); err != nil {
		return err
	}
	categories, err := q.CategoriesByID(ctx, slices.Concat(d.Filter.CategoryIDs, d.Filter.ExcludeCategoryIDs))
	if err != nil {
		return err
	}
	brands, err := q.BrandsByID(ctx, d.Filter.BrandIDs)
	if err != nil {
		return err
	}
	pinned := make([]string, len(d.Pins))
	for i, pin := range d.Pins {
		pinned[i] = pin.ProductID
	}
	products, err := catalog.ListedKeys(ctx, q, pinned)
	if err != nil {
		return err
	}
	return cmp.Or(
		known("filter.categoryIds", "category", d.Filter.CategoryIDs, among(categories)),
		known("filter.excludeCategoryIds", "category", d.Filter.ExcludeCategoryIDs, among(categories)),
		known("filter.brandIds", "brand", d.Filter.BrandIDs, among(brands)),
		known("pins.productId", "product", pinned, func(id string) bool { _, exists := products[id]; return exists }),
	)
}

func among[Row ~struct{ ID, Name string }](rows []Row) func(id string) bool {
	return func(id string) bool {
		return slices.ContainsFunc(rows, func(row Row) bool { return catalog.Label(row).ID == id })
	}
}

func known(name, kind string, ids []string, exists func(id string) bool) error {
	for i, id := range ids {
		if !exists(id) {
			return fault.New(fault.NotFound, name, "the shop has no %s %q (IDs are case-sensitive)", kind, id).At(i)
		}
	}
	return nil
}

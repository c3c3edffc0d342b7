// Package catalog holds a shop's products, their variants, brands, categories and tags.
package catalog

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/search"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Product is a product as it is read. Key is its number within the shop. It is not Available if all
// its variants are sold out.
type Product dbgen.ProductDetail

// Concealed reports whether only an admin may see the product: it is hidden, or it is a variant or an alias of one that is.
func (p *Product) Concealed() bool { return p.Hidden || p.ParentHidden }

// Label is a brand or a category.
type Label struct {
	ID   string
	Name string
}

const (
	// cachedCategories bounds the cache of trees, at about 200 bytes a category.
	cachedCategories = 200_000
	// cachedProductBytes bounds the cache of products. Each takes about productBytes besides its texts.
	cachedProductBytes = 24 << 20
	productBytes       = 400
)

// Service reads and changes catalogs.
type Service struct {
	db       *postgres.DB
	trees    *memo.Cache[treeKey, *Tree]
	products *memo.Cache[productKey, *Product]
}

// productKey names a product in one version of its catalog. Every edit makes a new version.
type productKey struct {
	shopID, key int32
	version     int64
}

// NewService returns the service.
func NewService(db *postgres.DB) *Service {
	return &Service{
		db:       db,
		trees:    memo.New(time.Minute, cachedCategories, func(_ treeKey, t *Tree) int { return 1 + len(t.nodes) }),
		products: memo.New(5*time.Minute, cachedProductBytes, func(_ productKey, p *Product) int { return p.size() }),
	}
}

func (p *Product) size() int {
	size := productBytes + len(p.ID) + len(p.Name) + len(p.BrandName)
	for _, text := range []*string{p.BrandID, p.URL, p.ImageURL, p.ThumbnailURL} {
		if text != nil {
			size += len(*text)
		}
	}
	return size
}

// ByKeyAt is ByKey for a caller that has just read the catalog's version. It asks PostgreSQL only for
// the products that the process has not seen in that version. They are shared, and must not be changed.
func (s *Service) ByKeyAt(ctx context.Context, sh *shop.Shop, version int64, keys []int32) (map[int32]*Product, error) {
	found := make(map[int32]*Product, len(keys))
	var missing []int32
	for _, key := range keys {
		if p, known := s.products.Peek(productKey{sh.ID, key, version}); known {
			found[key] = p
		} else {
			missing = append(missing, key)
		}
	}
	if missing == nil {
		return found, nil
	}
	read, err := s.ByKey(ctx, sh, missing)
	for key, p := range read {
		// The copy lets go of the rest of its batch.
		found[key] = new(*p)
		s.products.Put(productKey{sh.ID, key, version}, found[key])
	}
	return found, err
}

// ByKey returns those of the products that exist.
func (s *Service) ByKey(ctx context.Context, sh *shop.Shop, keys []int32) (map[int32]*Product, error) {
	rows, err := s.db.Shop(sh.ID).ProductsByKey(ctx, keys)
	found := make(map[int32]*Product, len(rows))
	for i := range rows {
		found[rows[i].Key] = (*Product)(&rows[i])
	}
	return found, err
}

// ByID returns those of the products that exist, hidden ones too.
func (s *Service) ByID(ctx context.Context, sh *shop.Shop, ids []string) (map[string]*Product, error) {
	rows, err := s.db.Shop(sh.ID).ProductsByID(ctx, ids)
	found := make(map[string]*Product, len(rows))
	for i := range rows {
		found[rows[i].ID] = (*Product)(&rows[i])
	}
	return found, err
}

// Search returns the products after a key whose name and ID hold every word of the text.
// If hidden is not nil, it picks the hidden or the visible ones.
func (s *Service) Search(ctx context.Context, sh *shop.Shop, text string, hidden *bool, after, size int32) ([]*Product, error) {
	patterns, err := search.Patterns("search", text)
	if err != nil {
		return nil, err
	}
	rows, err := s.db.Shop(sh.ID).ProductsSearch(ctx, dbgen.ProductsSearchParams{After: after, Hidden: hidden, Patterns: patterns, Size: size})
	products := make([]*Product, len(rows))
	for i := range rows {
		products[i] = (*Product)(&rows[i])
	}
	return products, err
}

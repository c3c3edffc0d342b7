package ranking

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/shop"
)

// Versions count a shop's publications and the edits to its catalog. A process keeps lists and
// products under them and reads them for each request, so nothing needs evicting, and it never serves
// what another process has replaced.
type Versions struct {
	versionsKey
	// products is the size of the catalog, which events add to without an edit.
	products int32
}

type versionsKey struct{ published, catalog int64 }

// Catalog returns the version of the catalog, for catalog.Service.ByKeyAt.
func (v versionsKey) Catalog() int64 { return v.catalog }

// Versions reads the shop's versions.
func (s *Service) Versions(ctx context.Context, sh *shop.Shop) (Versions, error) {
	row, err := s.db.Shop(sh.ID).ListVersions(ctx)
	return Versions{versionsKey{row.Published, row.Catalog}, row.Products}, err
}

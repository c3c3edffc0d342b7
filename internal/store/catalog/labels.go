package catalog

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/search"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Categories returns the categories with the IDs. One that the catalog lacks is named by its ID.
func (s *Service) Categories(ctx context.Context, sh *shop.Shop, ids []string) (map[string]*Label, error) {
	rows, err := s.db.Shop(sh.ID).CategoriesByID(ctx, ids)
	return labelsByID(ids, labels(rows)), err
}

// Category returns a category by its ID or a store's reference to it, or nil. Without withEmpty, one that has no
// visible product in or below it is nil too, since its name may give away what is hidden.
func (s *Service) Category(ctx context.Context, sh *shop.Shop, id string, withEmpty bool) (*Label, error) {
	id, err := field.OptionalID("id", id)
	if err != nil {
		return nil, err
	}
	q := s.db.Shop(sh.ID)
	if err := Resolve(ctx, q, CategoryLabel, &id); err != nil {
		return nil, err
	}
	rows, err := q.CategoriesByID(ctx, []string{id})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	if !withEmpty {
		shown, err := q.CategoryShown(ctx, id)
		if err != nil || !shown {
			return nil, err
		}
	}
	return labels(rows)[0], nil
}

// Brands returns the brands with the IDs. One that the catalog lacks is named by its ID.
func (s *Service) Brands(ctx context.Context, sh *shop.Shop, ids []string) (map[string]*Label, error) {
	rows, err := s.db.Shop(sh.ID).BrandsByID(ctx, ids)
	return labelsByID(ids, labels(rows)), err
}

// CategoriesOf returns each product's categories, in the order given to it.
func (s *Service) CategoriesOf(ctx context.Context, sh *shop.Shop, keys []int32) (map[int32][]*Label, error) {
	rows, err := s.db.Shop(sh.ID).ProductCategories(ctx, keys)
	found := make(map[int32][]*Label, len(keys))
	for _, row := range rows {
		found[row.ProductKey] = append(found[row.ProductKey], &Label{ID: row.ID, Name: row.Name})
	}
	return found, err
}

// LabelQuery asks for a page of the brands or categories that have a product, in order of ID.
type LabelQuery struct {
	After string
	// Search has words that the name and ID must hold.
	Search string
	// WithHidden counts hidden products too.
	WithHidden bool
	Size       int32
}

func (q LabelQuery) params() (p dbgen.BrandListParams, err error) {
	p.WithHidden, p.Size = q.WithHidden, q.Size
	p.After, err = field.OptionalID("after", q.After)
	if err != nil {
		return p, err
	}
	p.Patterns, err = search.Patterns("search", q.Search)
	return p, err
}

// ListBrands returns a page of brands.
func (s *Service) ListBrands(ctx context.Context, sh *shop.Shop, q LabelQuery) ([]*Label, error) {
	params, err := q.params()
	if err != nil {
		return nil, err
	}
	rows, err := s.db.Shop(sh.ID).BrandList(ctx, params)
	return labels(rows), err
}

// ListCategories returns a page of categories.
func (s *Service) ListCategories(ctx context.Context, sh *shop.Shop, q LabelQuery) ([]*Label, error) {
	params, err := q.params()
	if err != nil {
		return nil, err
	}
	rows, err := s.db.Shop(sh.ID).CategoryList(ctx, dbgen.CategoryListParams(params))
	return labels(rows), err
}

func labels[Row ~struct{ ID, Name string }](rows []Row) []*Label {
	out := make([]*Label, len(rows))
	for i, row := range rows {
		out[i] = new(Label(row))
	}
	return out
}

func labelsByID(ids []string, stored []*Label) map[string]*Label {
	found := make(map[string]*Label, len(ids))
	for _, label := range stored {
		found[label.ID] = label
	}
	for _, id := range ids {
		if found[id] == nil {
			found[id] = &Label{ID: id, Name: id}
		}
	}
	return found
}

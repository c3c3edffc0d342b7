package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/catalog"
	"github.com/shelfrank/shelfrank/internal/importer/record"
	"github.com/shelfrank/shelfrank/internal/postgres"
)

// productsAtOnce bounds the size of one statement about products.
const productsAtOnce = 10_000

// storeProducts applies the files' catalogs, and fills the blanks that their other rows can.
// It returns how many products changed.
func storeProducts(ctx context.Context, tx postgres.Tx, importID int64, files []*File, req Request) (changed int, err error) {
	for _, f := range files {
		for products := range slices.Chunk(f.Products, productsAtOnce) {
			n, err := applyCatalog(ctx, tx, importID, f, products)
			if changed += n; err != nil {
				return 0, err
			}
		}
		if f.checkBadRows(req); f.Err != nil {
			return 0, f.Err
		}
	}
	for mentions := range slices.Chunk(firstMentions(files), productsAtOnce) {
		n, err := fillBlanks(ctx, tx, importID, mentions)
		if changed += n; err != nil {
			return 0, err
		}
	}
	return changed, nil
}

// applyCatalog makes a bad row of each product that the catalog refuses.
func applyCatalog(ctx context.Context, tx postgres.Tx, importID int64, f *File, products []*record.Product) (int, error) {
	var ids []string
	for _, p := range products {
		if ids = append(ids, p.ID); p.ParentID != nil {
			ids = append(ids, *p.ParentID)
		}
	}
	return track(ctx, tx, importID, false, ids, func(before map[string]state) error {
		own := make(map[string]bool, len(products))
		for _, p := range products {
			own[p.ID] = !p.Alias
		}
		patches := make([]catalog.Patch, len(products))
		for i, p := range products {
			patches[i] = p.Patch
			// A parent may be given by another of its names, such as its SKU.
			if p.ParentID != nil && !own[*p.ParentID] && before[*p.ParentID].ParentID != "" {
				patches[i].ParentID = new(before[*p.ParentID].ParentID)
			}
		}
		refused, err := catalog.Upsert(ctx, tx, patches)
		for _, fault := range refused {
			if p := products[*fault.Index]; p.Alias {
				f.Notice(0, fmt.Sprintf("a SKU or title is not linked: %s", fault.Message))
			} else {
				f.AddBad(record.BadRow{Place: p.Place, Cause: fault.Message})
			}
		}
		return err
	})
}

// firstMentions returns, for each product, the first that the files say of each thing about it.
func firstMentions(files []*File) []*record.Mention {
	byID := map[string]*record.Mention{}
	var first []*record.Mention
	for _, f := range files {
		for _, m := range f.Mentions {
			known := byID[m.ID]
			if known == nil {
				byID[m.ID], first = m, append(first, m)
				continue
			}
			known.Name, known.Brand, known.URL = cmp.Or(known.Name, m.Name), cmp.Or(known.Brand, m.Brand), cmp.Or(known.URL, m.URL)
			if known.Categories == nil {
				known.Categories = m.Categories
			}
		}
	}
	return slices.DeleteFunc(first, func(m *record.Mention) bool {
		return m.Name == "" && m.Brand.ID == "" && m.Categories == nil && m.URL == ""
	})
}

// fillBlanks gives products the details that they lack. It overwrites nothing.
func fillBlanks(ctx context.Context, tx postgres.Tx, importID int64, mentions []*record.Mention) (int, error) {
	ids := make([]string, len(mentions))
	for i, m := range mentions {
		ids[i] = m.ID
	}
	return track(ctx, tx, importID, true, ids, func(before map[string]state) error {
		var patches []catalog.Patch
		var names []naming
		for _, m := range mentions {
			was, patch := before[m.ID], catalog.Patch{ID: m.ID, Imported: true}
			blank := patch
			if m.Name != "" && was.NameSource == namedByID {
				names = append(names, naming{m.ID, m.Name, namedByOrder})
			}
			if m.Brand.ID != "" && was.BrandID == "" {
				patch.Brand = &m.Brand
			}
			if m.Categories != nil && len(was.CategoryIDs) == 0 {
				patch.Categories = &m.Categories
			}
			if m.URL != "" && was.URL == "" {
				patch.URL = &m.URL
			}
			if patch != blank {
				patches = append(patches, patch)
			}
		}
		if patches == nil && names == nil {
			return errUnchanged
		}
		if refused, err := catalog.Upsert(ctx, tx, patches); err != nil {
			return err
		} else if refused != nil {
			return fmt.Errorf("product %q: %w", patches[*refused[0].Index].ID, refused[0])
		}
		return setNames(ctx, tx, names)
	})
}

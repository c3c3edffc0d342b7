package bulk

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Check returns the faults that storing a file's patches would meet, once the files before it are
// stored. A parent that is not among the file's own products may be given by another of its names,
// such as its SKU, and Check puts its ID in that place.
func (w *Writer) Check(ctx context.Context, patches []catalog.Patch, own map[string]bool) ([]*fault.Error, error) {
	if err := w.Flush(ctx); err != nil {
		return nil, err
	}
	var foreign []string
	for _, p := range patches {
		if p.ParentID != nil && !own[*p.ParentID] {
			foreign = append(foreign, *p.ParentID)
		}
	}
	q := w.db.Shop(w.shop.ID)
	rows, err := q.ProductParents(ctx, foreign)
	if err != nil {
		return nil, err
	}
	named := make(map[string]*string, len(rows))
	for _, row := range rows {
		named[row.ID] = &row.ParentID
	}
	for i, p := range patches {
		if p.ParentID != nil {
			patches[i].ParentID = cmp.Or(named[*p.ParentID], p.ParentID)
		}
	}
	held, err := heldBySources(ctx, q, patches, own)
	if err != nil {
		return nil, err
	}
	heldByLive, err := heldByLiveProducts(ctx, q, patches, own)
	if err != nil {
		return nil, err
	}
	maps.Copy(held, heldByLive)
	refused, err := catalog.Check(ctx, q, patches)
	refused = slices.DeleteFunc(refused, func(f *fault.Error) bool { return held[*f.Index] != nil })
	for _, i := range slices.Sorted(maps.Keys(held)) {
		refused = append(refused, held[i])
	}
	return refused, err
}

// applyCatalog counts the products that changed, and the patches that a change since their check has made impossible.
func applyCatalog(ctx context.Context, tx postgres.Tx, importID int64, patches []catalog.Patch, out *Changes) error {
	var ids []string
	for _, p := range patches {
		ids = append(ids, p.ID)
		if p.ParentID != nil {
			ids = append(ids, *p.ParentID)
		}
	}
	changed, err := track(ctx, tx, importID, false, ids, func(before map[string]state) error {
		patches, err := keepHidden(ctx, tx.Queries, patches, before, out)
		if err != nil {
			return err
		}
		if err := markKnown(ctx, tx, patches, before); err != nil {
			return err
		}
		refused, err := upsert(ctx, tx, importID, patches, out)
		out.Overtaken += int64(len(refused))
		return err
	})
	out.Changed += changed
	return err
}

// blanks says which of a product's details the import's earlier files have given, and the name that came first.
type blanks struct {
	name                   string
	brand, categories, url bool
}

// news returns the mentions that give a detail which no earlier file of the import gave, since only the first value is kept.
// It also returns those with a different name, which may be another product's title.
func news(mentions []*catalog.Mention, told map[string]blanks) (fresh []*catalog.Mention) {
	for _, m := range mentions {
		was := told[m.ID]
		is := blanks{cmp.Or(was.name, m.Name), was.brand || m.Brand.ID != "", was.categories || m.Categories != nil, was.url || m.URL != ""}
		if is != was || m.Name != "" && m.Name != is.name || m.OtherNames != nil {
			fresh, told[m.ID] = append(fresh, m), is
		}
	}
	return fresh
}

// merged returns one mention for each product, with the first value that was given for each detail.
func merged(mentions []*catalog.Mention) (first []*catalog.Mention) {
	byID := map[string]*catalog.Mention{}
	for _, m := range mentions {
		known := byID[m.ID]
		if known == nil {
			known = new(*m)
			byID[m.ID], first = known, append(first, known)
		} else {
			known.OtherNames = slices.Concat(known.OtherNames, m.OtherNames, []string{m.Name})
		}
		known.Name, known.Brand, known.URL = cmp.Or(known.Name, m.Name), cmp.Or(known.Brand, m.Brand), cmp.Or(known.URL, m.URL)
		if known.Categories == nil {
			known.Categories = m.Categories
		}
	}
	return first
}

// fillBlanks gives products the details that they lack. It overwrites nothing.
func fillBlanks(ctx context.Context, tx postgres.Tx, importID int64, mentions []*catalog.Mention, out *Changes) (int, error) {
	ids := make([]string, len(mentions))
	for i, m := range mentions {
		ids[i] = m.ID
	}
	return track(ctx, tx, importID, true, ids, func(before map[string]state) error {
		var patches []catalog.Patch
		var names []naming
		for _, m := range mentions {
			was, patch := before[m.ID], catalog.Patch{ID: m.ID, Imported: true, KeepParents: true}
			if m.Name != "" && was.NameSource == catalog.NamedByID {
				names = append(names, naming{m.ID, m.Name, catalog.NamedByOrder})
			}
			if m.Brand.ID != "" && was.BrandID == "" {
				patch.Brand = &m.Brand
			}
			if m.Categories != nil && len(was.CategoryIDs) == 0 {
				patch.Paths = m.Categories
			}
			if m.URL != "" && was.URL == "" {
				patch.URL = &m.URL
			}
			if patch.Brand != nil || patch.Paths != nil || patch.URL != nil {
				patches = append(patches, patch)
			}
		}
		if err := keepLineNames(ctx, tx.Queries, importID, mentions, before); err != nil {
			return err
		}
		links, err := linkByTitles(ctx, tx.Queries, mentions, before)
		if err != nil {
			return err
		}
		if patches == nil && names == nil && links == nil {
			return errUnchanged
		}
		if refused, err := upsert(ctx, tx, importID, patches, out); err != nil {
			return err
		} else if refused != nil {
			return fmt.Errorf("product %q: %w", patches[*refused[0].Index].ID, refused[0])
		}
		if len(links) > 0 {
			// The catalog refuses to link an ID that has variants of its own, and that is no fault of the file.
			if _, err := catalog.Upsert(ctx, tx, links); err != nil {
				return err
			}
		}
		return setNames(ctx, tx, names)
	})
}

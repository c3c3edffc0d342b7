package bulk

import (
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/identity"
)

// LinkEarlierLines is that of package catalog, for a file's patches that have passed Check.
func (w *Writer) LinkEarlierLines(ctx context.Context, patches []catalog.Patch, disputed map[string]bool) ([]catalog.Patch, error) {
	return catalog.LinkEarlierLines(ctx, w.db.Shop(w.shop.ID), patches, disputed)
}

// linkByTitles returns the patches that link the IDs which a file is the first to name, by the titles on their lines.
// An ID that an earlier file linked so is set free if this one has another product's title on it.
func linkByTitles(ctx context.Context, q *dbgen.Queries, mentions []*catalog.Mention, before map[string]state) ([]catalog.Patch, error) {
	var open []*catalog.Mention
	var names []string
	for _, m := range mentions {
		was := before[m.ID]
		isNew := was.NameSource == catalog.NamedByID && was.ParentID == "" && was.Price == catalog.NoPrice
		if m.Name != "" && (isNew || was.Alias && was.NameSource == catalog.NamedByOrder) {
			open = append(open, m)
			names = append(append(names, m.Name), m.OtherNames...)
		}
	}
	titled, err := catalog.ReadTitles(ctx, q, names)
	var patches []catalog.Patch
	for _, m := range open {
		claims := titled.Claims(append([]string{m.Name}, m.OtherNames...)...)
		linked := before[m.ID].ParentID
		if linked != "" {
			claims = append(claims, identity.Claim[string]{Product: linked, Basis: identity.ByTitle})
		}
		patches = append(patches, catalog.Relink(m.ID, m.Name, linked, claims)...)
	}
	return patches, err
}

// keepLineNames stores the names of lines that their product does not keep, for a catalog that comes later.
func keepLineNames(ctx context.Context, q *dbgen.Queries, importID int64, mentions []*catalog.Mention, before map[string]state) error {
	p := dbgen.ImportLineNamesRecordParams{ImportID: importID}
	for _, m := range mentions {
		was := before[m.ID]
		if was.NameSource == catalog.NamedByCatalog {
			continue
		}
		kept := m.Name
		if was.NameSource == catalog.NamedByOrder {
			kept = was.Name
		}
		for _, name := range append([]string{m.Name}, m.OtherNames...) {
			if name != "" && name != kept {
				p.ProductIds = append(p.ProductIds, m.ID)
				p.Names = append(p.Names, name)
			}
		}
	}
	if p.Names == nil {
		return nil
	}
	return q.ImportLineNamesRecord(ctx, p)
}

// unlinkLostTitles sets free the IDs that later files linked by the titles of a catalog that is now undone.
func unlinkLostTitles(ctx context.Context, tx postgres.Tx) error {
	ids, err := tx.ProductsLinkedByLostTitles(ctx)
	if err != nil || len(ids) == 0 {
		return err
	}
	patches := make([]catalog.Patch, len(ids))
	for i, id := range ids {
		patches[i] = catalog.Patch{ID: id, ParentID: new("")}
	}
	_, err = catalog.Upsert(ctx, tx, patches)
	return err
}

// heldBySources refuses, by index, each alias that would take the sales of a connected store's product to another.
// A SKU may leave a product that the file lacks, since the file may have that under a new handle.
func heldBySources(ctx context.Context, q *dbgen.Queries, patches []catalog.Patch, own map[string]bool) (map[int]*fault.Error, error) {
	var ids []string
	for _, p := range patches {
		if p.Alias {
			ids = append(ids, p.ID)
		}
	}
	rows, err := q.SourceNamesListed(ctx, ids)
	stores := make(map[string]identity.Claim[string], len(rows))
	for _, row := range rows {
		if !row.IsAlias {
			stores[row.ID] = identity.Claim[string]{Product: row.ListedID, Basis: identity.Own}
		} else if own[row.ListedID] {
			stores[row.ID] = identity.Claim[string]{Product: row.ListedID, Basis: identity.Listed, HasHistory: true}
		}
	}
	held := map[int]*fault.Error{}
	for i, p := range patches {
		rival, isHeld := stores[p.ID]
		if p.Alias && isHeld && !identity.Wins(identity.Claim[string]{Product: *p.ParentID, Basis: identity.Listed}, rival) {
			held[i] = fault.New(fault.WrongState, "id", "%.60q counts for the connected store's product %.60q", p.ID, rival.Product).At(i)
		}
	}
	return held, err
}

// heldByLiveProducts refuses, by index, each alias that a draft would take from a live product which the file lacks.
// Between two that are both live, or both not, the newer file decides.
func heldByLiveProducts(ctx context.Context, q *dbgen.Queries, patches []catalog.Patch, own map[string]bool) (map[int]*fault.Error, error) {
	drafts := map[string]bool{}
	for _, p := range patches {
		if orZero(p.Hidden) {
			drafts[p.ID] = true
		}
	}
	places := map[string]int{}
	for i, p := range patches {
		if p.Alias && drafts[*p.ParentID] {
			places[p.ID] = i
		}
	}
	if len(places) == 0 {
		return nil, nil
	}
	aliases, err := q.ProductsForEdit(ctx, slices.Collect(maps.Keys(places)))
	if err != nil {
		return nil, err
	}
	aliases = slices.DeleteFunc(aliases, func(a dbgen.ProductsForEditRow) bool {
		return a.ParentID == "" || own[a.ParentID] || catalog.LinkedByTitle(a)
	})
	holderIDs := make([]string, len(aliases))
	for i, a := range aliases {
		holderIDs[i] = a.ParentID
	}
	holders, err := q.ProductsForEdit(ctx, holderIDs)
	live := make(map[string]bool, len(holders))
	for _, h := range holders {
		// A product that is hidden from the lists by hand is still on sale.
		live[h.ID] = !h.Hidden || h.HiddenByHand
	}
	held := map[int]*fault.Error{}
	for _, a := range aliases {
		i := places[a.ID]
		draft := identity.Claim[string]{Product: *patches[i].ParentID, Basis: identity.Listed, Recency: 1}
		if !identity.Wins(draft, identity.Claim[string]{Product: a.ParentID, Basis: identity.Listed, Live: live[a.ParentID]}) {
			held[i] = fault.New(fault.WrongState, "id", "%.60q counts for the live product %.60q", a.ID, a.ParentID).At(i)
		}
	}
	return held, err
}

// keepHidden returns the patches without what would show a product or a variant that a connected store has hidden or
// deleted. An export does not say how old it is, and the store tells of a product that it shows again.
func keepHidden(ctx context.Context, q *dbgen.Queries, patches []catalog.Patch, before map[string]state, out *Changes) ([]catalog.Patch, error) {
	shows := func(p catalog.Patch) bool { return before[p.ID].Hidden && p.Hidden != nil && !*p.Hidden }
	var ids []string
	for _, p := range patches {
		if shows(p) {
			ids = append(ids, p.ID)
		}
	}
	if ids == nil {
		return patches, nil
	}
	rows, err := q.SourceNamesListed(ctx, ids)
	theStores := make(map[string]bool, len(rows))
	for _, row := range rows {
		theStores[row.ID] = !row.IsAlias
	}
	patches = slices.Clone(patches)
	for i, p := range patches {
		if shows(p) && theStores[p.ID] {
			patches[i].Hidden = nil
			patches[i].Available = nil
			out.KeptHidden++
		}
	}
	return patches, err
}

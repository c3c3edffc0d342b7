package catalog

import (
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/store/identity"
)

// An ID that no catalog has, such as a SKU that was since changed, is linked to the product whose title its order lines
// bear. Such an alias keeps its name from the lines, by which it is told from one that a catalog gave.

// Where a product's name came from, as the products table has it.
const (
	NamedByID      = "id"
	NamedByOrder   = "order"
	NamedByCatalog = "catalog"
)

// LinkedByTitle reports whether a stored product is an alias for no better reason than its title.
func LinkedByTitle(row dbgen.ProductsForEditRow) bool {
	return or(row.Alias, false) && row.NameSource == NamedByOrder
}

func (d *draft) linkedByTitle() bool { return d.link == alias && d.nameSource == NamedByOrder }

// LinkByTitle returns the patch that makes an ID count for the product whose title its lines bear.
func LinkByTitle(id, lineName, productID string) Patch {
	return Patch{ID: id, Name: &lineName, ParentID: &productID, Alias: true, ByTitle: true, Imported: true}
}

// Relink returns the patch, if one is needed, that makes an ID count for the product that the titles on its lines agree on,
// or for none. Until now it counts for the product linked, which may be "".
func Relink(id, lineName, linked string, claims []identity.Claim[string]) []Patch {
	switch owner, decided := identity.Owner(claims...); {
	case decided && owner != linked:
		return []Patch{LinkByTitle(id, lineName, owner)}
	case !decided && linked != "":
		return []Patch{{ID: id, ParentID: new("")}}
	}
	return nil
}

// ReadTitles returns the stored titles that some names of order lines may stand for.
func ReadTitles(ctx context.Context, q *dbgen.Queries, lineNames []string) (identity.Titled, error) {
	var titles []string
	for _, name := range lineNames {
		titles = append(titles, identity.Titles(name)...)
	}
	if titles == nil {
		return identity.Titled{}, nil
	}
	rows, err := q.ProductTitles(ctx, titles)
	titled := make(identity.Titled, len(rows))
	for _, row := range rows {
		titled[row.Title] = row.ProductID
	}
	return titled, err
}

// LinkEarlierLines returns the patches that link the IDs of earlier order lines to the products whose titles some patches
// bring, or that set them free if their lines turn out to bear two.
// It leaves alone the IDs that the patches have, and the disputed ones.
func LinkEarlierLines(ctx context.Context, q *dbgen.Queries, patches []Patch, disputed map[string]bool) ([]Patch, error) {
	titled := identity.Titled{}
	patched := make(map[string]bool, len(patches))
	for _, p := range patches {
		patched[p.ID] = true
		if or(p.Name, "") == p.ID && p.Alias {
			titled[p.ID] = *p.ParentID
		}
	}
	if len(titled) == 0 {
		return nil, nil
	}
	rows, err := q.ProductsNamedByOrders(ctx)
	if err != nil {
		return nil, err
	}
	namesOf := func(row dbgen.ProductsNamedByOrdersRow) []string {
		return append([]string{row.Name}, row.OtherNames...)
	}
	rows = slices.DeleteFunc(rows, func(row dbgen.ProductsNamedByOrdersRow) bool {
		return patched[row.ID] || disputed[row.ID] || titled.Claims(namesOf(row)...) == nil
	})
	var names []string
	for _, row := range rows {
		names = append(names, namesOf(row)...)
	}
	known, err := ReadTitles(ctx, q, names)
	if err != nil {
		return nil, err
	}
	maps.Copy(known, titled)
	var links []Patch
	for _, row := range rows {
		links = append(links, Relink(row.ID, row.Name, row.ParentID, known.Claims(namesOf(row)...))...)
	}
	return links, nil
}

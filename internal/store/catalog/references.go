package catalog

import (
	"context"
	"regexp"
	"strings"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// LabelKind tells categories from brands. Sources store its values.
type LabelKind string

// The kinds of label.
const (
	CategoryLabel LabelKind = "CATEGORY"
	BrandLabel    LabelKind = "BRAND"
)

var storeReference = regexp.MustCompile(`^woocommerce:[0-9]{1,19}$`)

// Resolve replaces each ID such as "woocommerce:22" by the catalog's ID of the category or brand that has the ID 22 at
// that store. Any other ID stays as it is and costs no query, and so does one that the store is not known to have.
func Resolve(ctx context.Context, q *dbgen.Queries, kind LabelKind, ids ...*string) error {
	places := map[string][]*string{}
	var references []string
	for _, id := range ids {
		if id == nil {
			continue
		}
		if reference := strings.TrimSpace(*id); storeReference.MatchString(reference) {
			if places[reference] == nil {
				references = append(references, reference)
			}
			places[reference] = append(places[reference], id)
		}
	}
	if references == nil {
		return nil
	}
	rows, err := q.LabelsOfStore(ctx, references, string(kind))
	for _, row := range rows {
		for _, id := range places[row.Reference] {
			*id = row.ID
		}
	}
	return err
}

// ResolveSegment resolves the category and the brand that narrow a list.
func ResolveSegment(ctx context.Context, q *dbgen.Queries, categoryID, brandID *string) error {
	if err := Resolve(ctx, q, CategoryLabel, categoryID); err != nil {
		return err
	}
	return Resolve(ctx, q, BrandLabel, brandID)
}

// ResolveAll resolves lists of IDs in place.
func ResolveAll(ctx context.Context, q *dbgen.Queries, kind LabelKind, lists ...[]string) error {
	var ids []*string
	for _, list := range lists {
		for i := range list {
			ids = append(ids, &list[i])
		}
	}
	return Resolve(ctx, q, kind, ids...)
}

// resolvePatches resolves the labels that products' patches name, so that none is created under a reference to it.
func resolvePatches(ctx context.Context, q *dbgen.Queries, patches []Patch) error {
	var brands, categories []*string
	for _, p := range patches {
		if p.Brand != nil {
			brands = append(brands, &p.Brand.ID)
		}
		labels := or(p.Categories, nil)
		for i := range labels {
			categories = append(categories, &labels[i].ID)
		}
		categories = append(categories, idsIn(p.Moves)...)
	}
	if err := Resolve(ctx, q, BrandLabel, brands...); err != nil {
		return err
	}
	return Resolve(ctx, q, CategoryLabel, categories...)
}

func idsIn(patches []CategoryPatch) (ids []*string) {
	for i := range patches {
		ids = append(ids, &patches[i].ID, patches[i].ParentID)
	}
	return ids
}

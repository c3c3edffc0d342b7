package record

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// productSet gathers a file's products, and the other names that they go by.
type productSet struct {
	byID     map[string]*Product
	products []*Product
	aliases  []*Product
}

// add takes in a row's patch. A product's later rows add categories, and override the rest.
func (s *productSet) add(place Place, p catalog.Patch) *Product {
	known := s.byID[p.ID]
	if known == nil {
		if s.byID == nil {
			s.byID = map[string]*Product{}
		}
		known = &Product{Patch: p, Place: place}
		s.byID[p.ID], s.products = known, append(s.products, known)
		return known
	}
	was := known.Patch
	known.Patch = catalog.Patch{
		ID: p.ID, Imported: true, Paths: addPaths(was.Paths, p.Paths), Tags: cmp.Or(p.Tags, was.Tags), ReleasedAt: cmp.Or(p.ReleasedAt, was.ReleasedAt),
		Name: cmp.Or(p.Name, was.Name), Brand: cmp.Or(p.Brand, was.Brand), Price: cmp.Or(p.Price, was.Price),
		URL: cmp.Or(p.URL, was.URL), ImageURL: cmp.Or(p.ImageURL, was.ImageURL), ParentID: cmp.Or(p.ParentID, was.ParentID),
		Available: cmp.Or(p.Available, was.Available), Hidden: cmp.Or(p.Hidden, was.Hidden),
		RegularPrice: cmp.Or(p.RegularPrice, was.RegularPrice), MaxPrice: cmp.Or(p.MaxPrice, was.MaxPrice), ThumbnailURL: cmp.Or(p.ThumbnailURL, was.ThumbnailURL),
	}
	return known
}

// alias makes id count for a product, as another name of it. It passes over what no order line could have as its ID.
func (s *productSet) alias(place Place, id, name, parent string) {
	// An order line with no SKU has its name read as an ID.
	id, _ = value.ParseID(id)
	id, idErr := field.ID("id", id)
	name, _ = field.Name("name", name)
	if idErr == nil {
		patch := catalog.Patch{ID: id, Name: unlessEmpty(name), ParentID: &parent, Alias: true, Imported: true}
		s.aliases = append(s.aliases, &Product{Patch: patch, Place: place})
	}
}

// root returns the product that id counts for.
func (s *productSet) root(id string) string {
	if p := s.byID[id]; p != nil && p.ParentID != nil {
		return *p.ParentID
	}
	return id
}

// finish returns the products, then their aliases. A name that two products go by counts for neither.
func (s *productSet) finish(c *Contents) []*Product {
	owners := map[string]string{}
	var aliases []*Product
	var shared []string
	for _, a := range s.aliases {
		owner, seen := owners[a.ID]
		if s.byID[a.ID] != nil && !seen {
			owner, seen = s.root(a.ID), true
		}
		switch {
		case !seen:
			owners[a.ID], aliases = *a.ParentID, append(aliases, a)
		case owner != *a.ParentID && owner != "":
			owners[a.ID], shared = "", append(shared, a.ID)
		}
	}
	if len(shared) > 0 {
		c.Notice(0, fmt.Sprintf("%d SKUs or titles, such as %.60q, are also another product's SKU, title or ID, and are not linked", len(shared), shared[0]))
	}
	return append(s.products, slices.DeleteFunc(aliases, func(a *Product) bool { return owners[a.ID] == "" })...)
}

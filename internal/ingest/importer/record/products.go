package record

import (
	"cmp"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/identity"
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

// claim returns that of the product which an ID counts for.
func (s *productSet) claim(id string, basis identity.Basis) identity.Claim[string] {
	root := s.root(id)
	product := s.byID[root]
	return identity.Claim[string]{Product: root, Basis: basis, Live: product == nil || !isTrue(product.Hidden)}
}

// finish returns the products, then the aliases that count for one of them.
func (s *productSet) finish(c *Contents) []*Product {
	claims := map[string][]identity.Claim[string]{}
	for _, a := range s.aliases {
		if s.byID[a.ID] != nil && claims[a.ID] == nil {
			claims[a.ID] = append(claims[a.ID], s.claim(a.ID, identity.Own))
		}
		claims[a.ID] = append(claims[a.ID], s.claim(*a.ParentID, identity.Listed))
	}
	owners := make(map[string]string, len(claims))
	for id, rivals := range claims {
		owners[id], _ = identity.Owner(rivals...)
	}
	c.Disputed = map[string]bool{}
	products := s.products
	linked := map[string]bool{}
	var example string
	for _, a := range s.aliases {
		switch owner, isOwnID := owners[a.ID], s.byID[a.ID] != nil; {
		case owner == "" || isOwnID && owner != *a.ParentID:
			c.Disputed[a.ID] = true
			example = cmp.Or(example, a.ID)
		case owner == *a.ParentID && !isOwnID && !linked[a.ID]:
			linked[a.ID] = true
			products = append(products, a)
		}
	}
	if example != "" {
		c.Notice(0, fmt.Sprintf("%d SKUs or titles, such as %.60q, are also another product's SKU, title or ID, and are not linked", len(c.Disputed), example))
	}
	return products
}

package record

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfrank/shelfrank/internal/catalog"
	"github.com/shelfrank/shelfrank/internal/field"
	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// plainCatalog reads one product from each row.
type plainCatalog struct{}

func (plainCatalog) read(r *row) {
	p := r.patch(r.product())
	p.Price, p.Available = r.price(r.index(column.Price)), r.available()
	if parent := r.id(column.Parent); parent != "" && parent != "0" && parent != p.ID {
		p.ParentID = &parent
	}
	if r.err == nil {
		r.sheet.file.products.add(r.place(), p)
	}
}

func (plainCatalog) finish() error { return nil }

// patch reads what every kind of catalog says alike. A blank cell changes nothing.
func (r *row) patch(id string) catalog.Patch {
	r.checkCurrency(r.cell(r.index(column.Currency)))
	said := r.mention(id)
	p := catalog.Patch{
		ID: id, Imported: true, Name: unlessEmpty(said.Name), Brand: unlessEmpty(said.Brand),
		URL: unlessEmpty(cmp.Or(r.link(column.URL), said.URL)), ImageURL: unlessEmpty(r.link(column.Image)),
	}
	if said.Categories != nil {
		p.Categories = &said.Categories
	}
	if visible := r.flag(r.index(column.Visible), visibility); visible != nil {
		p.Hidden = new(!*visible)
	}
	if hidden := r.flag(r.index(column.Hidden), nil); hidden != nil {
		p.Hidden = new(*hidden || isTrue(p.Hidden))
	}
	return p
}

func unlessEmpty[T comparable](v T) *T {
	if v == *new(T) {
		return nil
	}
	return &v
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

func (r *row) price(index int) *int64 {
	if r.cell(index) == "" {
		return nil
	}
	price := r.money(index, 1)
	if price < 0 {
		r.fail(index, "is a negative price")
	}
	return &price
}

// available reads a stock level, or a word for it.
func (r *row) available() *bool {
	index := r.index(column.Stock)
	n, err := value.ParseNumber(r.cell(index))
	if err != nil {
		return r.flag(index, availability)
	}
	// The sign is the same under either decimal mark.
	return new(n.Values[value.Point].Digits > 0 || n.Values[value.Comma].Digits > 0)
}

type answer string

var (
	visibility = vocabulary(map[answer]string{
		"yes": `visible shown show public published publish active enabled live online catalog search catalogsearch 노출 진열 진열함 전시중 판매중 품절`,
		"no": `hidden hide invisible notvisible notvisibleindividually private unpublished unlisted inactive disabled offline draft pending archived
			discontinued deleted trash -1 숨김 미노출 진열안함 전시중지 판매중지`,
	})
	availability = vocabulary(map[answer]string{
		"yes": `instock available lowstock limited limitedavailability backorder onbackorder preorder unlimited 있음 재고있음 판매중`,
		"no":  `outofstock soldout unavailable notavailable discontinued 없음 재고없음 품절`,
	})
)

// flag reads a yes or a no, or one of the words that stand for them. It is nil for a blank cell.
func (r *row) flag(index int, words map[string]answer) *bool {
	cell := r.cell(index)
	if cell == "" {
		return nil
	}
	if yes, ok := value.ParseFlag(cell); ok {
		return &yes
	}
	said, ok := words[keyword(cell)]
	if !ok {
		r.fail(index, "is not a known way to say yes or no")
	}
	return new(said == "yes")
}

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
	if was.Categories != nil && p.Categories != nil {
		for _, label := range *p.Categories {
			*was.Categories = addLabel(*was.Categories, label)
		}
	}
	known.Patch = catalog.Patch{
		ID: p.ID, Imported: true, Categories: cmp.Or(was.Categories, p.Categories),
		Name: cmp.Or(p.Name, was.Name), Brand: cmp.Or(p.Brand, was.Brand), Price: cmp.Or(p.Price, was.Price),
		URL: cmp.Or(p.URL, was.URL), ImageURL: cmp.Or(p.ImageURL, was.ImageURL), ParentID: cmp.Or(p.ParentID, was.ParentID),
		Available: cmp.Or(p.Available, was.Available), Hidden: cmp.Or(p.Hidden, was.Hidden),
	}
	return known
}

// alias makes id count for a product, as a variant of it. It passes over what no order line could have as its ID.
func (s *productSet) alias(place Place, id, name, parent string) {
	id, idErr := field.ID("id", norm.NFC.String(id))
	name, _ = field.Name("name", name)
	if idErr == nil {
		patch := catalog.Patch{ID: id, Name: unlessEmpty(name), ParentID: &parent, Imported: true}
		s.aliases = append(s.aliases, &Product{Patch: patch, Place: place, Alias: true})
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

// lowest keeps the lower of two prices, either of which may be nil.
func lowest(a, b *int64) *int64 {
	if a == nil || b != nil && *b < *a {
		return b
	}
	return a
}

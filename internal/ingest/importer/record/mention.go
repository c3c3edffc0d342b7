package record

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// mention reads what a row says of its product. Every row is checked alike, so that a row is bad
// or good wherever it stands.
func (r *row) mention(id string) Mention {
	return Mention{ID: id, Name: r.text(column.Name), Brand: r.brand(), Categories: r.categories(), URL: r.templateLink(id)}
}

const maxOtherNames = 4

// remember keeps the first that a file says of each thing about a product. Lines with no positive
// amount do not name it, since their descriptions are often notes such as "damaged".
func (f *File) remember(said Mention, names bool, orderLines int) {
	m := f.mentions[said.ID]
	if m == nil {
		// Clones let go of the rest of the row.
		m = &Mention{ID: strings.Clone(said.ID), URL: said.URL}
		f.mentions[m.ID], f.Mentions = m, append(f.Mentions, m)
		f.held += mentionBytes + len(m.ID) + len(m.URL)
	}
	m.OrderLines += orderLines
	if m.Name == "" && names {
		m.Name = strings.Clone(said.Name)
		f.held += len(m.Name)
	}
	if names && said.Name != m.Name && said.Name != "" && len(m.OtherNames) < maxOtherNames && !slices.Contains(m.OtherNames, said.Name) {
		m.OtherNames = append(m.OtherNames, strings.Clone(said.Name))
		f.held += cellBytes + len(said.Name)
	}
	if m.Brand.ID == "" && said.Brand.ID != "" {
		m.Brand = catalog.Label{ID: strings.Clone(said.Brand.ID), Name: strings.Clone(said.Brand.Name)}
		f.held += len(m.Brand.ID) + len(m.Brand.Name)
	}
	if m.Categories == nil {
		m.Categories = clonePaths(said.Categories)
		f.held += pathBytes(m.Categories)
	}
}

// brand is known by its name, unless its ID has a column.
func (r *row) brand() catalog.Label {
	name := r.text(column.Brand)
	if id := r.id(column.BrandID); id != "" {
		return catalog.Label{ID: id, Name: name}
	}
	if r.sheet.layout.Profile.BrandPaths {
		// A product has one brand here: the last level of the first path.
		path, _, _ := strings.Cut(strings.ReplaceAll(name, `\,`, "\x00"), ",")
		name = unescape(strings.ReplaceAll(path[strings.LastIndex(path, ">")+1:], "\x00", ","))
		return catalog.Label{ID: r.limited(r.index(column.Brand), norm.NFC.String(value.Trim(name)), field.MaxID)}
	}
	return catalog.Label{ID: r.id(column.Brand)}
}

var entity = regexp.MustCompile(`&#?\w+;`)

// unescape undoes the escaping in which WordPress keeps names, whose semicolons would split a list.
func unescape(s string) string { return entity.ReplaceAllStringFunc(s, html.UnescapeString) }

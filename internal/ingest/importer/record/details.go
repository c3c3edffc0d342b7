package record

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// readDetails reads what a catalog's row says of its product, but for its prices. A blank cell changes nothing.
func (r *row) readDetails(p *catalog.Patch, visibility map[string]answer) {
	r.checkCurrency(r.cell(r.index(column.Currency)))
	said := r.mention(p.ID)
	p.Name, p.Brand = unlessEmpty(said.Name), unlessEmpty(said.Brand)
	p.URL = unlessEmpty(cmp.Or(r.link(column.URL), said.URL))
	r.readPictures(p)
	p.Paths = withLink(said.Categories, r.link(column.CategoryURL))
	p.Tags = r.tags()
	p.ReleasedAt = r.optionalTime(column.Released)
	// Any one of the columns can hide the product.
	for _, role := range [...]column.Role{column.Visible, column.Listed} {
		if visible := r.flag(role, visibility); visible != nil {
			p.Hidden = new(!*visible || isTrue(p.Hidden))
		}
	}
	if hidden := r.flag(column.Hidden, nil); hidden != nil {
		p.Hidden = new(*hidden || isTrue(p.Hidden))
	}
	p.Available = r.available()
	if parent := r.id(column.Parent); parent != "" && parent != "0" && parent != p.ID {
		p.ParentID = &parent
	}
}

// readPictures takes the thumbnail for the picture too, in a file that has no other.
func (r *row) readPictures(p *catalog.Patch) {
	picture := r.link(column.Image)
	thumbnail := r.link(column.Thumbnail)
	if !r.sheet.layout.Has(column.Image) {
		picture = thumbnail
	}
	p.ImageURL = unlessEmpty(picture)
	p.ThumbnailURL = unlessEmpty(cmp.Or(thumbnail, value.ShopifyThumbnail(picture)))
}

// withLink gives a link to the last level of the first path: to Hoodies, of "Clothing > Hoodies | Sale".
func withLink(paths []catalog.Path, link string) []catalog.Path {
	if link == "" || len(paths) == 0 {
		return paths
	}
	first := slices.Clone(paths[0])
	first[len(first)-1].URL = link
	return append([]catalog.Path{first}, paths[1:]...)
}

// optionalTime returns nil for a blank cell, and for the zeros that databases write in place of no time.
func (r *row) optionalTime(role column.Role) *time.Time {
	text := r.timeText(role)
	if text == "" || strings.HasPrefix(text, "0000-00-00") {
		return nil
	}
	return new(r.instant(role, text))
}

func unlessEmpty[T comparable](v T) *T {
	if v == *new(T) {
		return nil
	}
	return &v
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

// available reads a stock level, or a word for it.
func (r *row) available() *bool {
	n, err := value.ParseNumber(r.cell(r.index(column.Stock)))
	if err != nil {
		return r.flag(column.Stock, availability)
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
func (r *row) flag(role column.Role, words map[string]answer) *bool {
	cell := r.cell(r.index(role))
	if cell == "" {
		return nil
	}
	if yes, ok := value.ParseFlag(keyword(cell)); ok {
		return &yes
	}
	said, ok := words[keyword(cell)]
	if !ok {
		r.fail(r.index(role), "is not a known way to say yes or no", leaveOut(role)...)
	}
	return new(said == "yes")
}

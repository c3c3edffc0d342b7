package record

import (
	"cmp"

	"github.com/shelfrank/shelfrank/internal/catalog"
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
		r.fail(index, "is not a known way to say yes or no"+r.leaveOut(index))
	}
	return new(said == "yes")
}

package source

import (
	"context"
	"maps"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// The kinds of label. A source stores all the LabelIDs of a kind in one record, with the number 0, where catalog.Resolve
// finds them.
const (
	CategoryKind = Kind(catalog.CategoryLabel)
	BrandKind    = Kind(catalog.BrandLabel)
)

// LabelIDs has the catalog's ID of each category, or of each brand, by the platform's number for it. An ID is chosen
// once, so shelves and boosts that name it outlast a new name or parent.
type LabelIDs map[int64]string

// LabelIDs returns the catalog IDs that have been chosen so far for the platform's categories, or for its brands.
func (t *Turn) LabelIDs(ctx context.Context, kind Kind) (LabelIDs, error) {
	notes, err := Notes[LabelIDs](ctx, t, kind, []int64{0})
	ids := LabelIDs{}
	maps.Copy(ids, notes[0])
	return ids, err
}

// KeepLabelIDs replaces the stored catalog IDs of the platform's categories, or of its brands.
func (t *Turn) KeepLabelIDs(ctx context.Context, kind Kind, ids LabelIDs) error {
	return t.hold(ctx, func(tx postgres.Tx) error { return t.writeRecords(ctx, tx, kind, []record{{notes: ids}}) })
}

// Choose gives a category or brand the first of the wanted IDs that is free. If none is, it appends the number to the
// last, as in "Acme (31)". An ID is free again once the platform no longer has its holder, so a brand that is deleted
// and created again gets "Acme" back.
func (ids LabelIDs) Choose(number int64, exists func(number int64) bool, wanted ...string) {
	take := func(id string) bool {
		for holder, held := range ids {
			if held != id {
				continue
			}
			if exists(holder) {
				return false
			}
			delete(ids, holder)
		}
		ids[number] = id
		return true
	}
	for _, id := range wanted {
		if take(id) {
			return
		}
	}
	for n := number; ; n++ {
		suffix := " (" + strconv.FormatInt(n, 10) + ")"
		if take(Clipped(wanted[len(wanted)-1], field.MaxID-len(suffix)) + suffix) {
			return
		}
	}
}

package bulk

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// state is a product's details. It is stored as JSON, so its keys never change.
type state struct {
	Name        string   `json:"name"`
	NameSource  string   `json:"nameSource"`
	BrandID     string   `json:"brandId,omitempty"`
	CategoryIDs []string `json:"categoryIds,omitempty"`
	Price       int64    `json:"price"`
	URL         string   `json:"url,omitempty"`
	ImageURL    string   `json:"imageUrl,omitempty"`
	Available   bool     `json:"available"`
	Hidden      bool     `json:"hidden,omitempty"`
	ParentID    string   `json:"parentId,omitempty"`
	Alias       bool     `json:"alias,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	// These two prices are 0 for none.
	RegularPrice int64  `json:"regularPrice,omitempty"`
	MaxPrice     int64  `json:"maxPrice,omitempty"`
	ThumbnailURL string `json:"thumbnailUrl,omitempty"`
	// ReleasedAt is in UTC, so that == compares it.
	ReleasedAt time.Time `json:"releasedAt,omitzero"`
}

// states returns each product's details. One that does not exist has those it would be created with.
func states(ctx context.Context, tx postgres.Tx, ids []string) (map[string]state, error) {
	rows, err := tx.ProductsForEdit(ctx, ids)
	if err != nil {
		return nil, err
	}
	found := make(map[string]state, len(ids))
	for _, id := range ids {
		found[id] = state{Name: id, NameSource: catalog.NamedByID, Price: catalog.NoPrice, Available: true}
	}
	for _, row := range rows {
		s := state{
			Name: row.Name, NameSource: row.NameSource, BrandID: orZero(row.BrandID), Price: catalog.NoPrice,
			URL: orZero(row.URL), ImageURL: orZero(row.ImageURL), Available: row.Available, Hidden: row.Hidden, ParentID: row.ParentID,
			RegularPrice: orZero(row.RegularPrice), MaxPrice: orZero(row.MaxPrice), ThumbnailURL: orZero(row.ThumbnailURL),
			Alias: orZero(row.Alias), ReleasedAt: orZero(row.ReleasedAt).UTC(),
		}
		if row.Price != nil {
			s.Price = *row.Price
		}
		if len(row.CategoryIds) > 0 {
			s.CategoryIDs = row.CategoryIds
		}
		if len(row.Tags) > 0 {
			s.Tags = row.Tags
		}
		found[row.ID] = s
	}
	return found, nil
}

func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

// errUnchanged tells track that it need not look for changes.
var errUnchanged = errors.New("nothing to change")

// track runs a change to some products under the catalog's lock, and keeps what it did to each,
// for Undo. It returns how many it changed.
func track(ctx context.Context, tx postgres.Tx, importID int64, filled bool, ids []string, change func(before map[string]state) error) (int, error) {
	if _, err := tx.CatalogLock(ctx); err != nil {
		return 0, err
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	before, err := states(ctx, tx, ids)
	if err != nil {
		return 0, err
	}
	if err := change(before); errors.Is(err, errUnchanged) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	after, err := states(ctx, tx, ids)
	if err != nil {
		return 0, err
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return reflect.DeepEqual(before[id], after[id]) })
	return len(ids), recordChanges(ctx, tx, importID, filled, ids, before, after)
}

func recordChanges(ctx context.Context, tx postgres.Tx, importID int64, filled bool, ids []string, before, after map[string]state) error {
	p := dbgen.ImportProductsRecordParams{ImportID: importID, Filled: filled, ProductIds: ids}
	for _, id := range ids {
		was, wasErr := json.Marshal(before[id])
		is, isErr := json.Marshal(after[id])
		if err := errors.Join(wasErr, isErr); err != nil {
			return err
		}
		p.Before, p.After = append(p.Before, was), append(p.After, is)
	}
	return tx.ImportProductsRecord(ctx, p)
}

type naming struct{ id, name, source string }

// setNames sets names with their source, which a patch cannot: its names are always the catalog's.
func setNames(ctx context.Context, tx postgres.Tx, names []naming) error {
	if len(names) == 0 {
		return nil
	}
	ids := make([]string, len(names))
	for i, n := range names {
		ids[i] = n.id
	}
	keys, err := catalog.Keys(ctx, tx, ids)
	if err != nil {
		return err
	}
	var p dbgen.ImportProductsNameParams
	for _, n := range names {
		p.Keys, p.Ids = append(p.Keys, keys[n.id]), append(p.Ids, n.id)
		p.Names, p.Sources = append(p.Names, n.name), append(p.Sources, n.source)
	}
	next, err := tx.CatalogLock(ctx)
	if err != nil {
		return err
	}
	if err := tx.ImportProductsName(ctx, p); err != nil {
		return err
	}
	return tx.CatalogAdvance(ctx, next, 1)
}

package source

import (
	"context"
	"slices"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/identity"
)

// Product is one of a platform's products, translated.
type Product struct {
	Number int64
	// Patch has no ID if the product is deleted, or if the platform has not described it yet and only Notes are to be
	// stored.
	catalog.Patch
	// Gone is set if it is trashed or deleted. It is then hidden, and its aliases are free for another product.
	Gone bool
	// Variants are its sizes, colours and the like, as opposed to aliases. PutProducts sets their ParentID.
	Variants []catalog.Patch
	// These are the other IDs, such as SKUs and titles, by which order lines may name the product. Aliases pass to
	// another product once that has them. KeptAliases stay with this one for good. SoldAliases were seen only on order
	// lines, and are linked only if no product has them.
	Aliases, KeptAliases, SoldAliases []Alias
	// MayBeRenamed is set if a file may have brought the product under an ID that it no longer has.
	MayBeRenamed bool
	// NeverLive is set if every version of it that was seen is a draft or archived.
	NeverLive bool
	// SpareURL becomes the product's link only if the catalog has none, so it does not replace one from an imported
	// file.
	SpareURL string
	// Problem, if set, is why it could not be translated. It then has no ID.
	Problem string
	// Notes is the connector's own, and is kept as JSON.
	Notes any
}

// Alias is a SKU or a title, and the name of what it stands for.
type Alias struct{ ID, Name string }

// PutProducts stores different products, and sets aside those that the catalog refuses.
func (t *Turn) PutProducts(ctx context.Context, products []*Product) error {
	if len(products) == 0 {
		return nil
	}
	return t.hold(ctx, func(tx postgres.Tx) error {
		names, err := readNames(ctx, tx, t.Platform, products)
		if err != nil {
			return err
		}
		// Every product takes its own IDs first, so that none of them becomes another's alias.
		for _, p := range products {
			names.claim(p)
		}
		var records []record
		var tried []int64
		var refused []Aside
		for _, p := range products {
			if p.Problem != "" {
				refused = append(refused, Aside{Number: p.Number, Name: strconv.FormatInt(p.Number, 10), Reason: p.Problem})
			}
			if err := names.link(ctx, tx, p); err != nil {
				return err
			}
			records = append(records, record{number: p.Number, live: !p.Gone && p.ID != "", notes: p.Notes})
			tried = append(tried, p.Number)
		}
		if err := names.linkEarlierLines(ctx, tx); err != nil {
			return err
		}
		faults, err := catalog.Upsert(ctx, tx, names.patches)
		if err != nil {
			return err
		}
		for _, f := range faults {
			// A refused alias has no owner, and makes no dead letter.
			if p := names.owners[*f.Index]; p != nil && !slices.ContainsFunc(refused, func(a Aside) bool { return a.Number == p.Number }) {
				refused = append(refused, Aside{Number: p.Number, Name: p.ID, Reason: f.Message})
			}
		}
		if err := names.store(ctx, tx); err != nil {
			return err
		}
		if err := t.writeRecords(ctx, tx, ProductKind, records); err != nil {
			return err
		}
		return t.settle(ctx, tx, ProductKind, tried, refused)
	})
}

// Mention applies what order lines say of products, to those that the catalog lacks. So a product has its
// name even if the platform never describes it. An ID that bears a known
// title counts for that title's product.
func (t *Turn) Mention(ctx context.Context, patches []catalog.Patch) error {
	ids := make([]string, len(patches))
	for i, p := range patches {
		ids[i] = p.ID
	}
	rows, err := t.service.DB.Shop(t.Shop.ID).ProductKeys(ctx, ids)
	known := make(map[string]bool, len(rows))
	for _, row := range rows {
		known[row.ID] = true
	}
	patches = slices.DeleteFunc(patches, func(p catalog.Patch) bool { return known[p.ID] })
	if err != nil || len(patches) == 0 {
		return err
	}
	return t.hold(ctx, func(tx postgres.Tx) error {
		var lineNames []string
		for _, p := range patches {
			lineNames = append(lineNames, *p.Name)
		}
		titled, err := catalog.ReadTitles(ctx, tx.Queries, lineNames)
		if err != nil {
			return err
		}
		for i, p := range patches {
			if owner, decided := identity.Owner(titled.Claims(*p.Name)...); decided {
				patches[i] = catalog.LinkByTitle(p.ID, *p.Name, owner)
			}
		}
		_, err = catalog.Upsert(ctx, tx, patches)
		return err
	})
}

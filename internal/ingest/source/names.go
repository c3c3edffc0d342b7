package source

import (
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// The roles in which a platform's product can hold a catalog ID: as its own ID, a variant's, or an alias such as a SKU.
const (
	asProduct = "product"
	asVariant = "variant"
	asAlias   = "alias"
)

type holder struct {
	platform Platform
	number   int64
	role     string
}

// names works out which of a platform's products each catalog ID counts for, and collects the catalog patches that make
// it so. If a mug's SKU changes from A to B, A stays linked to the mug with its sales until another product takes A. No
// other product can take an ID that is among the mug's KeptAliases.
type names struct {
	platform Platform
	// was and is say who holds each ID, before the batch and after it. held lists what each number held before.
	was, is map[string]holder
	held    map[int64][]string
	// stored has those of the IDs that the catalog has.
	stored map[string]dbgen.ProductsForEditRow
	// linked has the IDs that the batch has made aliases so far.
	linked map[string]bool

	patches []catalog.Patch
	// owners[i] is the product that becomes a dead letter if the catalog refuses patches[i]. It is nil for an alias.
	owners []*Product
}

func readNames(ctx context.Context, tx postgres.Tx, platform Platform, products []*Product) (*names, error) {
	n := &names{
		platform: platform, was: map[string]holder{}, held: map[int64][]string{},
		stored: map[string]dbgen.ProductsForEditRow{}, linked: map[string]bool{},
	}
	p := dbgen.SourceNamesReadParams{Platform: string(platform)}
	unusable := func(a Alias) bool { id, err := field.ID("id", a.ID); return err != nil || id != a.ID }
	for _, product := range products {
		for _, list := range []*[]Alias{&product.Aliases, &product.KeptAliases, &product.SoldAliases} {
			*list = slices.DeleteFunc(*list, unusable)
		}
		p.Numbers = append(p.Numbers, product.Number)
		p.ProductIds = append(p.ProductIds, product.ID)
		for _, a := range slices.Concat(product.Aliases, product.KeptAliases, product.SoldAliases) {
			p.ProductIds = append(p.ProductIds, a.ID)
		}
	}
	rows, err := tx.ProductsForEdit(ctx, p.ProductIds)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		n.stored[row.ID] = row
		p.ProductIds = append(p.ProductIds, row.ParentID)
	}
	holders, err := tx.SourceNamesRead(ctx, p)
	for _, h := range holders {
		n.was[h.ProductID] = (holder{Platform(h.Platform), h.Number, h.Role})
		if Platform(h.Platform) == platform {
			n.held[h.Number] = append(n.held[h.Number], h.ProductID)
		}
	}
	n.is = maps.Clone(n.was)
	return n, err
}

func (n *names) patch(owner *Product, p catalog.Patch) {
	p.Imported = true
	n.patches = append(n.patches, p)
	n.owners = append(n.owners, owner)
}

// claim gives a product its own ID and those of its variants, whoever had them, and frees its aliases.
func (n *names) claim(p *Product) {
	if p.ID == "" && !p.Gone {
		return
	}
	for _, id := range n.held[p.Number] {
		if n.is[id] == (holder{n.platform, p.Number, asAlias}) {
			delete(n.is, id)
		}
	}
	// The ID of a product that is gone may have passed to another platform's.
	if h := n.is[p.ID]; p.Gone && h.role == asProduct && h.platform != n.platform {
		p.ID = ""
	}
	if p.ID == "" {
		return
	}
	own := p.Patch
	own.ParentID = new("")
	if p.Gone {
		own.Hidden = new(true)
	}
	if p.SpareURL != "" && n.stored[p.ID].URL == nil {
		own.URL = &p.SpareURL
	}
	n.patch(p, own)
	if _, err := field.ID("id", p.ID); err != nil {
		return
	}
	n.is[p.ID] = holder{n.platform, p.Number, asProduct}
	for _, v := range p.Variants {
		v.ParentID = &p.ID
		n.is[v.ID] = holder{n.platform, p.Number, asVariant}
		n.patch(p, v)
	}
}

// link makes aliases of a product's former ID and its SKUs and titles. For a deleted product whose ID is not given, it
// hides the ID that the product last had.
func (n *names) link(ctx context.Context, tx postgres.Tx, p *Product) error {
	former := n.formerID(p)
	switch {
	case p.ID == "":
		if p.Gone && former != "" && !n.isOthers(former, p) {
			n.patch(p, catalog.Patch{ID: former, Hidden: new(true)})
		}
	case n.is[p.ID] != (holder{n.platform, p.Number, asProduct}):
		return nil
	case former != "":
		if err := n.merge(ctx, tx, former, p); err != nil {
			return err
		}
	}
	for _, a := range p.Aliases {
		// The alias is linked if it has no parent, or if its parent is one of the platform's products. If an imported
		// file linked it to a product that the platform has not sent, it stays with that product.
		_, taken := n.is[a.ID]
		if parent := n.stored[a.ID].ParentID; p.ID != "" && !p.Gone && !taken && (parent == "" || parent == p.ID || n.was[parent].role == asProduct) {
			n.is[a.ID] = holder{n.platform, p.Number, asAlias}
			n.alias(a, p)
		}
	}
	if p.ID == "" {
		return nil
	}
	for _, a := range p.KeptAliases {
		n.keep(a, p, former)
	}
	for _, a := range p.SoldAliases {
		if _, taken := n.is[a.ID]; !taken && n.stored[a.ID].ParentID == "" && n.stored[a.ID].Variants == 0 {
			n.alias(a, p)
		}
	}
	return nil
}

// keep links one of a product's KeptAliases to it, unless the ID belongs to another product.
func (n *names) keep(a Alias, p *Product, former string) {
	if n.isOthers(a.ID, p) || n.is[a.ID].role == asProduct {
		return
	}
	if !n.mayTake(a.ID, p, former) {
		delete(n.is, a.ID)
		return
	}
	n.is[a.ID] = holder{n.platform, p.Number, asAlias}
	n.alias(a, p)
}

// mayTake reports whether an ID, with its past sales, may become an alias of p. It may not if the catalog has it under
// another product, or as a product with variants, unless that product is p under a former ID.
func (n *names) mayTake(id string, p *Product, former string) bool {
	listed := n.stored[id].ParentID
	if n.stored[id].Variants > 0 {
		listed = id
	}
	for _, h := range []holder{n.was[listed], n.is[listed]} {
		if h.role == asProduct {
			// A file may have linked the alias to a handle that p had then, and that another product has now.
			return h == holder{n.platform, p.Number, asProduct} || p.MayBeRenamed
		}
	}
	return listed == "" || listed == former
}

// isOthers reports whether another product holds the ID, or did before the batch.
func (n *names) isOthers(id string, p *Product) bool {
	other := func(h holder) bool { return h.role != "" && h != holder{n.platform, p.Number, h.role} }
	return other(n.was[id]) || other(n.is[id])
}

func (n *names) alias(a Alias, p *Product) {
	patch := catalog.Patch{ID: a.ID, ParentID: &p.ID, Alias: true}
	if name, err := field.Name("name", a.Name); err == nil {
		patch.Name = &name
	}
	n.linked[a.ID] = true
	n.patch(nil, patch)
}

// formerID returns the ID that the catalog had for the product before it was renamed, as when a Shopify handle changes
// from "mug" to "big-mug". It returns "" if there is none.
func (n *names) formerID(p *Product) (former string) {
	for _, id := range n.held[p.Number] {
		if id != p.ID && n.was[id].role == asProduct {
			return id
		}
	}
	if _, exists := n.stored[p.ID]; exists || !p.MayBeRenamed {
		return ""
	}
	// An imported file may have created the product under an older ID. That is taken to be so if all of p's linked
	// aliases have the same parent, and no other product of a platform holds that parent.
	for _, a := range slices.Concat(p.KeptAliases, p.SoldAliases) {
		if parent := n.stored[a.ID].ParentID; parent != "" && !n.isOthers(a.ID, p) {
			if n.isOthers(parent, p) || former != "" && former != parent {
				return ""
			}
			former = parent
		}
	}
	return former
}

// merge moves the variants and aliases of a product's former ID to the product. The former ID becomes an alias too,
// unless another product has taken it.
func (n *names) merge(ctx context.Context, tx postgres.Tx, former string, p *Product) error {
	variants, err := tx.ProductVariants(ctx, former)
	if err != nil {
		return err
	}
	rows, err := tx.ProductsForEdit(ctx, []string{former})
	if err != nil {
		return err
	}
	if !n.isOthers(former, p) {
		delete(n.is, former)
	}
	for _, id := range append(variants, former) {
		if n.is[id].role != asProduct && !n.linked[id] {
			n.alias(Alias{ID: id}, p)
		}
	}
	if len(rows) > 0 && rows[0].HiddenByHand {
		n.patches = append(n.patches, catalog.Patch{ID: p.ID, Hidden: new(true)})
		n.owners = append(n.owners, p)
	}
	return nil
}

func (n *names) store(ctx context.Context, tx postgres.Tx) error {
	var freed []string
	for id := range n.was {
		if _, kept := n.is[id]; !kept {
			freed = append(freed, id)
		}
	}
	p := dbgen.SourceNamesWriteParams{Platform: string(n.platform)}
	for id, h := range n.is {
		if n.was[id] != h {
			p.ProductIds = append(p.ProductIds, id)
			p.Numbers = append(p.Numbers, h.number)
			p.Roles = append(p.Roles, h.role)
		}
	}
	if err := tx.SourceNamesDelete(ctx, freed); err != nil {
		return err
	}
	return tx.SourceNamesWrite(ctx, p)
}

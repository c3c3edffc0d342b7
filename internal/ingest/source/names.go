package source

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/identity"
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
	// stored has those of the IDs that the catalog has, and their parents. A link by title is left out, as any claim beats it.
	stored map[string]dbgen.ProductsForEditRow
	// live says which of the batch's products are.
	live map[claimant]bool
	// linked has the IDs that the batch has made aliases so far.
	linked map[string]bool

	patches []catalog.Patch
	// owners[i] is the product that becomes a dead letter if the catalog refuses patches[i]. It is nil for an alias.
	owners []*Product
}

func readNames(ctx context.Context, tx postgres.Tx, platform Platform, products []*Product) (*names, error) {
	n := &names{
		platform: platform, was: map[string]holder{}, held: map[int64][]string{},
		stored: map[string]dbgen.ProductsForEditRow{}, linked: map[string]bool{}, live: map[claimant]bool{},
	}
	p := dbgen.SourceNamesReadParams{Platform: string(platform)}
	unusable := func(a Alias) bool { id, err := field.ID("id", a.ID); return err != nil || id != a.ID }
	for _, product := range products {
		for _, list := range []*[]Alias{&product.Aliases, &product.KeptAliases, &product.SoldAliases} {
			*list = slices.DeleteFunc(*list, unusable)
		}
		n.live[claimant{platform: platform, number: product.Number}] = product.isLive()
		p.Numbers = append(p.Numbers, product.Number)
		p.ProductIds = append(p.ProductIds, product.ID)
		for _, a := range slices.Concat(product.Aliases, product.KeptAliases, product.SoldAliases) {
			p.ProductIds = append(p.ProductIds, a.ID)
		}
	}
	parents, err := n.readStored(ctx, tx, p.ProductIds)
	if err != nil {
		return nil, err
	}
	if _, err := n.readStored(ctx, tx, parents); err != nil {
		return nil, err
	}
	p.ProductIds = append(p.ProductIds, parents...)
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

// readStored reads some products, and returns their parents.
func (n *names) readStored(ctx context.Context, tx postgres.Tx, ids []string) (parents []string, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, err := tx.ProductsForEdit(ctx, ids)
	for _, row := range rows {
		if catalog.LinkedByTitle(row) {
			row.ParentID = ""
		}
		n.stored[row.ID] = row
		if row.ParentID != "" {
			parents = append(parents, row.ParentID)
		}
	}
	return parents, err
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
			n.is[former] = holder{n.platform, p.Number, asProduct}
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
		if p.ID != "" && !p.Gone && n.mayPass(a.ID, p) {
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
		_, listing := n.listing(a.ID)
		if n.is[a.ID].role == "" && n.wins(p, identity.Sold, listing) {
			n.alias(a, p)
		}
	}
	return nil
}

// keep links one of a product's KeptAliases to it, unless the ID belongs to another product.
func (n *names) keep(a Alias, p *Product, former string) {
	if n.is[a.ID].role == asProduct || !n.wins(p, identity.Listed, n.othersClaims(a.ID, p)...) {
		return
	}
	if !n.mayTake(a.ID, p, former) {
		delete(n.is, a.ID)
		return
	}
	n.is[a.ID] = holder{n.platform, p.Number, asAlias}
	n.alias(a, p)
}

func (n *names) alias(a Alias, p *Product) {
	patch := catalog.Patch{ID: a.ID, ParentID: &p.ID, Alias: true}
	if row := n.stored[a.ID]; row.NameSource == catalog.NamedByOrder {
		// With a name that is only its lines', the alias would pass for one that is linked by title.
		a.Name = cmp.Or(a.Name, row.Name)
	}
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
			// A draft that shares a SKU with a live product of another name is a copy of it.
			isCopy := p.NeverLive && n.isShown(parent) && (p.Name == nil || *p.Name != n.stored[parent].Name)
			if isCopy || n.isOthers(parent, p) || former != "" && former != parent {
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

// linkEarlierLines links the IDs that only imported order lines have, by the titles that are new in this batch.
func (n *names) linkEarlierLines(ctx context.Context, tx postgres.Tx) error {
	fresh := slices.DeleteFunc(slices.Clone(n.patches), func(p catalog.Patch) bool { return p.Alias && n.stored[p.ID].ParentID == *p.ParentID })
	links, err := catalog.LinkEarlierLines(ctx, tx.Queries, fresh, nil)
	for _, link := range links {
		n.patch(nil, link)
	}
	return err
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

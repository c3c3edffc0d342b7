package source

import (
	"slices"

	"github.com/shelfrank/shelfrank/internal/store/identity"
)

// This file says what speaks for each product that has a catalog ID. Package identity decides between them.

// claimant is a store's product, by its platform and number, or else one that only the catalog has, by its ID.
type claimant struct {
	platform Platform
	number   int64
	id       string
}

type claim = identity.Claim[claimant]

func (h holder) claimant() claimant { return claimant{platform: h.platform, number: h.number} }

// claim returns the holder's. Shopify's sales are stored under their SKU or name, so an alias has their history.
func (h holder) claim(live bool) claim {
	if h.role != asAlias {
		return claim{Product: h.claimant(), Basis: identity.Own}
	}
	return claim{Product: h.claimant(), Basis: identity.Listed, HasHistory: h.platform == Shopify, Live: live}
}

// beats reports whether a holder takes an ID from its present one, which may be the same product in another role.
func (h holder) beats(present holder) bool {
	rival := present.claim(true)
	rival.Product = claimant{}
	return identity.Wins(h.claim(true), rival)
}

func (p *Product) isLive() bool { return !p.Gone && (p.Hidden == nil || !*p.Hidden) }

// wins reports whether an ID is to count for p.
func (n *names) wins(p *Product, basis identity.Basis, rivals ...claim) bool {
	return identity.Wins(claim{Product: claimant{platform: n.platform, number: p.Number}, Basis: basis, Live: p.isLive()}, rivals...)
}

// isShown reports whether the catalog has a product as live. Hiding it by hand changes nothing at the store.
func (n *names) isShown(id string) bool {
	return !n.stored[id].Hidden || n.stored[id].HiddenByHand
}

// holding returns the claims of those who hold an ID. A zero holder is nobody.
func (n *names) holding(id string, holders ...holder) (claims []claim) {
	for _, h := range holders {
		live, inBatch := n.live[h.claimant()]
		if !inBatch {
			live = n.isShown(n.stored[id].ParentID)
		}
		if h.role != "" {
			claims = append(claims, h.claim(live))
		}
	}
	return claims
}

// listing returns the claim of the product under which the catalog has an ID, if it has it under one. An ID with
// variants is that product itself.
func (n *names) listing(id string) (listed string, c claim) {
	listed = n.stored[id].ParentID
	c.Basis = identity.Listed
	if n.stored[id].Variants > 0 {
		listed = id
		c.Basis = identity.Own
	}
	if listed == "" {
		return "", claim{}
	}
	c.Product = claimant{id: listed}
	c.Live = n.isShown(listed)
	for _, h := range []holder{n.is[listed], n.was[listed]} {
		if h.role == asProduct {
			c.Product = h.claimant()
		}
	}
	return listed, c
}

// mayPass reports whether one of p's Aliases is to count for it. The catalog's link means nothing if it is to another of
// the platform's products, since that one would hold the alias if it still had it.
func (n *names) mayPass(id string, p *Product) bool {
	if h := n.is[id]; h.role != "" && h.claimant() == (claimant{platform: n.platform, number: p.Number}) {
		return false
	}
	rivals := n.holding(id, n.is[id])
	if listed, c := n.listing(id); listed != p.ID && n.was[listed].role != asProduct {
		rivals = append(rivals, c)
	}
	return n.wins(p, identity.Listed, rivals...)
}

// mayTake reports whether an ID that no other product holds is to count for p, with its past sales.
func (n *names) mayTake(id string, p *Product, former string) bool {
	listed, c := n.listing(id)
	isStores := c.Product.id == ""
	// A file may have linked the alias to a handle that p had then, and that another product has now.
	if isStores && p.MayBeRenamed || !isStores && listed == former {
		return true
	}
	return n.wins(p, identity.Listed, c)
}

// othersClaims returns those of the other products that hold an ID, or did before the batch.
func (n *names) othersClaims(id string, p *Product) []claim {
	own := claimant{platform: n.platform, number: p.Number}
	return slices.DeleteFunc(n.holding(id, n.was[id], n.is[id]), func(c claim) bool { return c.Product == own })
}

func (n *names) isOthers(id string, p *Product) bool { return len(n.othersClaims(id, p)) > 0 }

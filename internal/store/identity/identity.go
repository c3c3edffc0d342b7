// Package identity decides which product an ID means: a SKU, a title, a handle or a number. Files and stores say
// which products claim an ID, and Owner alone weighs the claims. The package is pure.
package identity

import "cmp"

// Basis is why a product claims an ID. A later one is stronger.
type Basis uint8

// The bases.
const (
	// ByTitle is for an ID that no catalog has, whose order lines bear the product's title.
	ByTitle Basis = iota + 1
	// Sold is for an ID under which a store's order line has named the product, or that a store gives to one that was never live.
	Sold
	// Listed is for a SKU or a title that a catalog gives the product.
	Listed
	// Own is for the product's own ID, or that of one of its variants.
	Own
)

// Claim is what speaks for one product. P is whatever tells the caller's products apart.
type Claim[P comparable] struct {
	Product P
	Basis   Basis
	// HasHistory is set if a store has recorded the product's sales under the ID, so that they would move with it.
	HasHistory bool
	// Live is set unless the product is a draft, archived or deleted.
	Live bool
	// Recency puts claims in order of when they were made, where an ID can have only one holder at a time. It is otherwise 0.
	Recency int
}

// Owner returns the product with the strongest claim. The basis decides, then a store's history, then being live, and
// then recency. So a mug's SKU is the mug's though a draft copy has it too, and stays the mug's after a store has
// archived the mug and given the SKU to a teapot.
//
// It reports false if there is no claim, or if the strongest are equal and of different products, as for a SKU of two
// live products. The ID then stays as it is. The order of the claims makes no difference.
func Owner[P comparable](claims ...Claim[P]) (owner P, decided bool) {
	var best Claim[P]
	for _, c := range claims {
		switch order := compare(c, best); {
		case order > 0:
			best = c
			decided = true
		case order == 0 && c.Product != best.Product:
			decided = false
		}
	}
	if !decided {
		return owner, false
	}
	return best.Product, true
}

// Wins reports whether a claim makes its product the owner.
func Wins[P comparable](claim Claim[P], rivals ...Claim[P]) bool {
	owner, decided := Owner(append([]Claim[P]{claim}, rivals...)...)
	return decided && owner == claim.Product
}

func compare[P comparable](a, b Claim[P]) int {
	return cmp.Or(cmp.Compare(a.Basis, b.Basis), compareFlags(a.HasHistory, b.HasHistory), compareFlags(a.Live, b.Live), cmp.Compare(a.Recency, b.Recency))
}

func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

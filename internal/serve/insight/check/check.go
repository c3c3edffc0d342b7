// Package check names what would embarrass a shop's lists, each with its remedy. It changes no ranking.
package check

import (
	"fmt"
	"strconv"
)

// Kind is what a check has found.
type Kind string

// The kinds, in the order in which they are listed.
const (
	NotAProduct   Kind = "NOT_A_PRODUCT"
	BetterFormula Kind = "BETTER_FORMULA"
	OneBuyer      Kind = "ONE_BUYER"
	NoDetails     Kind = "NO_DETAILS"
)

// Check is one finding.
type Check struct {
	// ID is its kind and its subject, so that a dismissal outlasts any change in the figures.
	ID   string
	Kind Kind
	// ProductID is empty for BetterFormula.
	ProductID string
	// Formula is the formula or preset that would remedy it as the default, if one would.
	Formula   *string
	Message   string
	Dismissed bool
}

// about returns a check of a product.
func about(kind Kind, productID, format string, args ...any) Check {
	return Check{ID: string(kind) + ":" + productID, Kind: kind, ProductID: productID, Message: fmt.Sprintf(format, args...)}
}

// titled names a product in a message.
func titled(id, name string) string {
	if name == id {
		return strconv.Quote(id)
	}
	return fmt.Sprintf("%q (%s)", name, id)
}

// Package column finds a sheet's header, the role of each column, and what kind of file it is.
package column

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// Role is what a column means.
type Role uint8

// The roles. Where one name fits two, the earlier takes the column.
const (
	Product Role = iota
	Name
	Type
	Clock
	Zone
	OrderedAt
	Time
	Quantity
	KeptQuantity
	RefundedQuantity
	CancelledQuantity
	Price
	Amount
	Discount
	Currency
	Order
	Member
	Guest
	Event
	Status
	CancelledAt
	Market
	Shelf
	Brand
	BrandID
	Category
	Subcategory
	CategoryID
	Parent
	URL
	Thumbnail
	Image
	Stock
	Visible
	Hidden
	Tags
	Released
	RegularPrice
	MaxPrice
	CategoryURL

	// Roles is the number of roles that a user can give. Only a profile gives those after it.
	Roles
	// Listed is a second column that can hide a product.
	Listed
	// SKU and Alias are other IDs of a product, and Reference is the ID by which its variants name it.
	SKU
	Alias
	Reference
	Option1
	Option2
	Option3
	// A sale has a price, or is a percentage of the usual one, or takes a sum or a percentage off that.
	SalePrice
	SalePriceRate
	SaleCut
	SaleCutRate
	SaleFrom
	SaleUntil
	// OtherTime is not read, but may show the file's date order.
	OtherTime
	// DiscountRate is the percentage that comes off a line's price.
	DiscountRate
	// DiscountTax is the tax that is in a line's discount, and not in its amount.
	DiscountTax
	// Item is a line's own number, and ParentItem that of the line which it is a part of.
	Item
	ParentItem
	// OrderDiscount is all that came off an order, its shipping too. OrderSubtotal is what its lines then came to.
	OrderDiscount
	OrderSubtotal
	OrderShipping
	// Children lists a product's variants, each as "sku=ID".
	Children
	allRoles
)

// String returns the role's name in --column.
func (r Role) String() string { return roles[r].flag }

// Kind is what a sheet's rows are.
type Kind string

// The kinds of file.
const (
	Orders  Kind = "orders"
	Events  Kind = "events"
	Catalog Kind = "catalog"
	// OrderTable has a row for each order and no products. It is read with the orders' lines.
	OrderTable Kind = "orders without their lines"
)

// Overrides holds the columns that the user chose: a name, a position from 1, or "" for none.
type Overrides map[Role]string

// ParseOverrides reads the ROLE=COLUMN arguments of --column.
func ParseOverrides(args []string) (Overrides, error) {
	overrides := Overrides{}
	for _, arg := range args {
		name, target, ok := strings.Cut(arg, "=")
		role, known := parseRole(name)
		if !ok || !known {
			var all []string
			for r := range Roles {
				all = append(all, r.String())
			}
			return nil, fmt.Errorf("--column %q is not ROLE=COLUMN with one of these roles: %s", arg, strings.Join(all, ", "))
		}
		if _, twice := overrides[role]; twice {
			return nil, fmt.Errorf("--column gives the role %s twice", role)
		}
		overrides[role] = value.Trim(target)
	}
	return overrides, nil
}

// parseRole takes a role's own name, or any usual name of its column, such as "date" or "qty".
func parseRole(name string) (Role, bool) {
	word := value.Word(name)
	for r := range Roles {
		if value.Word(r.String()) == word {
			return r, true
		}
	}
	if i := slices.IndexFunc(usualNames[word], func(m meaning) bool { return m.role != Clock }); i >= 0 {
		return usualNames[word][i].role, true
	}
	return 0, false
}

// Without returns the overrides with no column for a role, unless the user has named one.
func (o Overrides) Without(role Role) Overrides {
	with := Overrides{role: ""}
	maps.Copy(with, o)
	return with
}

// Package column finds a sheet's header, the role of each column, and what kind of file it is.
package column

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// Role is what a column means.
type Role uint8

// The roles. Where one name fits two, the earlier takes the column.
const (
	Product Role = iota
	Name
	Type
	Clock
	OrderedAt
	Time
	Quantity
	Price
	Amount
	Discount
	Currency
	Order
	Member
	Event
	Status
	CancelledAt
	Brand
	BrandID
	Category
	Subcategory
	CategoryID
	Parent
	URL
	Image
	Stock
	Visible
	Hidden

	// Roles is the number of roles.
	Roles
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

package catalog

import (
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/field"
)

// MaxCategories is the most categories that one product may be in.
const MaxCategories = 100

// NoPrice, as a patch's price, clears it.
const NoPrice int64 = -1

// Patch changes one product, and creates it if it is unknown. A nil field keeps its value, and
// an empty one clears it; a product whose name is cleared is named by its ID.
type Patch struct {
	ID   string
	Name *string
	// A label with no name keeps the name that it has.
	Brand      *Label
	Categories *[]Label
	// Price is in minor units, or NoPrice.
	Price     *int64
	URL       *string
	ImageURL  *string
	Available *bool
	Hidden    *bool
	// ParentID makes the product a variant. An unknown parent is created.
	ParentID *string
	// Imported marks a patch from a file, which never shows a product that was hidden by hand.
	Imported bool
	// Unreadable, if set, is why the patch could not be made; it is refused with that.
	Unreadable *fault.Error
}

// clean returns the patch with its text trimmed, or a fault.
func (p Patch) clean() (Patch, error) {
	if p.Unreadable != nil {
		return p, p.Unreadable
	}
	var err error
	if p.ID, err = field.ID("id", p.ID); err != nil {
		return p, err
	}
	for _, text := range []struct {
		name  string
		value **string
		check func(name, raw string) (string, error)
	}{
		{"name", &p.Name, field.Name},
		{"url", &p.URL, field.Link},
		{"imageUrl", &p.ImageURL, field.Link},
		{"parentId", &p.ParentID, field.ID},
	} {
		if *text.value == nil {
			continue
		}
		s := strings.TrimSpace(**text.value)
		if s != "" {
			if s, err = text.check(text.name, s); err != nil {
				return p, err
			}
		}
		*text.value = &s
	}
	if p.Brand != nil && *p.Brand != (Label{}) {
		brand, err := p.Brand.clean("brand")
		if err != nil {
			return p, err
		}
		p.Brand = &brand
	}
	if p.Categories != nil {
		categories, err := cleanCategories(*p.Categories)
		if err != nil {
			return p, err
		}
		p.Categories = &categories
	}
	return p, nil
}

func (l Label) clean(name string) (Label, error) {
	var err error
	if l.ID, err = field.ID(name+".id", l.ID); err != nil {
		return l, err
	}
	l.Name, err = field.Text(name+".name", l.Name, field.MaxName)
	return l, err
}

func cleanCategories(given []Label) ([]Label, error) {
	if len(given) > MaxCategories {
		return nil, fault.New(fault.LimitExceeded, "categories", "a product is in at most %d categories", MaxCategories)
	}
	var categories []Label
	for _, category := range given {
		category, err := category.clean("categories")
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(categories, func(l Label) bool { return l.ID == category.ID }) {
			categories = append(categories, category)
		}
	}
	return categories, nil
}

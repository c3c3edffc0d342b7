package column

import (
	"regexp"
	"slices"
	"strings"
)

// Profile declares how one platform's export differs from a plain file. The zero value is a plain file.
// Columns are named as value.Word folds them, and of several names the first that the file has is taken.
type Profile struct {
	Name string
	// kind is empty if the columns are to tell it.
	kind Kind
	// signature holds the columns that the export always has. A bar separates the names of one column.
	signature string
	// columns gives roles their columns, and ifBlank the columns that stand in where those have no value.
	columns, ifBlank map[Role]string
	// translate, if not nil, returns the names that the profile has for a sheet's columns, which may be in another language.
	translate func(l *Layout) []string
	// confirm, if not nil, tells the export from other files that have its signature.
	confirm func(l *Layout) bool
	// Closed is set if no other column is read, which keeps names and addresses out.
	Closed bool

	// Statuses, Types and Flags are the platform's own words, as WORD=MEANING.
	Statuses, Types, Flags string
	// Missing is how it writes that a cell has no value.
	Missing string
	// Footer matches the cells of a row below the data, joined by commas.
	Footer *regexp.Regexp
	// Omit holds the rows that are no line of a product.
	Omit []Omission
	// TestOrder describes a row that makes its order a test, which is no sale. A column "Test" does so in any file.
	TestOrder When
	// Repeats is set if a purchase may be told again under its order ID, as when a page is reloaded.
	Repeats bool
	// WholeOrders is set if the file has every line of each of its orders.
	WholeOrders bool
	// UsualStatus, if set, says that an order's own cells are on its first row alone, and what most orders' status is.
	UsualStatus string
	// Sparse is set if a sale may lack its quantity, which is then 1, and its price. An amount of 0 is then as good as none.
	Sparse bool
	// NoLinks is set if the lines do not name products as their pages do, so --url-template does not apply.
	NoLinks bool

	// Variants is set if a product goes by its SKUs and titles too, and has the lowest price of its variants.
	Variants bool
	// NoSale describes, for each role that puts a product on sale, the rows in which its cell is not in force.
	NoSale map[Role]When
	// VariantRow describes a product's later rows whose stock takes the place of its own.
	VariantRow When
	// ImageBase is put before a picture that is given by its name alone.
	ImageBase string
	// Unlimited holds the variants that sell whatever their stock.
	Unlimited []When
	// Continued is set if a row with no product is a variant of the one above it.
	Continued bool
	// BrandPaths is set if brands are written as categories are: a list of paths.
	BrandPaths bool
	// WholePaths is set if a category is always written with its ancestors, so that a name on its own is at the top.
	WholePaths bool
	// RootedPaths is set if slashes separate a path's levels, of which the first is no category.
	RootedPaths bool
	// OtherView describes a product's later rows that are passed over.
	OtherView When
	// LooseSubcategory is set if the second column of categories is not below the first.
	LooseSubcategory bool
}

// Omission is a kind of row that is left out.
type Omission struct {
	When When
	// Why completes a notice that starts "3 rows left out".
	Why string
	// Unsold is set if the row is a line of its order all the same, which an earlier export may have had as a sale.
	Unsold bool
}

// When describes rows: it holds a pattern for the whole cell, in any case, of each column.
// A file that lacks the column has no such rows, unless the name ends in a question mark.
type When map[string]string

// Matcher returns a test of whether the row that has these cells is one that when describes.
func (l *Layout) Matcher(when When) func(cell func(index int) string) bool {
	var indexes []int
	var patterns []*regexp.Regexp
	for name, pattern := range when {
		name, optional := strings.CutSuffix(name, "?")
		if index := l.Named(name); index != None {
			indexes, patterns = append(indexes, index), append(patterns, regexp.MustCompile(`(?is)^(`+pattern+`)$`))
		} else if !optional {
			return func(func(int) string) bool { return false }
		}
	}
	return func(cell func(int) string) bool {
		for i, pattern := range patterns {
			if !pattern.MatchString(cell(indexes[i])) {
				return false
			}
		}
		return true
	}
}

// profile returns the first profile whose signature the header has.
func (l *Layout) profile() *Profile {
	for _, p := range profiles {
		if l.opts.Kind != "" && p.kind != "" && l.opts.Kind != p.kind {
			continue
		}
		translated := Layout{headings: slices.Clone(l.headings)}
		if p.translate != nil {
			for i, word := range p.translate(l) {
				translated.headings[i].word = word
			}
		}
		lacks := func(names string) bool { return translated.Named(strings.ReplaceAll(names, "|", " ")) == None }
		if !slices.ContainsFunc(strings.Fields(p.signature), lacks) && (p.confirm == nil || p.confirm(l)) {
			l.headings = translated.headings
			return p
		}
	}
	return &Profile{}
}

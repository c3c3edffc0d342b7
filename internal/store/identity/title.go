package identity

import "strings"

// optionsMark stands between a product's title and its variant's options in the name of an order line.
const optionsMark = " - "

// Titles returns the titles that a line's name may stand for, the likeliest first. "Stool - Oak" may be a variant that
// the product "Stool" no longer has.
func Titles(name string) []string {
	titles := []string{name}
	for {
		end := strings.LastIndex(name, optionsMark)
		if end <= 0 {
			return titles
		}
		name = name[:end]
		titles = append(titles, name)
	}
}

// Titled holds the product that each title counts for.
type Titled map[string]string

// Claims returns those that the names of an ID's order lines make, one for each name that has a known title.
func (t Titled) Claims(names ...string) (claims []Claim[string]) {
	for _, name := range names {
		for _, title := range Titles(name) {
			if product, known := t[title]; known {
				claims = append(claims, Claim[string]{Product: product, Basis: ByTitle})
				break
			}
		}
	}
	return claims
}

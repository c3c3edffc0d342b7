package value

// Conventions is a set of ways to write one kind of value: decimal marks, or date orders.
type Conventions uint8

// AnyConvention holds every convention.
const AnyConvention Conventions = 1<<maxConventions - 1

const maxConventions = 3

// Only returns the set of one convention.
func Only(convention int) Conventions { return 1 << convention }

// Has reports whether the set holds a convention.
func (c Conventions) Has(convention int) bool { return c&Only(convention) != 0 }

// Readings holds what one spelling means under each convention that could have produced it. "1,234" is 1234 if the
// decimal mark is a point, and 1.234 if it is a comma.
type Readings[T comparable] struct {
	Possible Conventions
	Values   [maxConventions]T
}

// Certain returns the readings of a spelling that means v under every convention.
func Certain[T comparable](v T) Readings[T] {
	return Readings[T]{Possible: AnyConvention, Values: [maxConventions]T{v, v, v}}
}

func (r *Readings[T]) add(convention int, v T) {
	r.Possible |= Only(convention)
	r.Values[convention] = v
}

// Under returns the meaning that the given conventions agree on.
// It reports false if they disagree, or if none of them is possible.
func (r *Readings[T]) Under(conventions Conventions) (v T, ok bool) {
	for i, reading := range r.Values {
		if !(r.Possible & conventions).Has(i) {
			continue
		}
		if ok && reading != v {
			return v, false
		}
		v = reading
		ok = true
	}
	return v, ok
}

package limits

import (
	"maps"
	"slices"
)

// NamedFields returns the fields that the cost tables name.
func NamedFields() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(weights)), maps.Keys(lengths))
}

package model

import (
	"strconv"

	"github.com/99designs/gqlgen/graphql"
)

// MarshalRowID writes a row's number as an ID.
func MarshalRowID(id int64) graphql.Marshaler { return graphql.MarshalID(strconv.FormatInt(id, 10)) }

// UnmarshalRowID reads an ID as a row's number.
func UnmarshalRowID(v any) (int64, error) {
	id, err := graphql.UnmarshalID(v)
	return ParseRowID(id), err
}

// ParseRowID returns the number of the row that an ID names. IDs are opaque to clients, so a malformed
// one is not an error: it gives 0, which no row has.
func ParseRowID(id string) int64 {
	n, err := strconv.ParseInt(id, 10, 64)
	if err != nil {
		return 0
	}
	return n
}

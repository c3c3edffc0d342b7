// Package model holds the Go types behind the schema's types.
package model

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// MarshalInt writes an Int.
func MarshalInt(i int) graphql.Marshaler { return graphql.MarshalInt(i) }

// UnmarshalInt reads an Int, which has 32 bits whatever Go's int has.
func UnmarshalInt(v any) (int, error) {
	i, err := graphql.UnmarshalInt32(v)
	return int(i), err
}

// MarshalDate writes a Date.
func MarshalDate(d calendar.Date) graphql.Marshaler { return graphql.MarshalString(d.String()) }

// UnmarshalDate reads a Date.
func UnmarshalDate(v any) (calendar.Date, error) { return calendar.Parse(fmt.Sprint(v)) }

// MarshalDateTime writes a DateTime, in UTC.
func MarshalDateTime(t time.Time) graphql.Marshaler {
	return graphql.MarshalString(t.UTC().Format(time.RFC3339Nano))
}

// UnmarshalDateTime reads a DateTime.
func UnmarshalDateTime(v any) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, fmt.Sprint(v))
	if err != nil {
		return t, fmt.Errorf("%.40q is not an RFC 3339 time such as 2026-04-16T09:30:00Z", fmt.Sprint(v))
	}
	return t, nil
}

// MarshalUnparsed writes a scalar that is already text.
func MarshalUnparsed(s string) graphql.Marshaler { return graphql.MarshalString(s) }

// UnmarshalUnparsed takes any value as text, so that a malformed one fails its own item of a
// batch instead of the whole request.
func UnmarshalUnparsed(v any) (string, error) {
	switch v := v.(type) {
	case string:
		return v, nil
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), nil
	}
	return fmt.Sprint(v), nil
}

// MarshalJSON writes a JSON value.
func MarshalJSON(value json.RawMessage) graphql.Marshaler {
	if len(value) == 0 {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) { _, _ = w.Write(value) })
}

// UnmarshalJSON reads a JSON value.
func UnmarshalJSON(v any) (json.RawMessage, error) { return json.Marshal(v) }

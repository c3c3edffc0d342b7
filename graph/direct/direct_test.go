package direct_test

import (
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfrank/shelfrank/graph/direct"
)

func TestAFieldWithADirectiveOrAnArgumentIsLeftToGqlgen(t *testing.T) {
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: `
		directive @requires on FIELD_DEFINITION
		type Query { open: String, guarded: String @requires, sized(size: Int = 1): String, inner: Query }`})
	text := direct.Scalar(func(s *string) string { return *s }, graphql.MarshalString)
	fields := func() map[string]direct.Field[*string] {
		return map[string]direct.Field[*string]{"open": text, "guarded": text, "sized": text}
	}
	outer := fields()
	outer["inner"] = direct.Object("Query", fields())
	object := direct.Object("Query", outer)

	for query, want := range map[string]bool{
		`{ open __typename inner { open } }`:     true,
		`{ open guarded @skip(if: true) }`:       true,
		`{ open guarded }`:                       false,
		`{ open: guarded }`:                      false,
		`{ inner { ... on Query { guarded } } }`: false,
		`{ sized }`:                              false,
	} {
		document, errs := gqlparser.LoadQueryWithRules(schema, query, nil)
		if errs != nil {
			t.Fatal(errs)
		}
		if got := object(&graphql.OperationContext{Doc: document}, document.Operations[0].SelectionSet) != nil; got != want {
			t.Errorf("%s is written directly: %t, want %t", query, got, want)
		}
	}
}

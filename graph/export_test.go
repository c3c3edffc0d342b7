package graph

import (
	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2"

	"github.com/shelfrank/shelfrank/graph/generated"
)

var testSchema = generated.NewExecutableSchema(generated.Config{}).Schema()

// WritesDirectly reports whether a selection of a page's entries, or of a shelf's items, is written past gqlgen.
func WritesDirectly(typeName, selection string) bool {
	query := `{ rankings { entries ` + selection + ` } }`
	if typeName == "ShelfItem" {
		query = `{ shelf(handle: "") { items ` + selection + ` } }`
	}
	document := gqlparser.MustLoadQueryWithRules(testSchema, query, nil)
	op := &graphql.OperationContext{Doc: document}
	root := graphql.CollectFields(op, document.Operations[0].SelectionSet, nil)[0]
	selections := graphql.CollectFields(op, root.Selections, nil)[0].Selections
	if typeName == "ShelfItem" {
		return new(Resolver).itemFields()(op, selections) != nil
	}
	return new(Resolver).entryFields()(op, selections) != nil
}

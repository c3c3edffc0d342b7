package compat

import (
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/shelfrank/shelfrank/graph/generated"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// servedSchema returns the schema without its descriptions, which may change freely.
func servedSchema() string {
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithoutDescription()).FormatSchema(generated.NewExecutableSchema(generated.Config{}).Schema())
	return text.String()
}

func parse(t *testing.T, text string) *ast.Schema {
	t.Helper()
	schema, err := gqlparser.LoadSchema(&ast.Source{Input: text})
	Must(t, err)
	return schema
}

func TestTheSchemaOnlyGrows(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		if found := breakingChanges(parse(t, read(t, dir, schemaFile)), parse(t, servedSchema())); len(found) > 0 {
			t.Errorf("Add and deprecate, instead of these changes. %s\n%s", remedy, strings.Join(found, "\n"))
		}
	})
}

func TestEachKindOfBreakIsCaught(t *testing.T) {
	const released = `
		directive @requires(role: Role!) on FIELD_DEFINITION
		directive @cached(seconds: Int) on QUERY
		enum Role { STOREFRONT BACKEND ADMIN }
		enum Period { DAILY WEEKLY }
		scalar Date
		interface Node { id: ID! }
		union Found = Product | Brand
		type Brand { name: String }
		type Product implements Node { id: ID! tags: [String!] price: Int @requires(role: BACKEND) }
		input Filter { ids: [ID] text: String }
		input Page { size: Int! = 20 number: Int! }
		type Mutation { hide(id: ID!): Boolean! }
		type Query { top(period: Period! = DAILY, filter: Filter): [Product!]! }`
	for _, c := range []struct{ from, to, want string }{
		{"scalar Date", "", "Date was removed"},
		{"scalar Date", "enum Date { TODAY }", "Date changed from SCALAR to ENUM"},
		{"DAILY WEEKLY", "DAILY", "Period.WEEKLY was removed"},
		{"Product | Brand", "Product", "Found lost Brand"},
		{"implements Node", "", "Product lost Node"},
		{"tags:", "labels:", "Product.tags was removed"},
		{"price: Int", "price: Float", "Product.price changed from Int to Float"},
		{"Boolean!", "Boolean", "Mutation.hide changed from Boolean! to Boolean"},
		{"[String!]", "[String]", "Product.tags changed from [String!] to [String]"},
		{"[String!]", "String", "Product.tags changed from [String!] to String"},
		{"role: BACKEND", "role: ADMIN", "Product.price requires a higher role"},
		{"name: String", "name: String @requires(role: BACKEND)", "Brand.name requires a higher role"},
		{", filter: Filter", "", "Query.top(filter) was removed"},
		{"filter: Filter", "filter: Filter!", "Query.top(filter) changed from Filter to Filter!"},
		{"filter: Filter", "filter: Filter, date: Date!", "Query.top(date) is new and required"},
		{"= DAILY", "= WEEKLY", "Query.top(period) changed its default"},
		{"= 20", "", "Page(size) changed its default"},
		{"text: String", `text: String = "a"`, "Filter(text) changed its default"},
		{"text: String", "", "Filter(text) was removed"},
		{"[ID]", "[ID!]", "Filter(ids) changed from [ID] to [ID!]"},
		{"text: String", "text: String brand: ID!", "Filter(brand) is new and required"},
		{"input Filter", "input Filter @oneOf", "Filter now takes only one field"},
		{"directive @cached(seconds: Int) on QUERY", "", "@cached was removed"},
		{"(seconds: Int)", "", "@cached(seconds) was removed"},
		{"scalar Date", "scalar Date schema { query: Query }", "Mutation is no longer a root"},

		{"scalar Date", "scalar Date scalar Time", ""},
		{"DAILY WEEKLY", "DAILY WEEKLY @deprecated MONTHLY", ""},
		{"name: String", "name: String! @deprecated url(size: Int!): String @requires(role: ADMIN)", ""},
		{"@requires(role: BACKEND)", "", ""},
		{"hide(id: ID!)", "hide(id: ID, why: String, loudly: Boolean! = false)", ""},
		{"number: Int!", "number: Int! = 0", ""},
	} {
		changed := strings.Replace(released, c.from, c.to, 1)
		if got := strings.Join(breakingChanges(parse(t, released), parse(t, changed)), "; "); got != c.want || changed == released {
			t.Errorf("%q to %q: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

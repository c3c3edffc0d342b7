package graph_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfrank/shelfrank/graph/generated"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// Anyone can read a storefront key from a page. testdata/storefront.txt says what to ask of a field before listing it.
func TestAllThatIsOpenToAStorefrontKeyIsListed(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/storefront.txt")
	Must(t, err)
	var listed []string
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(line) != "" {
			listed = append(listed, strings.TrimSpace(line))
		}
	}
	slices.Sort(listed)
	Equal(t, openFields(generated.NewExecutableSchema(generated.Config{}).Schema()), listed)
}

// openFields returns the fields and input fields that can be reached without passing a @requires, each with its arguments.
func openFields(schema *ast.Schema) (open []string) {
	visited := map[*ast.Definition]bool{}
	var visit func(*ast.Definition)
	visit = func(definition *ast.Definition) {
		if definition == nil || visited[definition] {
			return
		}
		visited[definition] = true
		for _, possible := range schema.GetPossibleTypes(definition) {
			visit(possible)
		}
		for _, field := range definition.Fields {
			if strings.HasPrefix(field.Name, "__") || isGuarded(field) {
				continue
			}
			words := []string{definition.Name + "." + field.Name}
			for _, argument := range field.Arguments {
				words = append(words, argument.Name)
				visit(schema.Types[argument.Type.Name()])
			}
			open = append(open, strings.Join(words, " "))
			visit(schema.Types[field.Type.Name()])
		}
	}
	visit(schema.Query)
	visit(schema.Mutation)
	visit(schema.Subscription)
	slices.Sort(open)
	return open
}

func isGuarded(field *ast.FieldDefinition) bool {
	requires := field.Directives.ForName("requires")
	return requires != nil && requires.Arguments.ForName("role").Value.Raw != "STOREFRONT"
}

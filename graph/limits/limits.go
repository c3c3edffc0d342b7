// Package limits turns query text into a valid document, and refuses what would take too much work:
// tokens while parsing, shape before validating, and cost before running. Each check bounds the
// work of the next.
package limits

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// The limits.
const (
	// ReaderTokens is for keys that anyone may hold. WriterTokens has room for 5,000 products inline.
	ReaderTokens = 10_000
	WriterTokens = 500_000
	// MaxDepth is of fields, of fragments and of input values, each apart. The standard
	// introspection query takes 15.
	MaxDepth = 16
	// MaxCost is in values of the response, or work that is worth as much.
	MaxCost = 50_000

	// The validator compares each pair of fields of one name, of arguments, and of fragments.
	maxParts     = 5_000
	maxRepeats   = 32
	maxFragments = 500
	maxVariables = 500
	// An alias is repeated in every item of a list.
	maxAlias = 100
)

// Query is a valid document. It does not change, so requests may share it.
type Query struct {
	Document *ast.QueryDocument
	// Introspects is set if it asks for __schema or __type.
	Introspects bool
	costs       map[*ast.OperationDefinition]amount
}

// Prepare parses and validates a query of at most so many tokens.
func Prepare(schema *ast.Schema, text string, tokens int) (*Query, gqlerror.List) {
	doc, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: text}, tokens)
	if err != nil {
		return nil, gqlerror.List{syntaxError(err, tokens)}
	}
	if len(doc.Operations) == 0 {
		return nil, gqlerror.List{gqlerror.Errorf("the query has no operation")}
	}
	introspects, err := checkShape(doc, tokens)
	if err != nil {
		return nil, gqlerror.List{gqlerror.WrapIfUnwrapped(err)}
	}
	if errs := validate(schema, doc, len(text) <= maxAdvisedQuery); errs != nil {
		return nil, errs
	}
	if strings.Contains(text, "defer") {
		ignoreDefer(schema, doc)
	}
	q := &Query{Document: doc, Introspects: introspects, costs: map[*ast.OperationDefinition]amount{}}
	for _, operation := range doc.Operations {
		q.costs[operation] = costOf(schema, operation)
	}
	return q, nil
}

// Cost returns the cost of one of the query's operations, with its variables coerced.
func (q *Query) Cost(operation *ast.OperationDefinition, variables map[string]any) float64 {
	return q.costs[operation].at(variables)
}

// CheckCost refuses an operation that costs too much.
func (q *Query) CheckCost(operation *ast.OperationDefinition, variables map[string]any) error {
	if cost := q.Cost(operation, variables); cost > MaxCost {
		return exceeded("the query's cost is %.0f, over the cost limit of %d: ask for fewer lists, entries or days", cost, MaxCost)
	}
	return nil
}

// syntaxError words the parser's own limits as the others are.
func syntaxError(err error, tokens int) *gqlerror.Error {
	located, ok := errors.AsType[*gqlerror.Error](err)
	switch {
	case ok && located.Message == fmt.Sprintf("exceeded token limit of %d", tokens):
		err = exceeded("the query is over the token limit of %d", tokens)
	case ok && strings.HasPrefix(located.Message, "exceeded maximum nesting depth"):
		err = errTooDeep
	}
	return gqlerror.WrapIfUnwrapped(err)
}

var errTooDeep = exceeded("the query nests deeper than the depth limit of %d", MaxDepth)

func exceeded(format string, args ...any) error {
	return fault.New(fault.LimitExceeded, "", format, args...)
}

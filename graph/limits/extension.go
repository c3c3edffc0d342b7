package limits

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
)

// gqlgen's caches count entries, so a public key could fill one with long queries. These count bytes.
const (
	// MaxCachedQuery keeps out the one-off queries that carry their data inline.
	MaxCachedQuery = 64 << 10
	cacheBytes     = 2 << 20
	// parsedBytes is less, as a parsed query takes 25 times the memory of its text.
	parsedBytes = 512 << 10
	cacheLife   = 24 * time.Hour
)

var errNoIntrospection = fault.New(fault.Forbidden, "", "introspection is switched off on this server")

// Extension holds a gqlgen server to the limits. It must also be the server's query cache: gqlgen
// has no hook between parsing and validating, so the extension does both and hands it the document.
type Extension struct {
	tokens        func(context.Context) int
	introspection bool
	schema        *ast.Schema
	prepared      *memo.Cache[queryKey, *Query]
}

type queryKey struct {
	text   string
	tokens int
}

// NewExtension takes the function that gives a request's limit on tokens.
func NewExtension(tokens func(context.Context) int, introspection bool) *Extension {
	return &Extension{
		tokens: tokens, introspection: introspection,
		prepared: memo.New(cacheLife, parsedBytes, func(key queryKey, _ *Query) int { return len(key.text) }),
	}
}

// ExtensionName implements graphql.HandlerExtension.
func (*Extension) ExtensionName() string { return "Limits" }

// Validate implements graphql.HandlerExtension.
func (e *Extension) Validate(schema graphql.ExecutableSchema) error {
	e.schema = schema.Schema()
	return nil
}

// MutateOperationParameters prepares the query. The error for an invalid one wraps a gqlerror.List.
func (e *Extension) MutateOperationParameters(ctx context.Context, params *graphql.RawParams) *gqlerror.Error {
	operation, key := graphql.GetOperationContext(ctx), queryKey{params.Query, e.tokens(ctx)}
	// gqlgen would leave this empty for a query that is refused here.
	operation.RawQuery = key.text
	query, cached := e.prepared.Peek(key)
	if !cached {
		var errs gqlerror.List
		query, errs = Prepare(e.schema, key.text, key.tokens)
		if errs != nil {
			return gqlerror.Wrap(errs)
		}
		if len(key.text) <= MaxCachedQuery {
			e.prepared.Put(key, query)
		}
	}
	if query.Introspects && !e.introspection {
		return gqlerror.Wrap(errNoIntrospection)
	}
	operation.Stats.SetExtension(e.ExtensionName(), query)
	return nil
}

// Get implements graphql.Cache, and always has the request's document.
func (e *Extension) Get(ctx context.Context, _ string) (*ast.QueryDocument, bool) {
	return e.queryOf(graphql.GetOperationContext(ctx)).Document, true
}

// Add implements graphql.Cache. gqlgen calls it only after Get has failed.
func (*Extension) Add(context.Context, string, *ast.QueryDocument) {}

// MutateOperationContext checks the cost, which depends on the variables.
func (e *Extension) MutateOperationContext(_ context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	return gqlerror.Wrap(e.queryOf(operation).CheckCost(operation.Operation, operation.Variables))
}

func (e *Extension) queryOf(operation *graphql.OperationContext) *Query {
	return operation.Stats.GetExtension(e.ExtensionName()).(*Query)
}

// PersistedQueries returns a cache for gqlgen's automatic persisted queries.
func PersistedQueries() graphql.Cache[string] {
	return persisted{memo.New(cacheLife, cacheBytes, func(hash, text string) int { return len(hash) + len(text) })}
}

type persisted struct{ texts *memo.Cache[string, string] }

func (p persisted) Get(_ context.Context, hash string) (string, bool) { return p.texts.Peek(hash) }

func (p persisted) Add(_ context.Context, hash, text string) {
	if len(text) <= MaxCachedQuery {
		p.texts.Put(hash, text)
	}
}

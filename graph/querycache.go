package graph

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/graph/limits"
	"github.com/shelfrank/shelfrank/internal/memo"
)

const (
	// queryCacheBytes bounds the query text that each cache stands for.
	queryCacheBytes = 2 << 20
	// maxCachedQuery keeps out the one-off queries that carry their data inline.
	maxCachedQuery = 64 << 10
	queryCacheLife = 24 * time.Hour
)

// queryCache holds queries that have passed the limits and validation, and the text of automatic
// persisted queries. Unlike gqlgen's caches, it is bounded by size.
type queryCache struct {
	schema    *ast.Schema
	prepared  *memo.Cache[queryKey, *limits.Query]
	persisted extension.AutomaticPersistedQuery
}

type queryKey struct {
	text   string
	tokens int
}

func newQueryCache(schema *ast.Schema) *queryCache {
	return &queryCache{
		schema:   schema,
		prepared: memo.New(queryCacheLife, queryCacheBytes, func(key queryKey, _ *limits.Query) int { return len(key.text) }),
		persisted: extension.AutomaticPersistedQuery{Cache: persistedTexts{
			memo.New(queryCacheLife, queryCacheBytes, func(hash, text string) int { return len(hash) + len(text) }),
		}},
	}
}

// prepare returns the request's query, and fills in its text if only a hash was sent.
func (c *queryCache) prepare(ctx context.Context, params *graphql.RawParams, tokens int) (*limits.Query, gqlerror.List) {
	if params.Extensions != nil {
		// The extension leaves a note on the operation, of which there is none yet.
		ctx := graphql.WithOperationContext(ctx, &graphql.OperationContext{})
		if err := c.persisted.MutateOperationParameters(ctx, params); err != nil {
			return nil, gqlerror.List{err}
		}
	}
	key := queryKey{params.Query, tokens}
	if query, ok := c.prepared.Peek(key); ok {
		return query, nil
	}
	query, errs := limits.Prepare(c.schema, key.text, tokens)
	if errs == nil && len(key.text) <= maxCachedQuery {
		c.prepared.Put(key, query)
	}
	return query, errs
}

type persistedTexts struct{ *memo.Cache[string, string] }

func (c persistedTexts) Get(_ context.Context, hash string) (string, bool) { return c.Peek(hash) }

func (c persistedTexts) Add(_ context.Context, hash, text string) {
	if len(text) <= maxCachedQuery {
		c.Put(hash, text)
	}
}

// preparedQuery hands the executor the request's document, so that it never parses one itself.
type preparedQuery struct{}

func (preparedQuery) Get(ctx context.Context, _ string) (*ast.QueryDocument, bool) {
	return requestOf(ctx).document, true
}

func (preparedQuery) Add(context.Context, string, *ast.QueryDocument) {}

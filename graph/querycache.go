package graph

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/internal/memo"
)

const (
	// queryCacheBytes bounds the query text that each cache stands for.
	queryCacheBytes = 2 << 20
	// maxCachedQuery keeps out the one-off queries that carry their data inline.
	maxCachedQuery = 64 << 10
)

// queryCache holds parsed or persisted queries. Unlike gqlgen's, it is bounded by size.
type queryCache[T any] struct{ *memo.Cache[string, T] }

func newQueryCache[T any]() queryCache[T] {
	return queryCache[T]{memo.New(24*time.Hour, queryCacheBytes, queryWeight[T])}
}

func queryWeight[T any](key string, value T) int {
	text, _ := any(value).(string)
	return len(key) + len(text)
}

func (c queryCache[T]) Get(_ context.Context, key string) (T, bool) { return c.Peek(key) }

func (c queryCache[T]) Add(_ context.Context, key string, value T) {
	if queryWeight(key, value) <= maxCachedQuery {
		c.Put(key, value)
	}
}

// Package loader batches the look-ups of a request, through dataloadgen.
//
// A dataloader usually waits a moment to collect keys, which costs time at every level of a query
// and still splits batches on a busy machine. Here the keys are known in advance, so each batch
// is full at once: a page takes the same statements whatever its size, and never waits.
package loader

import (
	"context"
	"sync"
	"time"

	"github.com/vikstrous/dataloadgen"
)

// Fetch looks up many keys. A key that is not in its answer has the zero value.
type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]V, error)

// New returns a loader that collects keys for the wait, or until it has capacity of them.
// It must not outlive its request.
func New[K comparable, V any](fetch Fetch[K, V], wait time.Duration, capacity int) *dataloadgen.Loader[K, V] {
	return dataloadgen.NewLoader(func(ctx context.Context, keys []K) ([]V, []error) {
		found, err := fetch(ctx, keys)
		if err != nil {
			return nil, []error{err}
		}
		values := make([]V, len(keys))
		for i, key := range keys {
			values[i] = found[key]
		}
		return values, nil
	}, dataloadgen.WithWait(wait), dataloadgen.WithBatchCapacity(capacity))
}

// All returns a loader that has begun to fetch the keys, which are distinct, in one batch.
func All[K comparable, V any](ctx context.Context, keys []K, fetch Fetch[K, V]) *dataloadgen.Loader[K, V] {
	const neverReached = 100 * time.Millisecond
	l := New(fetch, neverReached, len(keys))
	for _, key := range keys {
		l.LoadThunk(ctx, key)
	}
	return l
}

// Group is objects of one response that will all be asked for the same fields.
type Group[M any] struct {
	Members []M

	mu      sync.Mutex
	loaders map[any]any
}

// Load returns the value for one member of a group. The first call for a field fetches it for all.
// The field is any comparable value that names it and its arguments. A member for which keyOf
// returns false has the zero value.
func Load[M any, K comparable, V any](ctx context.Context, g *Group[M], field any, member M, keyOf func(M) (K, bool), fetch Fetch[K, V]) (value V, err error) {
	key, ok := keyOf(member)
	if !ok {
		return value, nil
	}
	g.mu.Lock()
	l, started := g.loaders[field].(*dataloadgen.Loader[K, V])
	if !started {
		keys, seen := make([]K, 0, len(g.Members)), make(map[K]bool, len(g.Members))
		for _, m := range g.Members {
			if k, ok := keyOf(m); ok && !seen[k] {
				keys, seen[k] = append(keys, k), true
			}
		}
		l = All(ctx, keys, fetch)
		if g.loaders == nil {
			g.loaders = map[any]any{}
		}
		g.loaders[field] = l
	}
	g.mu.Unlock()
	return l.Load(ctx, key)
}

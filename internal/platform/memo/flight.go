package memo

import (
	"context"
	"errors"
	"sync"
	"time"
)

// LoadTimeout ends a load even if callers keep joining it.
const LoadTimeout = 30 * time.Second

var errPanicked = errors.New("a shared load panicked")

// Flights lets callers who want the same value at the same time share one load. The load goes on
// while any of them waits, and is cancelled when the last has left. The zero value is ready.
type Flights[K comparable, V any] struct {
	mu      sync.Mutex
	flights map[K]*flight[V]
	// keep, if set, is given the value of each load that succeeds and has not been forgotten.
	keep func(K, V)
}

type flight[V any] struct {
	waiters int
	cancel  context.CancelFunc
	// done is closed once value and err are set.
	done  chan struct{}
	value V
	err   error
}

// Do returns the result of the key's load that is under way, or else runs load. The first caller
// runs it, with the values of its own context, so it returns only when the load does.
func (g *Flights[K, V]) Do(ctx context.Context, key K, load func(context.Context) (V, error)) (value V, err error) {
	if err := ctx.Err(); err != nil {
		return value, err
	}
	f, loadCtx := g.join(ctx, key)
	stop := context.AfterFunc(ctx, func() { g.leave(key, f) })
	defer func() {
		// After ctx ends, the caller can get here before its AfterFunc has run. It must then leave the flight itself.
		if stop() {
			g.leave(key, f)
		}
	}()
	if loadCtx != nil {
		g.run(loadCtx, key, f, load)
	} else {
		select {
		case <-f.done:
		case <-ctx.Done():
			return value, ctx.Err()
		}
	}
	if errors.Is(f.err, context.Canceled) && ctx.Err() != nil {
		return value, ctx.Err() // The cause may be this caller's deadline.
	}
	return f.value, f.err
}

// join returns the key's flight, and the load's context if the caller is to run it.
func (g *Flights[K, V]) join(ctx context.Context, key K) (f *flight[V], loadCtx context.Context) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f = g.flights[key]
	if f == nil {
		f = &flight[V]{done: make(chan struct{}), err: errPanicked}
		loadCtx, f.cancel = context.WithTimeout(context.WithoutCancel(ctx), LoadTimeout)
		if g.flights == nil {
			g.flights = map[K]*flight[V]{}
		}
		g.flights[key] = f
	}
	f.waiters++
	return f, loadCtx
}

func (g *Flights[K, V]) run(ctx context.Context, key K, f *flight[V], load func(context.Context) (V, error)) {
	defer func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.remove(key, f) && f.err == nil && g.keep != nil {
			g.keep(key, f.value)
		}
		f.cancel()
		close(f.done)
	}()
	f.value, f.err = load(ctx)
}

func (g *Flights[K, V]) leave(key K, f *flight[V]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f.waiters--
	if f.waiters == 0 {
		g.remove(key, f)
		f.cancel()
	}
}

// remove stops callers from joining the flight, and reports whether they still could.
func (g *Flights[K, V]) remove(key K, f *flight[V]) bool {
	if g.flights[key] != f {
		return false
	}
	delete(g.flights, key)
	return true
}

// forget makes later callers start anew, for the keys that match.
func (g *Flights[K, V]) forget(match func(K) bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for key := range g.flights {
		if match(key) {
			delete(g.flights, key)
		}
	}
}

package budget

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Patience is how long a request waits in queues while none of its work gets a turn.
const Patience = 5 * time.Second

// request is shared by all the work of one request, in every budget.
type request struct {
	// turns counts the waits that have ended with a slot.
	turns   atomic.Int64
	once    sync.Once
	refused chan struct{}
}

type requestKey struct{}

// ForRequest marks work that a client is waiting for. Once any of it is refused, the rest leaves
// every queue, so the client hears at once and nothing more is computed for an answer that is lost.
func ForRequest(ctx context.Context) context.Context {
	return context.WithValue(ctx, requestKey{}, &request{refused: make(chan struct{})})
}

// requestOf returns nil for background work.
func requestOf(ctx context.Context) *request {
	r, _ := ctx.Value(requestKey{}).(*request)
	return r
}

func (r *request) refuse() { r.once.Do(func() { close(r.refused) }) }

// await reports whether a slot was granted before the waiter gave up.
func (r *request) await(ctx context.Context, granted <-chan struct{}) bool {
	if r == nil {
		select {
		case <-granted:
			return true
		case <-ctx.Done():
			return false
		}
	}
	for {
		turns := r.turns.Load()
		select {
		case <-granted:
			r.turns.Add(1)
			return true
		case <-ctx.Done():
			return false
		case <-r.refused:
			return false
		case <-time.After(Patience):
			if r.turns.Load() == turns {
				r.refuse()
			}
		}
	}
}

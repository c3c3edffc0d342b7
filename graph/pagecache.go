package graph

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfrank/shelfrank/graph/limits"
	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	pageCacheBytes = 32 << 20
	// pageOverhead stands for an entry's bookkeeping.
	pageOverhead = 512
)

// pageCache keeps whole responses to storefront keys for a moment, so that a popular page is
// computed a few times a second however often it is read. All of a shop's storefront keys see the
// same. Other roles always get a fresh answer.
type pageCache struct {
	pages *memo.Cache[pageKey, *transport.Response]
	// edits counts each shop's edits through this process, which it then shows at once.
	edits        sync.Map
	now          func() time.Time
	hits, misses prometheus.Counter
}

type pageKey struct {
	shopID      int32
	edits       int64
	method, raw string
}

// unkeptPage carries a response with errors, or a mutation's, past the cache, which keeps no failure.
type unkeptPage struct{ *transport.Response }

func (unkeptPage) Error() string { return "the response is not to be kept" }

func newPageCache(metrics prometheus.Registerer, now func() time.Time) *pageCache {
	reads := promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_page_cache_reads_total", Help: "Storefront requests, by whether the process had the response.",
	}, []string{"result"})
	return &pageCache{
		now: now, hits: reads.WithLabelValues("hit"), misses: reads.WithLabelValues("miss"),
		pages: memo.New(memo.Brief, pageCacheBytes, func(key pageKey, resp *transport.Response) int {
			// Half as much again is room for the compressed copy.
			return pageOverhead + len(key.raw) + len(resp.Body)*3/2
		}),
	}
}

// answer returns the response to the request, from execute unless it is a storefront's and recent.
// Requests for the same page share one execution, which is cancelled when the last of them has left.
func (c *pageCache) answer(ctx context.Context, caller *shop.Caller, req *transport.Request, execute func(context.Context) *transport.Response) *transport.Response {
	if caller.Role != shop.Storefront || req.IsBeacon || len(req.Raw) > limits.MaxCachedQuery {
		return execute(ctx)
	}
	key, counter := pageKey{caller.Shop.ID, c.editsOf(caller.Shop).Load(), req.Method, string(req.Raw)}, c.hits
	resp, err := c.pages.Get(ctx, key, func(ctx context.Context) (*transport.Response, error) {
		counter = c.misses
		resp := execute(ctx)
		if resp.Failed || resp.Mutated {
			return nil, unkeptPage{resp}
		}
		resp.MakePublic(c.now().Add(memo.Brief))
		return resp, nil
	})
	counter.Inc()
	if unkept, ok := errors.AsType[unkeptPage](err); ok {
		return unkept.Response
	} else if err != nil {
		return execute(ctx)
	}
	if counter == c.hits && !resp.Until.IsZero() && !c.now().Before(resp.Until) {
		c.pages.Forget(key)
		return c.answer(ctx, caller, req, execute)
	}
	return resp
}

// ran is told of each operation that has run. Events are no edit: they come all the time, and
// lists need not show them at once.
func (c *pageCache) ran(caller *shop.Caller, operation *ast.OperationDefinition) {
	if operation.Operation != ast.Mutation || caller.Role == shop.Storefront {
		return
	}
	for _, selection := range operation.SelectionSet {
		if field, ok := selection.(*ast.Field); !ok || field.Name != "eventsRecord" {
			c.editsOf(caller.Shop).Add(1)
			return
		}
	}
}

func (c *pageCache) editsOf(sh *shop.Shop) *atomic.Int64 {
	count, ok := c.edits.Load(sh.ID)
	if !ok {
		count, _ = c.edits.LoadOrStore(sh.ID, new(atomic.Int64))
	}
	return count.(*atomic.Int64)
}

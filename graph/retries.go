package graph

import (
	"context"

	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/shop/retry"
)

func retryRequest(ctx context.Context, input model.RetryInput) retry.Request {
	return retry.Request{
		Actor: callerOf(ctx).Actor, ID: model.ParseRowID(input.ID), ExpectedVersion: int32(input.ExpectedVersion),
		Reason: input.Reason, IdempotencyKey: input.IdempotencyKey,
	}
}

// fetchRetries is the loader.Fetch of a manualRetries field.
func (r *Resolver) fetchRetries(kind retry.Kind) loader.Fetch[int64, []*retry.Manual] {
	return func(ctx context.Context, ids []int64) (map[int64][]*retry.Manual, error) {
		return r.Retries.Of(ctx, shopOf(ctx).ID, kind, ids)
	}
}

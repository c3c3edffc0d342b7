package graph

import (
	"context"

	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
)

// eventField loads a field of an event, by its ID, together with that of its peers.
func eventField[V any](ctx context.Context, e *model.OutboxEvent, field string, fetch loader.Fetch[int64, V]) (V, error) {
	return loader.Load(ctx, e.Peers, field, e, func(e *model.OutboxEvent) (int64, bool) { return e.ID, true }, fetch)
}

// fetchWebhooks is the loader.Fetch of webhooks. A shop has so few that it reads them all.
func (r *Resolver) fetchWebhooks(ctx context.Context, _ []int64) (map[int64]*outbox.Webhook, error) {
	webhooks, err := r.Outbox.Webhooks(ctx, shopOf(ctx))
	byID := make(map[int64]*outbox.Webhook, len(webhooks))
	for _, w := range webhooks {
		byID[w.ID] = w
	}
	return byID, err
}

func eventPayload(e *outbox.Event, err error) (*model.OutboxEventPayload, error) {
	refused, err := userErrors(err)
	return &model.OutboxEventPayload{Event: model.OutboxEvents(e)[0], UserErrors: refused}, err
}

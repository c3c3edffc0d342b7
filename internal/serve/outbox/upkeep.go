package outbox

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// retentionDays is how long a completed or cancelled event is kept.
	retentionDays = 30
	purgeBatch    = 1000
)

// Sweep wakes a worker for each of a shop's webhooks with an event that is due. That takes over
// expired leases, and replaces jobs that died with their process or were deleted by hand.
func (s *Service) Sweep(ctx context.Context, sh *shop.Shop) error {
	due, err := s.db.Shop(sh.ID).WebhooksDue(ctx)
	if len(due) == 0 || err != nil {
		return err
	}
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error { return s.wake(ctx, tx, sh.ID, due...) })
}

// Purge deletes a shop's events that ended long ago, and deleted webhooks that have none left.
func (s *Service) Purge(ctx context.Context, sh *shop.Shop) error {
	q := s.db.Shop(sh.ID)
	err := postgres.InBatches(purgeBatch, func(size int32) (int64, error) { return q.OutboxEventsPurge(ctx, retentionDays, size) })
	if err != nil {
		return err
	}
	return q.WebhooksPurge(ctx, retentionDays)
}

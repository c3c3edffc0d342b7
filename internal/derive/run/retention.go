package run

import (
	"context"
	"errors"
	"time"

	"github.com/shelfrank/shelfrank/internal/derive/board"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

const (
	maxRetentionDays = 36_500
	runMemory        = 30 * 24 * time.Hour
)

func checkRetention(days int) error {
	if days < 0 || days > maxRetentionDays {
		return fault.New(fault.Invalid, "days", "retention must be from 1 to %d days", maxRetentionDays)
	}
	return nil
}

// SetRetention has the shop keep its lists for so many days, or for ever with 0. A longer
// retention publishes again the lists whose metrics are still there.
func (s *Service) SetRetention(ctx context.Context, sh *shop.Shop, actor string, days int) (changed *shop.Shop, err error) {
	if err := checkRetention(days); err != nil {
		return nil, err
	}
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		p, err := s.lock(ctx, tx)
		if err != nil {
			return err
		}
		if err := tx.RetentionSet(ctx, int32(days)); err != nil {
			return err
		}
		if before := int(p.shop.RetentionDays); before > 0 && (days == 0 || days > before) {
			for _, f := range p.formulas.All {
				if err := tx.FormulaMark(ctx, f.ID); err != nil {
					return err
				}
			}
		}
		if changed, err = shop.Current(ctx, tx.Queries); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "retentionSet", TargetID: sh.Slug, Detail: map[string]int{"days": days}})
	})
	return changed, err
}

// Purge removes what runs no longer need, and what is past the shop's retention.
func (s *Service) Purge(ctx context.Context, sh *shop.Shop) error {
	q := s.db.Shop(sh.ID)
	return errors.Join(
		postgres.InBatches(10, func(size int32) (int64, error) { return q.PartitionsPurge(ctx, size) }),
		postgres.InBatches(5000, func(size int32) (int64, error) { return q.ChangesPurge(ctx, board.LogMemory.Seconds(), size) }),
		postgres.InBatches(1000, func(size int32) (int64, error) { return q.RunsPurge(ctx, s.now().Add(-runMemory), size) }),
		s.purgeHistory(ctx, sh),
	)
}

func (s *Service) purgeHistory(ctx context.Context, sh *shop.Shop) error {
	if sh.RetentionDays == 0 && sh.PurgedBefore == shop.Epoch {
		return nil
	}
	// Readers and writers must know that the metrics are going before any is gone.
	var lists, metrics calendar.Date
	err := s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		p, err := s.lock(ctx, tx)
		if err != nil {
			return err
		}
		today := p.shop.Day(s.now())
		lists, metrics = span.OldestEnd(p.shop, today), p.shop.OldestDay(today)
		if any, err := tx.MetricsExist(ctx, p.shop.PurgedBefore, metrics-1); err != nil || !any {
			metrics = p.shop.PurgedBefore
			return err
		}
		return tx.PurgedBeforeSet(ctx, metrics)
	})
	if err != nil {
		return err
	}
	q := s.db.Shop(sh.ID)
	return errors.Join(
		postgres.InBatches(500, func(size int32) (int64, error) { return q.ListsPurge(ctx, lists, size) }),
		postgres.InBatches(200, func(size int32) (int64, error) { return q.BlocksPurge(ctx, metrics, size) }),
		postgres.InBatches(1000, func(size int32) (int64, error) { return q.MarketBlocksPurge(ctx, metrics, size) }),
		postgres.InBatches(20_000, func(size int32) (int64, error) { return q.MetricsPurge(ctx, metrics, size) }),
	)
}

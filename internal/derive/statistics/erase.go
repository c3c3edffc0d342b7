package statistics

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// sweepDelay is how long after an erasure a read that began before it could still put the member's figures in the
// cache.
const sweepDelay = 2 * memo.LoadTimeout

// Erased counts what bore a member's ID.
type Erased struct {
	Events           int64 `json:"events"`
	RejectedMessages int64 `json:"rejectedMessages,omitempty"`
}

// Erase takes a member's ID off their events, removes their statistics from every version, and returns what it changed.
// The events still count for their products and brands.
//
// It works while Redis is down: the transaction records the erasure, and reads of an erased member skip the cache.
func (s *Service) Erase(ctx context.Context, sh *shop.Shop, actor, memberID string) (erased Erased, err error) {
	memberID, err = field.ID("memberId", memberID)
	if err != nil {
		return Erased{}, err
	}
	digest := digestOf(sh, Member, memberID)
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		// The lock guards the imported rows that are part of no order.
		if err := tx.Lock(ctx, postgres.ImportsLock); err != nil {
			return err
		}
		if err := tx.Lock(ctx, postgres.StatisticsLock); err != nil {
			return err
		}
		if err := ledger.Write(ctx, tx, sh, s.now(), func(w *ledger.Writer) (err error) {
			erased.Events, err = w.Erase(ctx, memberID)
			return err
		}); err != nil {
			return err
		}
		if err := tx.MemberErase(ctx, digest, memberID); err != nil {
			return err
		}
		if s.onErase != nil {
			erased.RejectedMessages, err = s.onErase(ctx, tx, memberID)
			if err != nil {
				return err
			}
		}
		// The log can never be edited, so it must not name the member.
		return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "memberErase", Detail: erased})
	})
	if err != nil {
		return Erased{}, err
	}
	// The member's digest stands in the postings and baskets until they are merged, which a job would do in some minutes.
	if err := ledger.MergeLogs(ctx, s.db, sh); err != nil {
		s.log.WarnContext(ctx, "an erased member's postings are left for the next merge", "shop", sh.Slug, "error", err)
	}
	if err := s.forget(ctx, sh, digest); err != nil {
		s.log.WarnContext(ctx, "an erased member's cache entries are left for the next sweep", "shop", sh.Slug, "error", err)
	}
	return erased, nil
}

// Sweep deletes erased members' cache entries again: Redis may have been down the first time, or a
// read under way.
func (s *Service) Sweep(ctx context.Context, sh *shop.Shop) error {
	q := s.db.Shop(sh.ID)
	return postgres.InBatches(100, func(size int32) (int64, error) {
		erasures, err := q.MemberErasuresUnswept(ctx, sweepDelay.Seconds(), size)
		if err != nil {
			return 0, err
		}
		for _, e := range erasures {
			if err := s.forget(ctx, sh, e.Digest); err != nil {
				return 0, err
			}
			if err := q.MemberErasureSwept(ctx, e.Digest, e.ErasedAt); err != nil {
				return 0, err
			}
		}
		return int64(len(erasures)), nil
	})
}

// forget deletes a member's cache entry for each completed run. Runs are kept for 30 days and entries for 25 hours, so
// no entry is missed.
func (s *Service) forget(ctx context.Context, sh *shop.Shop, digest string) error {
	versions, err := s.db.Shop(sh.ID).StatisticsRunsCompleted(ctx)
	if err != nil {
		return err
	}
	keys := make([]string, len(versions))
	for i, v := range versions {
		keys[i] = version(v).cacheKey(Member, digest)
	}
	return s.cache.Forget(ctx, sh.UID, keys)
}

package run

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/retry"
)

// Retry restarts a failed run for an admin.
func (s *Service) Retry(ctx context.Context, sh *shop.Shop, request retry.Request) (restarted *Run, err error) {
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		var r *Run
		restarted, err = retry.Do(ctx, tx, request, retry.Work[*Run]{
			Kind: retry.RankingRun,
			Lock: func() (_ retry.Status, err error) {
				r, err = Lock(ctx, tx, request.ID)
				if err != nil {
					return retry.Status{}, err
				}
				// A run has no count of attempts of its own, so it reports 1. Restart refuses a run that is not FAILED.
				return retry.Status{State: string(r.State), Version: r.Version, Attempts: 1}, nil
			},
			Restart: func() (*Run, error) { return s.Restart(ctx, tx, sh, r) },
		})
		return err
	})
	return restarted, err
}

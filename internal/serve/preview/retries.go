package preview

import (
	"context"
	"errors"
	"fmt"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/retry"
)

// Sweep gives another attempt to the shop's images that failed for a passing reason or are
// stuck, and has its loose blobs deleted. Any number of sweeps may run at once.
func (s *Service) Sweep(ctx context.Context, sh *shop.Shop) error {
	return errors.Join(s.claimDue(ctx, sh), s.collectSoon(ctx, sh))
}

// claimDue counts each retry as it claims it, since a worker that hangs or dies counts nothing.
func (s *Service) claimDue(ctx context.Context, sh *shop.Shop) error {
	// Only what was due at the start, or one sweep could use up all of an image's retries.
	start, err := s.db.Shop(sh.ID).ImageSweepStart(ctx)
	if err != nil {
		return err
	}
	// An image that is waiting its turn behind a backlog is not stuck. One that has not started
	// although no job is waiting has lost its job.
	waiting, err := s.queue.JobList(ctx, river.NewJobListParams().Queues(RenderQueue).States(rivertype.JobStateAvailable).First(1))
	if err != nil {
		return err
	}
	due := dbgen.ImagesClaimParams{
		FailedBefore: start, StuckBefore: start.Add(-s.settings.StuckAfter), QueueEmpty: len(waiting.Jobs) == 0,
		MaxRetries: s.settings.MaxRetries, StuckError: errUnfinished.Error(),
	}
	return postgres.InBatches(s.settings.SweepBatch, func(size int32) (claimed int64, err error) {
		due.Size = size
		err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
			images, err := tx.ImagesClaim(ctx, due)
			if err != nil {
				return err
			}
			claimed = int64(len(images))
			var again []dbgen.ProductImage
			for _, image := range images {
				if image.Work == workQueued {
					again = append(again, image)
				} else if err := s.announce(ctx, tx, sh, outbox.PreviewFailed, image); err != nil {
					return err
				}
			}
			return s.enqueue(ctx, tx, again...)
		})
		return claimed, err
	})
}

// Retry starts a failed image again, with all its retries.
func (s *Service) Retry(ctx context.Context, sh *shop.Shop, request retry.Request) (image *Image, err error) {
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		image, err = retry.Do(ctx, tx, request, retry.Work[*Image]{
			Kind: retry.ProductImage,
			Lock: func() (retry.Status, error) {
				row, err := tx.ImageLock(ctx, request.ID)
				if postgres.NoRows(err) {
					err = errNoImage
				}
				status := retry.Status{State: row.State, Version: row.Version, Attempts: row.Retries + 1}
				if State(row.State) != Failed {
					status.Obstacle = fmt.Sprintf("the image is %s; only one that has FAILED can be retried", row.State)
				}
				return status, err
			},
			Restart: func() (*Image, error) {
				rows, err := s.restart(ctx, tx, request.ID)
				if err != nil {
					return nil, err
				}
				return s.image(sh, rows[0]), nil
			},
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	return image, nil
}

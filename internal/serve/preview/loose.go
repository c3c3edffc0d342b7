package preview

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// writeTime is how long a blob may take to be written and adopted.
	writeTime = time.Hour
	// replacedTime is how long a preview outlives its successor, for the pages that link to it.
	replacedTime = 24 * time.Hour

	collectBatch  = 100
	deletesAtOnce = 8
)

// reserve lists blobs as loose before they are written, so that nothing can strand them.
func (s *Service) reserve(ctx context.Context, sh *shop.Shop, keys ...string) error {
	return s.db.Shop(sh.ID).LooseBlobsInsert(ctx, dbgen.LooseBlobsInsertParams{Keys: keys, KeepSeconds: writeTime.Seconds()})
}

// adopt keeps reserved blobs, if the transaction commits.
func adopt(ctx context.Context, tx postgres.Tx, keys ...string) error {
	adopted, err := tx.LooseBlobsAdopt(ctx, keys)
	if err == nil && adopted < int64(len(keys)) {
		return fmt.Errorf("storing %s took more than %s", keys[0], writeTime)
	}
	return err
}

// retirePreview lets go of the image's preview, if it has one.
func retirePreview(ctx context.Context, tx postgres.Tx, sh *shop.Shop, image dbgen.ProductImage) error {
	if image.Preview == nil {
		return nil
	}
	return tx.LooseBlobsInsert(ctx, dbgen.LooseBlobsInsertParams{
		Keys: previewKeys(sh.UID, *image.Preview), ImageID: &image.ID, KeepSeconds: replacedTime.Seconds(),
	})
}

// discardImage has the original and every preview of a deleted image removed at once.
func (s *Service) discardImage(ctx context.Context, tx postgres.Tx, sh *shop.Shop, image dbgen.ProductImage) error {
	if err := tx.LooseBlobsInsert(ctx, dbgen.LooseBlobsInsertParams{Keys: []string{originalKey(sh.UID, image.Original)}}); err != nil {
		return err
	}
	if err := retirePreview(ctx, tx, sh, image); err != nil {
		return err
	}
	if err := tx.LooseBlobsExpire(ctx, image.ID); err != nil {
		return err
	}
	_, err := s.queue.InsertTx(ctx, tx.Tx, CollectArgs{ShopID: sh.ID}, nil)
	return err
}

// collectSoon queues Collect if it has anything to do.
func (s *Service) collectSoon(ctx context.Context, sh *shop.Shop) error {
	due, err := s.db.Shop(sh.ID).LooseBlobsDue(ctx, 1)
	if len(due) > 0 {
		_, err = s.queue.Insert(ctx, CollectArgs{ShopID: sh.ID}, nil)
	}
	return err
}

// Collect deletes the loose blobs that are due. One stays listed until it is gone.
func (s *Service) Collect(ctx context.Context, sh *shop.Shop) error {
	q := s.db.Shop(sh.ID)
	return postgres.InBatches(collectBatch, func(size int32) (int64, error) {
		keys, err := q.LooseBlobsDue(ctx, size)
		if len(keys) == 0 {
			return 0, err
		}
		deleted := make([]string, len(keys))
		var group errgroup.Group
		group.SetLimit(deletesAtOnce)
		for i, key := range keys {
			group.Go(func() error {
				err := s.blobs.Delete(ctx, key)
				if err == nil {
					deleted[i] = key
				}
				return err
			})
		}
		err = group.Wait()
		deleted = slices.DeleteFunc(deleted, func(key string) bool { return key == "" })
		return int64(len(keys)), errors.Join(err, q.LooseBlobsDelete(ctx, deleted))
	})
}

// Forget arranges for a shop's blobs to go, in the transaction that deletes the shop. A second
// pass takes what uploads and workers were still writing during the first.
func (s *Service) Forget(ctx context.Context, tx postgres.Tx, sh *shop.Shop) error {
	args := PurgeArgs{ShopUID: sh.UID}
	_, err := s.queue.InsertManyTx(ctx, tx.Tx, []river.InsertManyParams{
		{Args: args},
		{Args: args, InsertOpts: &river.InsertOpts{ScheduledAt: time.Now().Add(writeTime)}},
	})
	return err
}

// Purge deletes every blob of a deleted shop.
func (s *Service) Purge(ctx context.Context, shopUID string) error {
	if err := uuid.Validate(shopUID); err != nil {
		return fmt.Errorf("purge shop %q: %w", shopUID, err)
	}
	return s.blobs.DeleteAll(ctx, shopPrefix(shopUID))
}

package preview

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Image work has queues of its own. Upkeep is apart from rendering, so that it never waits
// behind a backlog.
const (
	RenderQueue = "images"
	UpkeepQueue = "image_upkeep"
)

// River's priorities: someone is waiting for a first preview, and nobody for a remake.
const (
	firstPriority  = 1
	remakePriority = 4
)

// RenderArgs is one attempt at an image's preview.
type RenderArgs struct {
	ShopID  int32 `json:"shopId"`
	ImageID int64 `json:"imageId"`
	// Version is the image's, when the attempt was claimed.
	Version int32 `json:"version"`
}

// Kind implements river.JobArgs.
func (RenderArgs) Kind() string { return "image_render" }

// InsertOpts leaves retrying to the sweep.
func (RenderArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: RenderQueue, MaxAttempts: 1}
}

// RemakeArgs queues a shop's previews that bear an old mark.
type RemakeArgs struct {
	ShopID int32 `json:"shopId"`
}

// Kind implements river.JobArgs.
func (RemakeArgs) Kind() string { return "image_remake" }

// InsertOpts implements river.JobArgsWithInsertOpts.
func (RemakeArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: UpkeepQueue} }

// CollectArgs deletes a shop's loose blobs that are due.
type CollectArgs struct {
	ShopID int32 `json:"shopId"`
}

// Kind implements river.JobArgs.
func (CollectArgs) Kind() string { return "image_collect" }

// InsertOpts leaves retrying to the sweep.
func (CollectArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: UpkeepQueue, MaxAttempts: 1}
}

// PurgeArgs deletes every blob of a shop that no longer exists.
type PurgeArgs struct {
	ShopUID string `json:"shopUid"`
}

// Kind implements river.JobArgs.
func (PurgeArgs) Kind() string { return "image_purge" }

// InsertOpts implements river.JobArgsWithInsertOpts.
func (PurgeArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: UpkeepQueue} }

// enqueue adds an attempt for each image, which the transaction has just queued.
func (s *Service) enqueue(ctx context.Context, tx postgres.Tx, images ...dbgen.ProductImage) error {
	if len(images) == 0 {
		return nil
	}
	jobs := make([]river.InsertManyParams, len(images))
	for i, image := range images {
		priority := firstPriority
		if image.Preview != nil {
			priority = remakePriority
		}
		jobs[i] = river.InsertManyParams{
			Args:       RenderArgs{ShopID: image.ShopID, ImageID: image.ID, Version: image.Version},
			InsertOpts: &river.InsertOpts{Priority: priority},
		}
	}
	_, err := s.queue.InsertManyTx(ctx, tx.Tx, jobs)
	return err
}

// restart queues images afresh, with all their retries.
func (s *Service) restart(ctx context.Context, tx postgres.Tx, ids ...int64) ([]dbgen.ProductImage, error) {
	images, err := tx.ImagesRestart(ctx, ids)
	if err != nil {
		return nil, err
	}
	return images, s.enqueue(ctx, tx, images...)
}

package preview

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// start claims the image for an attempt, until it counts as stuck. It finds no row if the image has
// moved on from the attempt's version.
func (s *Service) start(ctx context.Context, sh *shop.Shop, args RenderArgs) (image dbgen.ProductImage, err error) {
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) (err error) {
		image, err = tx.ImageStart(ctx, args.ImageID, args.Version)
		if err != nil {
			return err
		}
		return lease.Grant(ctx, tx.Queries, lease.Image, image.ID, s.settings.StuckAfter)
	})
	return image, err
}

// complete gives the image its preview. A worker that is late changes nothing, and its blobs
// stay loose.
func (s *Service) complete(ctx context.Context, sh *shop.Shop, started dbgen.ProductImage, preview made) error {
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		markVersion, err := tx.WatermarkHold(ctx)
		if err != nil {
			return err
		}
		image, err := tx.ImageComplete(ctx, dbgen.ImageCompleteParams{
			ID: started.ID, Version: started.Version,
			Preview: preview.name, Width: preview.width, Height: preview.height, MarkVersion: preview.markVersion,
		})
		if postgres.NoRows(err) {
			return nil
		} else if err != nil {
			return err
		}
		if err := adopt(ctx, tx, previewKeys(sh.UID, preview.name)...); err != nil {
			return err
		}
		if err := retirePreview(ctx, tx, sh, started); err != nil {
			return err
		}
		if preview.markVersion != markVersion {
			if _, err := s.restart(ctx, tx, image.ID); err != nil {
				return err
			}
		}
		return s.announce(ctx, tx, sh, outbox.PreviewCompleted, image)
	})
}

// fail records an attempt's failure, which is final unless the image has had fewer than
// maxRetries. A worker that is late changes nothing.
func (s *Service) fail(ctx context.Context, sh *shop.Shop, started dbgen.ProductImage, reason string, maxRetries int32) error {
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		image, err := tx.ImageFail(ctx, dbgen.ImageFailParams{
			ID: started.ID, Version: started.Version, Error: fault.Clip(reason), MaxRetries: maxRetries,
		})
		if postgres.NoRows(err) {
			return nil
		} else if err != nil || image.Work != workFailed {
			return err
		}
		return s.announce(ctx, tx, sh, outbox.PreviewFailed, image)
	})
}

// announcement is the data of both preview topics.
type announcement struct {
	ImageID      int64   `json:"imageId,string"`
	ProductID    string  `json:"productId"`
	Version      int32   `json:"version"`
	Retries      int32   `json:"retries"`
	PreviewURL   *string `json:"previewUrl,omitempty"`
	ThumbnailURL *string `json:"thumbnailUrl,omitempty"`
	Width        *int32  `json:"width,omitempty"`
	Height       *int32  `json:"height,omitempty"`
	Error        *string `json:"error,omitempty"`
}

func (s *Service) announce(ctx context.Context, tx postgres.Tx, sh *shop.Shop, topic outbox.Topic, row dbgen.ProductImage) error {
	productID, err := tx.ImageProductID(ctx, row.ProductKey)
	if err != nil {
		return err
	}
	image := s.image(sh, row)
	return s.outbox.Emit(ctx, tx, sh.ID, topic, announcement{
		ImageID: image.ID, ProductID: productID, Version: image.Version, Retries: image.Retries,
		PreviewURL: image.PreviewURL, ThumbnailURL: image.ThumbnailURL, Width: image.Width, Height: image.Height,
		Error: image.Error,
	})
}

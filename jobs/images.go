package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/serve/preview"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// imageTimeout allows for the largest image, its wait for memory, and slow storage.
const imageTimeout = 10 * time.Minute

type imageSweep struct{}

func (imageSweep) Kind() string { return "image_sweep" }

// AddImages adds the jobs that make previews, retry them and clean up after them.
func (s *Set) AddImages(images *preview.Service, settings preview.Settings) {
	s.queue(preview.RenderQueue, settings.Workers)
	s.queue(preview.UpkeepQueue, 4)
	chore[imageSweep](s, settings.SweepInterval, images.Sweep)

	addImageTask(s, func(ctx context.Context, args preview.RenderArgs) error {
		return s.inShop(ctx, args.ShopID, func(sh *shop.Shop) error { return images.Render(ctx, sh, args) })
	})
	addImageTask(s, func(ctx context.Context, args preview.RemakeArgs) error {
		return s.inShop(ctx, args.ShopID, func(sh *shop.Shop) error { return images.Remake(ctx, sh) })
	})
	addImageTask(s, func(ctx context.Context, args preview.CollectArgs) error {
		return s.inShop(ctx, args.ShopID, func(sh *shop.Shop) error { return images.Collect(ctx, sh) })
	})
	addImageTask(s, func(ctx context.Context, args preview.PurgeArgs) error { return images.Purge(ctx, args.ShopUID) })
}

func addImageTask[T river.JobArgs](s *Set, work func(context.Context, T) error) {
	addTask(s, task[T]{work: work, timeout: imageTimeout})
}

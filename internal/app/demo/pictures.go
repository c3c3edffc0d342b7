package demo

import (
	"bytes"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/app/demo/picture"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// addPictures uploads a drawing of each product. The previews follow once workers run.
func addPictures(ctx context.Context, sh *shop.Shop, images *preview.Service) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range Products() {
		group.Go(func() error {
			file, err := picture.PNG(p.Name)
			if err != nil {
				return err
			}
			_, err = images.Add(ctx, sh, "", p.ID, preview.Upload{Content: bytes.NewReader(file), Size: int64(len(file))})
			return err
		})
	}
	return group.Wait()
}

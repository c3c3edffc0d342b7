package preview

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// State is where an image stands, as clients see it.
type State string

// The states. An image stays Completed while its preview is being remade.
const (
	Processing State = "PROCESSING"
	Completed  State = "COMPLETED"
	Failed     State = "FAILED"
)

// The values of an image's work column that the code tells apart.
const (
	workQueued = "queued"
	workRetry  = "retry"
	workFailed = "failed"
)

// Image is a product's image as it is read.
type Image struct {
	ID         int64
	ProductKey int32
	Version    int32
	State      State
	// These four are set once there is a preview, and stay set if a remake fails.
	PreviewURL, ThumbnailURL *string
	Width, Height            *int32

	Retries int32
	// WillRetry is set for a failure that the sweep will take up.
	WillRetry bool
	Error     *string
	CreatedAt time.Time
}

func (s *Service) image(sh *shop.Shop, row dbgen.ProductImage) *Image {
	image := &Image{
		ID: row.ID, ProductKey: row.ProductKey, Version: row.Version, State: State(row.State),
		Width: row.Width, Height: row.Height,
		Retries: row.Retries, WillRetry: row.Work == workRetry, Error: row.Error, CreatedAt: row.CreatedAt,
	}
	if row.Preview != nil {
		preview, thumbnail := previewFiles(*row.Preview)
		image.PreviewURL, image.ThumbnailURL = new(s.url(sh, preview)), new(s.url(sh, thumbnail))
	}
	return image
}

// OfProducts returns each product's images in order, as the role may see them. A storefront
// sees those that have a preview, as completed: a failed remake is no concern of shoppers.
func (s *Service) OfProducts(ctx context.Context, sh *shop.Shop, role shop.Role, productKeys []int32) (map[int32][]*Image, error) {
	rows, err := s.db.Shop(sh.ID).ImagesOfProducts(ctx, productKeys)
	found := make(map[int32][]*Image, len(productKeys))
	for _, row := range rows {
		if role < shop.Backend {
			if row.Preview == nil {
				continue
			}
			row.State = string(Completed)
		}
		found[row.ProductKey] = append(found[row.ProductKey], s.image(sh, row))
	}
	return found, err
}

// List returns the shop's images with an ID below a bound, newest first. State "" is any.
func (s *Service) List(ctx context.Context, sh *shop.Shop, state State, below int64, size int32) ([]*Image, error) {
	rows, err := s.db.Shop(sh.ID).ImageList(ctx, dbgen.ImageListParams{Before: below, State: string(state), Size: size})
	images := make([]*Image, len(rows))
	for i, row := range rows {
		images[i] = s.image(sh, row)
	}
	return images, err
}

var errNoImage = fault.New(fault.NotFound, "id", "there is no such image")

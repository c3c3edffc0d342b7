package preview

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/preview/watermark"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// MaxPerProduct bounds a list that clients cannot page through.
const MaxPerProduct = 50

// Upload is a file that a client sent.
type Upload struct {
	Content io.Reader
	Size    int64
}

// Add stores an original after the product's other images, and queues its preview. It leaves
// the content to the worker to judge. Here and in the other edits, an empty actor is not audited.
func (s *Service) Add(ctx context.Context, sh *shop.Shop, actor, productID string, file Upload) (*Image, error) {
	if err := watermark.CheckFileSize(file.Size); err != nil {
		return nil, refusal("file", err)
	}
	// A refusal should not have to wait for the file to be stored.
	if _, err := roomIn(ctx, s.db.Shop(sh.ID), productID); err != nil {
		return nil, err
	}
	name := rand.Text()
	key := originalKey(sh.UID, name)
	if err := s.reserve(ctx, sh, key); err != nil {
		return nil, err
	}
	if err := s.blobs.Put(ctx, key, originalType, file.Content); err != nil {
		return nil, fmt.Errorf("store the original: %w", err)
	}

	var row dbgen.ProductImage
	err := s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		productKey, err := roomIn(ctx, tx.Queries, productID)
		if err != nil {
			return err
		}
		if err := adopt(ctx, tx, key); err != nil {
			return err
		}
		if err := tx.WatermarkEnsure(ctx, defaultOpacity); err != nil {
			return err
		}
		row, err = tx.ImageInsert(ctx, productKey, name)
		if err != nil {
			return err
		}
		if err := s.enqueue(ctx, tx, row); err != nil {
			return err
		}
		return record(ctx, tx, audit.Change{Actor: actor, Action: "productImageAdd", TargetID: strconv.FormatInt(row.ID, 10)})
	})
	if err != nil {
		return nil, err
	}
	return s.image(sh, row), nil
}

// Delete removes an image. Its blobs follow as soon as a worker gets to them.
func (s *Service) Delete(ctx context.Context, sh *shop.Shop, actor string, id int64) error {
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		row, err := tx.ImageDelete(ctx, id)
		if postgres.NoRows(err) {
			return errNoImage
		} else if err != nil {
			return err
		}
		if err := s.discardImage(ctx, tx, sh, row); err != nil {
			return err
		}
		return record(ctx, tx, audit.Change{Actor: actor, Action: "productImageDelete", TargetID: strconv.FormatInt(id, 10)})
	})
}

// Reorder puts the given images of a product first. The others follow in the order that they
// had, so an upload in the meantime is no conflict. It returns all the product's images.
func (s *Service) Reorder(ctx context.Context, sh *shop.Shop, actor, productID string, first []int64) ([]*Image, error) {
	var productKey int32
	err := s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) (err error) {
		productKey, err = lockProduct(ctx, tx.Queries, productID)
		if err != nil {
			return err
		}
		rest, err := tx.ImagesOfProductLock(ctx, productKey)
		if err != nil {
			return err
		}
		for i, id := range first {
			at := slices.IndexFunc(rest, func(row dbgen.ImagesOfProductLockRow) bool { return row.ID == id })
			switch {
			case slices.Contains(first[:i], id):
				return fault.New(fault.Invalid, "imageIds", "image %d is given twice", id).At(i)
			case at < 0:
				return fault.New(fault.NotFound, "imageIds", "the product has no such image").At(i)
			}
			rest = slices.Delete(rest, at, at+1)
		}
		slices.SortFunc(rest, func(a, b dbgen.ImagesOfProductLockRow) int { return cmp.Compare(a.Position, b.Position) })
		order := slices.Clone(first)
		for _, row := range rest {
			order = append(order, row.ID)
		}
		if err := tx.ImagesPosition(ctx, order); err != nil {
			return err
		}
		return record(ctx, tx, audit.Change{Actor: actor, Action: "productImagesReorder", TargetID: productID})
	})
	if err != nil {
		return nil, err
	}
	images, err := s.OfProducts(ctx, sh, shop.Backend, []int32{productKey})
	return images[productKey], err
}

// lockProduct returns a product's key. The lock orders changes to its list of images.
func lockProduct(ctx context.Context, q *dbgen.Queries, productID string) (int32, error) {
	productID, err := field.ID("productId", productID)
	if err != nil {
		return 0, err
	}
	key, err := q.ImageProductLock(ctx, productID)
	if postgres.NoRows(err) {
		return 0, fault.New(fault.NotFound, "productId", "there is no product %q: create it with productsUpsert first", productID)
	}
	return key, err
}

// roomIn is lockProduct for a product that can take another image.
func roomIn(ctx context.Context, q *dbgen.Queries, productID string) (int32, error) {
	key, err := lockProduct(ctx, q, productID)
	if err != nil {
		return 0, err
	}
	images, err := q.ImagesOfProducts(ctx, []int32{key})
	if len(images) >= MaxPerProduct {
		return 0, fault.New(fault.LimitExceeded, "productId", "the product has reached the limit of %d images", MaxPerProduct)
	}
	return key, err
}

// refusal makes a fault of an error that is the file's own, and passes any other through.
func refusal(argument string, err error) error {
	switch {
	case errors.Is(err, watermark.ErrOversized):
		return fault.New(fault.LimitExceeded, argument, "%s", err)
	case errors.Is(err, watermark.ErrUnreadable):
		return fault.New(fault.Invalid, argument, "%s", err)
	}
	return err
}

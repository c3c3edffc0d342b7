package preview

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/preview/watermark"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// What clients are told of a failure that may pass. Its cause can name hosts and paths, and
// goes to the job's error instead.
var (
	errNoOriginal = errors.New("the original is missing from storage")
	errReading    = errors.New("the original could not be read from storage")
	errWriting    = errors.New("the preview could not be written to storage")
	errUnfinished = errors.New("making the preview did not finish: the worker stopped or ran out of time")
)

// made is a stored preview that no image has adopted yet.
type made struct {
	name          string
	width, height int32
	markVersion   int32
}

// Render makes one attempt, and records how it went. It does nothing if the image has moved on
// from the attempt's version. It returns the cause of a failure that may pass. If ctx is cancelled
// it records nothing, so that the same attempt can be made again.
func (s *Service) Render(ctx context.Context, sh *shop.Shop, args RenderArgs) error {
	image, err := s.start(ctx, sh, args)
	if postgres.NoRows(err) {
		return nil
	} else if err != nil {
		return err
	}
	preview, err := s.make(ctx, sh, image)
	if err == nil {
		err = s.complete(ctx, sh, image, preview)
	}
	if err == nil {
		s.attempts.WithLabelValues("completed").Inc()
		return nil
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}

	ctx, cancel := lease.WithGrace(ctx)
	defer cancel()
	if refused := fault.As(refusal("", err)); refused != nil {
		s.attempts.WithLabelValues("refused").Inc()
		return s.fail(ctx, sh, image, refused.Message, 0)
	}
	s.attempts.WithLabelValues("failed").Inc()
	return errors.Join(err, s.fail(ctx, sh, image, passingReason(err), s.settings.MaxRetries))
}

func passingReason(err error) string {
	for _, reason := range []error{errNoOriginal, errReading, errWriting} {
		if errors.Is(err, reason) {
			return reason.Error()
		}
	}
	return errUnfinished.Error()
}

func (s *Service) make(ctx context.Context, sh *shop.Shop, image dbgen.ProductImage) (made, error) {
	style, err := s.db.Shop(sh.ID).WatermarkGet(ctx)
	if err != nil {
		return made{}, err
	}
	mark, err := markOf(sh, style)
	if err != nil {
		return made{}, err
	}
	result, err := s.draw(ctx, originalKey(sh.UID, image.Original), mark, style.Opacity)
	if err != nil {
		return made{}, err
	}

	name := rand.Text()
	keys := previewKeys(sh.UID, name)
	if err := s.reserve(ctx, sh, keys...); err != nil {
		return made{}, err
	}
	for i, file := range [][]byte{result.Preview, result.Thumbnail} {
		if err := s.blobs.Put(ctx, keys[i], previewType, bytes.NewReader(file)); err != nil {
			return made{}, fmt.Errorf("%w: %w", errWriting, err)
		}
	}
	return made{name: name, width: int32(result.Width), height: int32(result.Height), markVersion: style.Version}, nil
}

// draw makes the preview and thumbnail of a stored original.
func (s *Service) draw(ctx context.Context, key string, mark *watermark.Mark, opacity float64) (result watermark.Result, err error) {
	original, err := s.blobs.Open(ctx, key)
	if blobstore.Missing(err) {
		// It may come back: the volume could be unmounted, or half restored.
		return result, fmt.Errorf("%w: %w", errNoOriginal, err)
	} else if err != nil {
		return result, fmt.Errorf("%w: %w", errReading, err)
	}
	defer original.Close()
	err = s.withPicture(ctx, Upload{Content: original, Size: original.Size()}, func(source *watermark.Original) (err error) {
		result, err = source.Render(ctx, mark, opacity)
		return err
	})
	return result, err
}

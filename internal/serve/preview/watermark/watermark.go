// Package watermark turns an uploaded picture into a marked preview and
// thumbnail. It deals in bytes and pixels only: no storage and no database.
//
// The work has two steps so that a caller can set memory aside in between:
// [Inspect] reads the headers, and [Original.Render] decodes.
package watermark

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/kovidgoyal/imaging"
	"golang.org/x/sync/errgroup"
)

const (
	// PreviewSide is the longest side of a preview, in pixels.
	PreviewSide = 1200
	// ThumbnailSide is the longest side of a thumbnail, in pixels.
	ThumbnailSide = 256
)

// These two kinds of error are properties of the file, so trying again cannot
// help. Errors that wrap them are fit to show to whoever sent the file.
var (
	ErrUnreadable = errors.New("the image is unreadable")
	ErrOversized  = errors.New("the image is too large")
)

// Result holds a picture's two PNG files, which are sRGB and carry no metadata.
type Result struct {
	Preview, Thumbnail []byte
	// Width and Height are the preview's.
	Width, Height int
}

// Render makes the preview and the thumbnail. Opacity runs from 0 to 1. It
// fails with [ErrUnreadable] or with the context's error.
func (s *Original) Render(ctx context.Context, mark *Mark, opacity float64) (Result, error) {
	preview, err := s.picture(ctx, PreviewSide)
	if err != nil {
		return Result{}, err
	}
	// The thumbnail gets a mark of its own, as the preview's would shrink to a blur.
	clean := imaging.Clone(preview)
	result := Result{Width: preview.Rect.Dx(), Height: preview.Rect.Dy()}

	var group errgroup.Group
	group.Go(func() (err error) {
		thumbnail := shrinkNRGBA(clean, fit(clean.Rect.Size(), ThumbnailSide))
		mark.stamp(thumbnail, opacity)
		result.Thumbnail, err = encode(thumbnail)
		return err
	})
	group.Go(func() (err error) {
		mark.stamp(preview, opacity)
		result.Preview, err = encode(preview)
		return err
	})
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return result, nil
}

// picture decodes the source to an upright sRGB image no longer than side. It
// shrinks first, so that colour and rotation cost the same for any size of original.
func (s *Original) picture(ctx context.Context, side int) (_ *image.NRGBA, err error) {
	defer panicIsUnreadable(&err)

	decoded, err := s.format.decode(ctx, s.data)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, s.format.damaged(err)
	}
	meta := s.meta
	size := fit(decoded.Bounds().Size(), side)

	if inks, ok := decoded.(*image.CMYK); ok {
		return upright(cmykToSRGB(shrinkCMYK(inks, size), meta), meta.orientation), nil
	}
	small := shrink(decoded, size, s.format.levels)
	toSRGB(small, meta)
	return upright(small, meta.orientation), nil
}

// fit scales size down, never up, until neither side is longer than side.
func fit(size image.Point, side int) image.Point {
	long := max(size.X, size.Y)
	if long <= side {
		return size
	}
	scale := func(n int) int { return max(1, (n*side+long/2)/long) }
	return image.Pt(scale(size.X), scale(size.Y))
}

func encode(img image.Image) ([]byte, error) {
	var buf bytes.Buffer
	// On photographs the higher levels take several times as long to save a few percent.
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&buf, img); err != nil {
		return nil, fmt.Errorf("encode PNG: %w", err)
	}
	return buf.Bytes(), nil
}

// panicIsUnreadable is deferred around decoders. One that panics on a file
// will panic on it every time.
func panicIsUnreadable(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: its data could not be decoded (%v)", ErrUnreadable, cause)
	}
}

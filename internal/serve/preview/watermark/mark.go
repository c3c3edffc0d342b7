package watermark

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"

	"github.com/kovidgoyal/imaging"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

const (
	tilesAcross = 15
	// minTile keeps the mark legible on narrow images, which get fewer tiles.
	minTile = 40
	// tileFill is the share of a tile that the turned mark spans.
	tileFill = 0.92
	// logoSide is ample for the largest tile, PreviewSide / tilesAcross.
	logoSide = 256
)

// Mark is the picture that is tiled over previews. It is safe for concurrent use.
type Mark struct {
	art image.Image
}

// Logo reduces the source to the small PNG that [LogoMark] takes. It fails
// like [Original.Render], and refuses a picture that would leave no mark.
func (s *Original) Logo(ctx context.Context) ([]byte, error) {
	logo, err := s.picture(ctx, logoSide)
	if err != nil {
		return nil, err
	}
	for i := 3; i < len(logo.Pix); i += 4 {
		if logo.Pix[i] != 0 {
			return encode(logo)
		}
	}
	return nil, fmt.Errorf("%w: it is fully transparent", ErrUnreadable)
}

// LogoMark makes a mark of what [Original.Logo] returned. It keeps the logo's
// own colours and transparency.
func LogoMark(logo []byte) (*Mark, error) {
	art, err := png.Decode(bytes.NewReader(logo))
	if err != nil {
		return nil, fmt.Errorf("decode logo: %w", err)
	}
	return &Mark{art: art}, nil
}

// tile draws the mark in a square, turned 45° to rise from left to right.
func (m *Mark) tile(side int) *image.NRGBA {
	bounds := m.art.Bounds()
	w, h := float64(bounds.Dx()), float64(bounds.Dy())
	// Turned, the mark spans (w+h)·cos 45° each way, so k is its scale times cos 45°.
	k, centre := tileFill*float64(side)/(w+h), float64(side)/2
	turn := f64.Aff3{
		k, k, centre - k*(w+h)/2,
		-k, k, centre - k*(h-w)/2,
	}
	// A transform leaves the edge of its source jagged, unless that edge is transparent.
	margin := int(math.Ceil(2 / k))
	padded := image.NewRGBA(bounds.Inset(-margin))
	draw.Draw(padded, bounds, m.art, bounds.Min, draw.Src)

	tile := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.CatmullRom.Transform(tile, turn, padded, padded.Rect, draw.Src, nil)
	return imaging.Clone(tile)
}

// stamp lays tiles over img, one of them at its centre. Where img is
// transparent, the mark alone shows.
func (m *Mark) stamp(img *image.NRGBA, opacity float64) {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	side := max((w+tilesAcross/2)/tilesAcross, min(minTile, max(w, h)))
	tile := m.tile(side)
	for i := 3; i < len(tile.Pix); i += 4 {
		tile.Pix[i] = byte(math.Round(float64(tile.Pix[i]) * opacity))
	}

	start := func(length int) int { return (side - (length-side)/2%side) % side }
	startX, startY := start(w), start(h)
	for y := range h {
		row := img.Pix[y*img.Stride:][:4*w]
		tileRow := tile.Pix[(y+startY)%side*tile.Stride:][:4*side]
		for over := tileRow[4*startX:]; len(row) > 0; over = tileRow {
			n := min(len(over), len(row))
			blend(row[:n], over[:n])
			row = row[n:]
		}
	}
}

// blend composites one run of pixels over another. Neither is premultiplied.
func blend(under, over []byte) {
	for ; len(under) >= 4 && len(over) >= 4; under, over = under[4:], over[4:] {
		if over[3] == 0 {
			continue
		}
		top := uint32(over[3]) * 255
		bottom := uint32(under[3]) * (255 - uint32(over[3]))
		total := top + bottom
		for c := range 3 {
			under[c] = byte((uint32(over[c])*top + uint32(under[c])*bottom + total/2) / total)
		}
		under[3] = byte((total + 127) / 255)
	}
}

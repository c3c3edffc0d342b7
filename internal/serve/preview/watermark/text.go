package watermark

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	fontSize = 32
	outline  = 2
	// lineLength is about as many letters as stay legible across one tile.
	lineLength = 12
)

var boldFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// TextMark makes a mark of a shop's slug. The letters are white with a black
// outline, so that they show on any background.
func TextMark(text string) (*Mark, error) {
	bold, err := boldFont()
	if err != nil {
		return nil, fmt.Errorf("parse font: %w", err)
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		return nil, fmt.Errorf("size font: %w", err)
	}

	lines := wrap(text)
	var width int
	for _, line := range lines {
		width = max(width, font.MeasureString(face, line).Ceil())
	}
	metrics := face.Metrics()
	letters := image.NewAlpha(image.Rect(0, 0, width+2*outline, len(lines)*metrics.Height.Ceil()+2*outline))
	pen := font.Drawer{Dst: letters, Src: image.Opaque, Face: face}
	for i, line := range lines {
		pen.Dot = fixed.P((letters.Rect.Dx()-pen.MeasureString(line).Ceil())/2, outline+i*metrics.Height.Ceil()+metrics.Ascent.Ceil())
		pen.DrawString(line)
	}

	art := image.NewRGBA(letters.Rect)
	for dy := -outline; dy <= outline; dy++ {
		for dx := -outline; dx <= outline; dx++ {
			draw.DrawMask(art, art.Rect, image.Black, image.Point{}, letters, image.Pt(dx, dy), draw.Over)
		}
	}
	draw.DrawMask(art, art.Rect, image.White, image.Point{}, letters, image.Point{}, draw.Over)
	return &Mark{art: art}, nil
}

// wrap breaks a long slug into lines, after hyphens where it can. The longer
// the slug, the longer the lines, so that the block stays wider than it is high.
func wrap(text string) []string {
	limit := max(lineLength, int(2*math.Sqrt(float64(len(text)))))
	lines := []string{""}
	for word := range strings.SplitAfterSeq(text, "-") {
		for part := range slices.Chunk([]rune(word), limit+1) {
			if last := len(lines) - 1; lines[last] == "" || len(lines[last])+len(part) <= limit {
				lines[last] += string(part)
			} else {
				lines = append(lines, string(part))
			}
		}
	}
	return lines
}

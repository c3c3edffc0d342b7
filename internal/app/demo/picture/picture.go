// Package picture draws the sample shop's products as flat illustrations.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"golang.org/x/image/vector"
)

// side is a picture's width and height in pixels. Shapes are placed on a grid of 100 by 100.
const side = 600

// A paint is a role in a drawing's palette, such as the product's own colour or its shadow.
type paint int

const (
	body   paint = iota // the product's own colour
	shade               // darker than the body
	tint                // lighter than the body
	back                // the backdrop, which also makes holes
	shadow              // on the floor
	cream
	gold
	wood
	ink
	leaf
)

// A drawing's shapes are painted in order.
type drawing struct {
	colour uint32
	shapes []shape
}

func (d drawing) mix(p paint) color.RGBA {
	blend := func(a, b uint32, share float64) color.RGBA {
		channel := func(shift int) uint8 {
			return uint8(float64(a>>shift&0xff)*(1-share) + float64(b>>shift&0xff)*share)
		}
		return color.RGBA{channel(16), channel(8), channel(0), 0xff}
	}
	const paper, dark = 0xfffaf0, 0x2b2d3a
	switch p {
	case body:
		return blend(d.colour, paper, 0)
	case shade:
		return blend(d.colour, dark, 0.28)
	case tint:
		return blend(d.colour, paper, 0.38)
	case shadow:
		return blend(d.colour, paper, 0.66)
	case back:
		return blend(d.colour, paper, 0.8)
	default:
		fixed := map[paint]uint32{cream: paper, gold: 0xf2b544, wood: 0xb98552, ink: dark, leaf: 0x4f9460}
		return blend(fixed[p], paper, 0)
	}
}

// PNG returns the picture of the product with that name.
func PNG(name string) ([]byte, error) {
	d, ok := drawings[name]
	if !ok {
		return nil, fmt.Errorf("there is no drawing of %q", name)
	}
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(img, img.Rect, image.NewUniform(d.mix(back)), image.Point{}, draw.Src)
	var pen vector.Rasterizer
	for _, s := range append([]shape{oval(shadow, 50, 85, 33, 3.5)}, d.shapes...) {
		s.fill(&pen, img, d.mix(s.paint))
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	return file.Bytes(), err
}

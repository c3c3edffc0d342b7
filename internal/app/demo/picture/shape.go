package picture

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

type point struct{ x, y float64 }

// A shape is a polygon with rounded corners. Each curve begins up to round grid units from its corner.
type shape struct {
	paint   paint
	round   float64
	corners []point
}

// poly takes the corners as x, y, x, y and so on.
func poly(p paint, round float64, xy ...float64) shape {
	s := shape{paint: p, round: round}
	for i := 0; i+1 < len(xy); i += 2 {
		s.corners = append(s.corners, point{xy[i], xy[i+1]})
	}
	return s
}

// even returns a polygon that is mirrored about x = 50. It takes the corners of the left half.
func even(p paint, round float64, xy ...float64) shape {
	s := poly(p, round, xy...)
	for i := len(s.corners) - 1; i >= 0; i-- {
		s.corners = append(s.corners, point{100 - s.corners[i].x, s.corners[i].y})
	}
	return s
}

func box(p paint, round, left, top, right, bottom float64) shape {
	return poly(p, round, left, top, right, top, right, bottom, left, bottom)
}

func line(p paint, width, x0, y0, x1, y1 float64) shape {
	scale := width / 2 / math.Hypot(x1-x0, y1-y0)
	dx, dy := (y0-y1)*scale, (x1-x0)*scale
	return poly(p, width/2, x0+dx, y0+dy, x1+dx, y1+dy, x1-dx, y1-dy, x0-dx, y0-dy)
}

func oval(p paint, x, y, rx, ry float64) shape {
	const corners = 24
	s := shape{paint: p, round: math.Inf(1)}
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		s.corners = append(s.corners, point{x + rx*cos, y + ry*sin})
	}
	return s
}

func disc(p paint, x, y, r float64) shape { return oval(p, x, y, r, r) }

// fill paints the shape. It rasterizes only the shape's own bounds, as most shapes are small.
func (s shape) fill(pen *vector.Rasterizer, img *image.RGBA, c color.Color) {
	const scale = side / 100.0
	var bounds image.Rectangle
	for _, p := range s.corners {
		x, y := int(p.x*scale), int(p.y*scale)
		bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
	}
	bounds = bounds.Intersect(img.Rect)
	// toward returns the pixel at which a corner's curve meets the edge to a neighbour.
	toward := func(corner, neighbour point) (x, y float32) {
		dx, dy := neighbour.x-corner.x, neighbour.y-corner.y
		var share float64
		if length := math.Hypot(dx, dy); length > 0 {
			share = min(s.round/length, 0.5)
		}
		return float32((corner.x+dx*share)*scale) - float32(bounds.Min.X), float32((corner.y+dy*share)*scale) - float32(bounds.Min.Y)
	}

	pen.Reset(bounds.Dx(), bounds.Dy())
	n := len(s.corners)
	pen.MoveTo(toward(s.corners[n-1], s.corners[0]))
	for i, corner := range s.corners {
		pen.LineTo(toward(corner, s.corners[(i+n-1)%n]))
		x, y := toward(corner, corner)
		endX, endY := toward(corner, s.corners[(i+1)%n])
		pen.QuadTo(x, y, endX, endY)
	}
	pen.ClosePath()
	pen.Draw(img, bounds, image.NewUniform(c), image.Point{})
}

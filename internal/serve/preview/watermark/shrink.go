package watermark

import (
	"image"

	"github.com/kovidgoyal/imaging"
)

// levels says which byte values stand for black, white and full colour in Y'CbCr.
type levels struct {
	black        int32
	luma, chroma float64 // the gains that stretch them to 0..255
}

var (
	// fullLevels is JPEG's.
	fullLevels = levels{black: 0, luma: 1, chroma: 1}
	// studioLevels is lossy WebP's. Read as JPEG's, which is what
	// [image.YCbCr] does, black and white both turn grey.
	studioLevels = levels{black: 16, luma: 255.0 / 219, chroma: 255.0 / 224}
)

// shrink scales a decoded image to size, in the colour space that it came in.
func shrink(img image.Image, size image.Point, l levels) *image.NRGBA {
	switch img := img.(type) {
	case *image.YCbCr:
		return shrinkYCbCr(img, size, l)
	case *image.NYCbCrA:
		// Colour under transparent pixels must not bleed, so join the planes before scaling.
		joined := shrinkYCbCr(&img.YCbCr, img.Rect.Size(), l)
		for y := range img.Rect.Dy() {
			for x, alpha := range img.A[y*img.AStride:][:img.Rect.Dx()] {
				joined.Pix[y*joined.Stride+4*x+3] = alpha
			}
		}
		return shrinkNRGBA(joined, size)
	default:
		return shrinkNRGBA(img, size)
	}
}

// shrinkNRGBA scales any image, weighting colour by alpha. It always returns a new image.
func shrinkNRGBA(img image.Image, size image.Point) *image.NRGBA {
	if img.Bounds().Size() == size {
		return imaging.Clone(img)
	}
	if img, ok := img.(*image.NRGBA); ok && img.Opaque() {
		out := image.NewNRGBA(image.Rectangle{Max: size})
		shrinkInterleaved(out.Pix, size, img.Pix, img.Stride, img.Rect.Size())
		return out
	}
	return imaging.AsNRGBA(imaging.Resize(img, size.X, size.Y, imaging.CatmullRom))
}

// shrinkCMYK keeps the four inks, which a colour profile needs.
func shrinkCMYK(img *image.CMYK, size image.Point) *image.CMYK {
	out := image.NewCMYK(image.Rectangle{Max: size})
	shrinkInterleaved(out.Pix, size, img.Pix, img.Stride, img.Rect.Size())
	return out
}

// shrinkInterleaved scales four independent channels.
func shrinkInterleaved(dst []byte, to image.Point, src []byte, stride int, from image.Point) {
	// Transposed, every fourth row belongs to one channel.
	turned := plane{src, stride, 4 * from.X, from.Y}.resampleColumns(to.Y, float64(from.Y))
	for c := range 4 {
		channel := plane{turned.pix[c*turned.stride:], 4 * turned.stride, to.Y, from.X}
		for i, v := range channel.resampleColumns(to.X, float64(from.X)).pix {
			dst[4*i+c] = v
		}
	}
}

var chromaSteps = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1},
	image.YCbCrSubsampleRatio422: {2, 1},
	image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2},
	image.YCbCrSubsampleRatio411: {4, 1},
	image.YCbCrSubsampleRatio410: {4, 2},
}

// shrinkYCbCr scales the planes as they are, and converts only the result to RGB.
func shrinkYCbCr(img *image.YCbCr, size image.Point, l levels) *image.NRGBA {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	scaled := func(pix []byte, stride int, step image.Point) []byte {
		p := plane{pix, stride, (w + step.X - 1) / step.X, (h + step.Y - 1) / step.Y}
		return p.resample(size.X, size.Y, float64(w)/float64(step.X), float64(h)/float64(step.Y)).pix
	}
	step := chromaSteps[img.SubsampleRatio]
	lumas := scaled(img.Y, img.YStride, image.Pt(1, 1))
	blues, reds := scaled(img.Cb, img.CStride, step), scaled(img.Cr, img.CStride, step)

	// BT.601, in 16.16 fixed point.
	fixed := func(v float64) int32 { return int32(v*(1<<16) + 0.5) }
	gain := fixed(l.luma)
	redCr, greenCb := fixed(1.402*l.chroma), fixed(0.344136*l.chroma)
	greenCr, blueCb := fixed(0.714136*l.chroma), fixed(1.772*l.chroma)

	out := image.NewNRGBA(image.Rectangle{Max: size})
	for i, luma := range lumas {
		y := (int32(luma)-l.black)*gain + 1<<15
		cb, cr := int32(blues[i])-128, int32(reds[i])-128
		px := out.Pix[4*i : 4*i+4 : 4*i+4]
		px[0] = clampByte((y + redCr*cr) >> 16)
		px[1] = clampByte((y - greenCb*cb - greenCr*cr) >> 16)
		px[2] = clampByte((y + blueCb*cb) >> 16)
		px[3] = 0xff
	}
	return out
}

package watermark

import (
	"image"

	"github.com/kovidgoyal/imaging"
)

// turns undoes each EXIF orientation. The library's angles are counter-clockwise.
var turns = map[int]func(image.Image) image.Image{
	2: imaging.FlipH,
	3: imaging.Rotate180,
	4: imaging.FlipV,
	5: imaging.Transpose,
	6: imaging.Rotate270,
	7: imaging.Transverse,
	8: imaging.Rotate90,
}

func upright(img *image.NRGBA, orientation int) *image.NRGBA {
	turn, ok := turns[orientation]
	if !ok {
		return img
	}
	return imaging.AsNRGBA(turn(img))
}

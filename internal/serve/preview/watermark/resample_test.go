package watermark

import (
	"image"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/draw"
)

// The library's resizer is the model. It works in floating point throughout,
// so the packed one may differ by the rounding of its two passes.
func TestResampleMatchesLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 300 {
		src := image.NewGray(image.Rect(0, 0, 1+random.IntN(70), 1+random.IntN(70)))
		for i := range src.Pix {
			// Away from 0 and 255, where the first pass clips what overshoots.
			src.Pix[i] = byte(40 + random.IntN(176))
		}
		want := image.NewGray(image.Rect(0, 0, 1+random.IntN(70), 1+random.IntN(70)))
		draw.CatmullRom.Scale(want, want.Rect, src, src.Rect, draw.Src, nil)

		w, h := src.Rect.Dx(), src.Rect.Dy()
		got := plane{src.Pix, src.Stride, w, h}.resample(want.Rect.Dx(), want.Rect.Dy(), float64(w), float64(h))
		for i, v := range want.Pix {
			if max(v, got.pix[i])-min(v, got.pix[i]) > 2 {
				t.Fatalf("%v to %v: sample %d is %d, want %d", src.Rect.Max, want.Rect.Max, i, got.pix[i], v)
			}
		}
	}
}

func TestResampleClipsOvershoot(t *testing.T) {
	// Even columns step from black to white and odd ones from white to black, so that lanes ring against each other.
	src := plane{make([]byte, 9*20), 9, 9, 20}
	for i := range src.pix {
		if (i/9 < 10) == (i%9%2 == 1) {
			src.pix[i] = 255
		}
	}
	got := src.resampleColumns(10, 20)
	for x := range 9 {
		before, after := got.pix[10*x+3], got.pix[10*x+6]
		if before != src.pix[x] || after != 255-src.pix[x] {
			t.Errorf("column %d has %d and %d on either side of the step", x, before, after)
		}
	}
}

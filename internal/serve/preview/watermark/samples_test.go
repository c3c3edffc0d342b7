package watermark

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"testing"

	"github.com/kovidgoyal/imaging"
)

// TestSamples reads public test images, which are kept beside the repository.
func TestSamples(t *testing.T) {
	t.Parallel()
	samples := os.DirFS("../../../../../shared/data/images")
	paths, _ := fs.Glob(samples, "*/*.*")
	if len(paths) == 0 {
		t.Skip("the sample images are not beside the repository")
	}

	pictures := map[string]*image.NRGBA{}
	for _, path := range paths {
		file, err := fs.ReadFile(samples, path)
		if err != nil {
			t.Fatal(err)
		}
		pictures[path] = unmarked(t, file)
		marked := imaging.Clone(pictures[path])
		textMark(t).stamp(marked, 0.25)
		if share := markedShare(marked, pictures[path]); share == 0 || share > 0.5 {
			t.Errorf("the mark covers %.3f of %s", share, path)
		}
	}

	agree := func(a, b string, tolerance float64) {
		t.Helper()
		if p, q := pictures[a], pictures[b]; p.Rect != q.Rect {
			t.Errorf("%s is %v, and %s is %v", a, p.Rect.Max, b, q.Rect.Max)
		} else if got := meanDistance(p, q); got > tolerance {
			t.Errorf("%s is %.2f from %s on average, want at most %v", a, got, b, tolerance)
		}
	}
	agree("jpeg/video-001.cmyk.jpeg", "jpeg/video-001.cmyk.png", 1)
	agree("jpeg/video-001.progressive.jpeg", "jpeg/video-001.jpeg", 1)
	agree("pngsuite/basi6a16.png", "pngsuite/basn6a16.png", 0)
	// The lossy encoding itself accounts for about 6.
	agree("webp/yellow_rose.lossy-with-alpha.webp", "webp/yellow_rose.lossless.webp", 7)
	wantColour(t, pictures["webp/yellow_rose.lossy.webp"], 395, 295, white)
	for orientation := 2; orientation <= 8; orientation++ {
		// Each shows its own number, so they differ a little.
		agree(fmt.Sprintf("exif-orientation/Landscape_%d.jpg", orientation), "exif-orientation/Landscape_1.jpg", 4)
	}
}

// meanDistance compares one row in seven. It leaves out pixels that are transparent in both images.
func meanDistance(a, b *image.NRGBA) float64 {
	var sum, count float64
	for y := 0; y < a.Rect.Dy(); y += 7 {
		for x := range a.Rect.Dx() {
			if p, q := a.NRGBAAt(x, y), b.NRGBAAt(x, y); p.A > 0 || q.A > 0 {
				sum += float64(distance(p, q))
				count++
			}
		}
	}
	return sum / count
}

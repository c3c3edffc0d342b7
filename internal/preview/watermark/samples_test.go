package watermark

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
)

// samples holds public test images, which are kept beside the repository.
const samples = "../../../../shared/data/images"

func needSamples(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(samples); err != nil {
		t.Skipf("the sample images are absent: %v", err)
	}
}

func readSample(t *testing.T, path string) []byte {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEverySampleIsMarked(t *testing.T) {
	needSamples(t)
	paths, err := filepath.Glob(samples + "/*/*.*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			file := readSample(t, path)
			preview := decodePNG(t, renderWith(t, file, textMark(t)).Preview)
			if share := markedShare(preview, unmarked(t, file)); share == 0 || share > 0.5 {
				t.Errorf("the mark covers %.3f of the preview", share)
			}
		})
	}
}

func TestSamplesOfOnePictureAgree(t *testing.T) {
	needSamples(t)
	type pair struct {
		a, b      string
		tolerance float64
	}
	pairs := []pair{
		{"jpeg/video-001.cmyk.jpeg", "jpeg/video-001.cmyk.png", 1},
		{"jpeg/video-001.progressive.jpeg", "jpeg/video-001.jpeg", 1},
		{"webp/yellow_rose.lossy-with-alpha.webp", "webp/yellow_rose.lossless.webp", 7}, // the loss itself is about 6
		{"pngsuite/basi6a16.png", "pngsuite/basn6a16.png", 0},
	}
	for orientation := 2; orientation <= 8; orientation++ {
		// Each shows its own number, so they differ a little.
		pairs = append(pairs, pair{fmt.Sprintf("exif-orientation/Landscape_%d.jpg", orientation), "exif-orientation/Landscape_1.jpg", 4})
	}
	for _, p := range pairs {
		t.Run(p.a, func(t *testing.T) {
			t.Parallel()
			a, b := unmarked(t, readSample(t, samples+"/"+p.a)), unmarked(t, readSample(t, samples+"/"+p.b))
			if a.Rect != b.Rect {
				t.Fatalf("the sizes are %v and %v", a.Rect.Max, b.Rect.Max)
			}
			if got := meanDistance(a, b); got > p.tolerance {
				t.Errorf("pixels are %.2f apart on average, want at most %v", got, p.tolerance)
			}
		})
	}
}

func TestLossyWebPWhiteIsWhite(t *testing.T) {
	needSamples(t)
	wantColour(t, unmarked(t, readSample(t, samples+"/webp/yellow_rose.lossy.webp")), 395, 295, white)
}

// meanDistance leaves out pixels that are transparent in both images.
func meanDistance(a, b *image.NRGBA) float64 {
	var sum, count float64
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if p, q := a.NRGBAAt(x, y), b.NRGBAAt(x, y); p.A > 0 || q.A > 0 {
				sum += float64(distance(p, q))
				count++
			}
		}
	}
	return sum / count
}

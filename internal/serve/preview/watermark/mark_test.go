package watermark

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/kovidgoyal/imaging"
)

func logoMark(t *testing.T, art image.Image) *Mark {
	t.Helper()
	logo, err := inspect(t, pngOf(t, art)).Logo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	mark, err := LogoMark(logo)
	if err != nil {
		t.Fatal(err)
	}
	return mark
}

func TestMarkShowsOnAnyBackground(t *testing.T) {
	for name, background := range map[string]color.NRGBA{
		"transparent": {}, "white": white, "black": black, "grey": {128, 128, 128, 255},
	} {
		t.Run(name, func(t *testing.T) {
			plain := imaging.New(1200, 160, background)
			result := renderWith(t, pngOf(t, plain), textMark(t))
			for _, file := range [][]byte{result.Preview, result.Thumbnail} {
				if share := markedShare(decodePNG(t, file), plain); share < 0.03 || share > 0.5 {
					t.Errorf("the mark covers %.3f of the picture", share)
				}
			}
		})
	}
}

func TestTiling(t *testing.T) {
	bar := logoMark(t, imaging.New(200, 20, black))
	img := imaging.Clone(decodePNG(t, renderWith(t, pngOf(t, imaging.New(1200, 400, white)), bar).Preview))

	quarter := color.NRGBA{191, 191, 191, 255}
	for column := range 15 {
		for row := range 5 {
			x, y := 40+80*column, 40+80*row
			wantColour(t, img, x, y, quarter)
			// The bar rises to the right.
			wantColour(t, img, x+25, y-25, quarter)
			wantColour(t, img, x-25, y+25, quarter)
			wantColour(t, img, x+25, y+25, white)
			wantColour(t, img, x+25, y, white)
		}
	}
}

func TestLogoKeepsItsTransparency(t *testing.T) {
	// The corners are transparent black, which would show if alpha were dropped.
	cross := image.NewNRGBA(image.Rect(0, 0, 600, 600))
	draw.Draw(cross, image.Rect(200, 0, 400, 600), image.NewUniform(red), image.Point{}, draw.Src)
	draw.Draw(cross, image.Rect(0, 200, 600, 400), image.NewUniform(red), image.Point{}, draw.Src)
	img := imaging.Clone(decodePNG(t, renderWith(t, pngOf(t, imaging.New(1200, 80, white)), logoMark(t, cross)).Preview))

	wantColour(t, img, 40, 40, color.NRGBA{255, 191, 191, 255})
	// Turned, the corners lie on the axes.
	for _, corner := range []image.Point{{40, 14}, {40, 66}, {14, 40}, {66, 40}} {
		wantColour(t, img, corner.X, corner.Y, white)
	}
}

func TestInvisibleLogoIsRefused(t *testing.T) {
	_, err := inspect(t, pngOf(t, imaging.New(50, 50, color.Transparent))).Logo(t.Context())
	if !errors.Is(err, ErrUnreadable) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"default":                 {"default"},
		"corner-shop":             {"corner-shop"},
		"the-little-gift-company": {"the-little-", "gift-company"},
		strings.Repeat("x", 20):   {strings.Repeat("x", 13), strings.Repeat("x", 7)},
	} {
		if got := wrap(text); !slices.Equal(got, want) {
			t.Errorf("wrap(%q) = %q, want %q", text, got, want)
		}
	}
}

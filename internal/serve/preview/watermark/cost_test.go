package watermark

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"runtime"
	"slices"
	"testing"

	"github.com/kovidgoyal/imaging"

	"github.com/shelfrank/shelfrank/internal/platform/memory"
)

// pngHeader is enough for a decoder to allocate the whole picture.
func pngHeader(w, h uint32, depth, colour, interlace byte, chunks ...[]byte) []byte {
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(words(w, h), depth, colour, 0, 0, interlace)), slices.Concat(chunks...))
}

// blankPNG has zeros for every row of every pass, and a few to spare, which the decoder objects to only at the end.
func blankPNG(w, h uint32, depth, colour, interlace byte, chunks ...[]byte) []byte {
	var pixels bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&pixels, zlib.BestSpeed)
	_, _ = packer.Write(make([]byte, 9*w*h))
	_ = packer.Close()
	return append(pngHeader(w, h, depth, colour, interlace, chunks...), pngChunk("IDAT", pixels.Bytes())...)
}

// blankJPEG has a frame of that marker, and a component for each byte of sampling factors. All its coefficients are zero.
func blankJPEG(marker byte, w, h int, factors ...byte) []byte {
	frame := []byte{8, byte(h >> 8), byte(h), byte(w >> 8), byte(w), byte(len(factors))}
	scan := []byte{byte(len(factors))}
	for i, factor := range factors {
		frame = append(frame, byte(i+1), factor, 0)
		scan = append(scan, byte(i+1), 0)
	}
	lastCoefficient := byte(63)
	if marker == 0xc2 {
		lastCoefficient = 0
	}
	// Both tables have one code, a zero bit, for the symbol 0.
	table := slices.Concat([]byte{1}, make([]byte, 16))
	return slices.Concat([]byte{0xff, 0xd8},
		segment(0xdb, append([]byte{0}, bytes.Repeat([]byte{1}, 64)...)), segment(marker, frame),
		segment(0xc4, slices.Concat([]byte{0x00}, table, []byte{0x10}, table)),
		segment(0xda, append(scan, 0, lastCoefficient, 0)), make([]byte, w*h/16))
}

var adobeAsIs = segment(0xee, []byte("Adobe\x00\x64\x00\x00\x00\x00\x00"))

// It is not parallel, since it counts the whole process's allocations.
func TestDecodersAllocateNoMoreThanIsSetAside(t *testing.T) {
	const w, h = 601, 403
	var partialGIF bytes.Buffer
	frame := image.NewPaletted(image.Rect(1, 1, w, h), color.Palette{red})
	if err := gif.EncodeAll(&partialGIF, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{1}, Config: image.Config{Width: w, Height: h}}); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{
		"grey PNG with a transparent shade": blankPNG(w, h, 8, 0, 0, pngChunk("tRNS", []byte{0, 0})),
		"paletted PNG":                      blankPNG(w, h, 8, 3, 1, pngChunk("PLTE", []byte{0, 0, 0})),
		"GIF with a partial frame":          partialGIF.Bytes(),
		"lossless WebP":                     extendedWebP(0, w, h, losslessChunk(w, h, red)),
		"WebP with a partial frame":         extendedWebP(1<<1, w, h, riffChunk("ANMF", uint24s(0, 0, w-2, h-2, 1), []byte{0}, losslessChunk(w-1, h-1, red))),
		"RGB JPEG":                          jpegWith(blankJPEG(0xc0, w, h, 0x11, 0x11, 0x11), adobeAsIs),
		"JPEG that says RGB at its end":     append(blankJPEG(0xc0, w, h, 0x11, 0x11, 0x11), adobeAsIs...),
		"JPEG after a restart marker":       jpegWith(blankJPEG(0xc2, w, h, 0x11, 0x11, 0x11), []byte{0xff, 0xd0}),
	}
	for _, depth := range []byte{8, 16} {
		for _, colour := range []byte{0, 2, 4, 6} {
			for interlace := range byte(2) {
				files[fmt.Sprintf("PNG of depth %d, type %d, interlace %d", depth, colour, interlace)] = blankPNG(w, h, depth, colour, interlace)
			}
		}
	}
	for _, marker := range []byte{0xc0, 0xc2} {
		for _, factors := range [][]byte{{0x11}, {0x22, 0x11, 0x11}, {0x11, 0x11, 0x11}, {0x11, 0x42, 0x11}, {0x22, 0x21, 0x11}} {
			files[fmt.Sprintf("JPEG %x of %x", marker, factors)] = blankJPEG(marker, w, h, factors...)
		}
		files[fmt.Sprintf("CMYK JPEG %x", marker)] = jpegWith(blankJPEG(marker, w, h, 0x11, 0x11, 0x11, 0x11), adobeAsIs)
	}

	for name, file := range files {
		source := inspect(t, file)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = source.format.decode(t.Context(), file)
		runtime.ReadMemStats(&after)
		// The decoder's own buffers are among the fixed bytes.
		const buffers = 150_000
		allocated, estimate := int64(after.TotalAlloc-before.TotalAlloc), source.format.memory(file, source.size)
		if allocated < w*h || allocated > estimate+buffers {
			t.Errorf("%s allocated %d bytes, and %d were set aside", name, allocated, estimate)
		}
	}
}

func TestWhatTheDefaultMemoryAdmits(t *testing.T) {
	const w, h = 8160, 6144 // a phone's 50 megapixels
	budget := memory.Limit(500).Work()
	for name, c := range map[string]struct {
		file  []byte
		bytes int64
		fits  bool
	}{
		"a phone's JPEG":        {blankJPEG(0xc0, w, h, 0x22, 0x11, 0x11), MaxBytes, true},
		"an editor's JPEG":      {blankJPEG(0xc0, w, h, 0x11, 0x11, 0x11), MaxBytes, true},
		"a PNG":                 {pngHeader(w, h, 8, 6, 0), MaxBytes, true},
		"a 16-bit PNG":          {pngHeader(w, h, 16, 6, 0), 0, false},
		"an interlaced PNG":     {pngHeader(w, h, 8, 6, 1), 0, false},
		"a progressive JPEG":    {blankJPEG(0xc2, w, h, 0x22, 0x11, 0x11), 0, false},
		"a CMYK JPEG":           {blankJPEG(0xc0, w, h, 0x11, 0x11, 0x11, 0x11), 0, false},
		"a lossless WebP":       {extendedWebP(0, w, h, losslessChunk(w, h, red)), 0, false},
		"a huge colour profile": {pngHeader(1, 1, 8, 6, 0, profileChunk(make([]byte, maxProfileBytes-1))), 0, false},
	} {
		if need := inspect(t, c.file).Memory() + c.bytes; need <= budget != c.fits {
			t.Errorf("%s needs %d of %d bytes", name, need, budget)
		}
	}
}

func TestAProfileCannotClaimAnEndlessTable(t *testing.T) {
	// Three inputs of 255 steps each, whose entries take no bytes.
	table := slices.Concat([]byte("mAB \x00\x00\x00\x00\x03\x03\x00\x00"), words(0, 0, 0, 32, 0), []byte{255, 255, 255}, make([]byte, 17))
	file := pngWith(pngOf(t, imaging.New(8, 8, red)), profileChunk(iccProfile("mntr", "RGB ", "Lab ", iccTag{"A2B0", table})))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	wantColour(t, unmarked(t, file), 4, 4, red)
	runtime.ReadMemStats(&after)
	if allocated := int64(after.TotalAlloc - before.TotalAlloc); allocated > inspect(t, file).Memory() {
		t.Errorf("a picture of 8×8 allocated %d bytes", allocated)
	}
}

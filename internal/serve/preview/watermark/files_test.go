package watermark

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"testing"
)

// This file builds the images and metadata that the tests feed in.

func pngOf(t testing.TB, img image.Image) []byte {
	t.Helper()
	file, err := encode(img)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func jpegOf(t testing.TB, img image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func segment(marker byte, content []byte) []byte {
	return slices.Concat(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content)
}

func jpegWith(file []byte, segments ...[]byte) []byte {
	return slices.Concat(file[:2], slices.Concat(segments...), file[2:])
}

func exifBlock(orientation byte) []byte {
	return []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0}
}

func exifSegment(orientation byte) []byte {
	return segment(0xe1, append([]byte(exifPrefix), exifBlock(orientation)...))
}

// profileSegment spreads a profile over two segments, as large ones must be.
func profileSegment(profile []byte) []byte {
	half := len(profile) / 2
	return slices.Concat(
		segment(0xe2, append([]byte("ICC_PROFILE\x00\x01\x02"), profile[:half]...)),
		segment(0xe2, append([]byte("ICC_PROFILE\x00\x02\x02"), profile[half:]...)),
	)
}

// cmykJPEG is an 8×8 Adobe CMYK file of one colour. The standard encoder cannot write CMYK.
func cmykJPEG(ink color.CMYK) []byte {
	// DC sizes 0 to 8 have the four-bit codes 0 to 8, and the end of a block has the one-bit code 0.
	dcTable := slices.Concat([]byte{0x00, 0, 0, 0, 9}, make([]byte, 12), []byte{0, 1, 2, 3, 4, 5, 6, 7, 8})
	acTable := slices.Concat([]byte{0x10, 1}, make([]byte, 15), []byte{0})

	var bits, count uint64
	for _, amount := range []uint8{ink.C, ink.M, ink.Y, ink.K} {
		level := 127 - int(amount) // inverted, and centred on 0
		size := uint64(math.Ceil(math.Log2(math.Abs(float64(level)) + 1)))
		if level < 0 {
			level += 1<<size - 1
		}
		bits = ((bits<<4|size)<<size | uint64(level)) << 1
		count += 4 + size + 1
	}
	scan := binary.BigEndian.AppendUint64(nil, bits<<(64-count))[:(count+7)/8]

	return slices.Concat(
		[]byte{0xff, 0xd8},
		segment(0xee, []byte("Adobe\x00\x64\x00\x00\x00\x00\x00")),
		segment(0xdb, append([]byte{0}, bytes.Repeat([]byte{8}, 64)...)),
		segment(0xc0, []byte{8, 0, 8, 0, 8, 4, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0}),
		segment(0xc4, slices.Concat(dcTable, acTable)),
		segment(0xda, []byte{4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0}),
		bytes.ReplaceAll(scan, []byte{0xff}, []byte{0xff, 0}),
		[]byte{0xff, 0xd9},
	)
}

func pngChunk(name string, content []byte) []byte {
	body := append([]byte(name), content...)
	return slices.Concat(words(uint32(len(content))), body, words(crc32.ChecksumIEEE(body)))
}

// pngHeaderLen covers the signature and IHDR.
const pngHeaderLen = 33

func pngWith(file []byte, chunks ...[]byte) []byte {
	return slices.Concat(file[:pngHeaderLen], slices.Concat(chunks...), file[pngHeaderLen:])
}

// pngClaiming has the header of a w×h image, and no pixels.
func pngClaiming(w, h uint32) []byte {
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(words(w, h), 8, 2, 0, 0, 0)))
}

func profileChunk(profile []byte) []byte {
	content := bytes.NewBufferString("profile\x00\x00")
	packer := zlib.NewWriter(content)
	_, _ = packer.Write(profile) // a Buffer cannot fail
	_ = packer.Close()
	return pngChunk("iCCP", content.Bytes())
}

func riffChunk(name string, content ...[]byte) []byte {
	body := slices.Concat(content...)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
}

func uint24s(values ...int) (out []byte) {
	for _, v := range values {
		out = append(out, byte(v), byte(v>>8), byte(v>>16))
	}
	return out
}

// extendedWebP is a file with a w×h canvas.
func extendedWebP(flags byte, w, h int, chunks ...[]byte) []byte {
	return riffChunk("RIFF", []byte("WEBP"), riffChunk("VP8X", []byte{flags, 0, 0, 0}, uint24s(w-1, h-1)), slices.Concat(chunks...))
}

// losslessChunk is a WebP bitstream of one colour: each of its five prefix
// codes has one symbol, so the pixels take no bits. Its length is odd.
func losslessChunk(w, h int, c color.NRGBA) []byte {
	stream := make([]byte, 13)
	at := 0
	put := func(value, bits int) {
		for i := range bits {
			stream[at/8] |= byte(value>>i&1) << (at % 8)
			at++
		}
	}
	put(0x2f, 8)
	put(w-1, 14)
	put(h-1, 14)
	put(1, 4) // alpha is used; version 0
	put(0, 3) // no transform, cache or second level of codes
	for _, symbol := range []uint8{c.G, c.R, c.B, c.A, 0} {
		put(0b101, 3)
		put(int(symbol), 8)
	}
	return riffChunk("VP8L", stream)
}

func words(values ...uint32) (out []byte) {
	for _, v := range values {
		out = binary.BigEndian.AppendUint32(out, v)
	}
	return out
}

// numbersTag is an ICC tag of 16.16 numbers after the given start.
func numbersTag(start string, values ...float64) []byte {
	tag := []byte(start)
	for _, v := range values {
		tag = append(tag, words(uint32(int32(math.Round(v*65536))))...)
	}
	return tag
}

func xyzTag(x, y, z float64) []byte { return numbersTag("XYZ \x00\x00\x00\x00", x, y, z) }

type iccTag struct {
	name    string
	content []byte
}

func iccProfile(class, space, connection string, tags ...iccTag) []byte {
	tags = append(tags, iccTag{"wtpt", xyzTag(0.9642, 1, 0.8249)})
	header := make([]byte, 128)
	copy(header[8:], "\x04\x00\x00\x00"+class+space+connection)
	copy(header[36:], "acsp")
	copy(header[68:], numbersTag("", 0.9642, 1, 0.8249))

	table, contents := words(uint32(len(tags))), []byte(nil)
	for _, tag := range tags {
		offset := len(header) + 4 + 12*len(tags) + len(contents)
		table = slices.Concat(table, []byte(tag.name), words(uint32(offset), uint32(len(tag.content))))
		contents = append(contents, tag.content...)
	}
	profile := slices.Concat(header, table, contents)
	copy(profile, words(uint32(len(profile))))
	return profile
}

// displayP3 has the P3 primaries, adapted to D50, and sRGB's curve.
func displayP3() []byte {
	curve := numbersTag("para\x00\x00\x00\x00\x00\x03\x00\x00", 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)
	return iccProfile("mntr", "RGB ", "XYZ ",
		iccTag{"rXYZ", xyzTag(0.51512, 0.24120, -0.00105)},
		iccTag{"gXYZ", xyzTag(0.29198, 0.69225, 0.04189)},
		iccTag{"bXYZ", xyzTag(0.15710, 0.06657, 0.78407)},
		iccTag{"rTRC", curve}, iccTag{"gTRC", curve}, iccTag{"bTRC", curve},
	)
}

// linearGrey is a grey profile whose values are proportional to light.
func linearGrey() []byte {
	return iccProfile("mntr", "GRAY", "XYZ ", iccTag{"kTRC", numbersTag("para\x00\x00\x00\x00\x00\x00\x00\x00", 1)})
}

// greyInks is a CMYK profile of a press on which cyan, magenta and yellow leave no trace.
func greyInks() []byte {
	ramp := make([]byte, 256)
	for i := range ramp {
		ramp[i] = byte(i)
	}
	table := slices.Concat(
		numbersTag("mft1\x00\x00\x00\x00\x04\x03\x02\x00", 1, 0, 0, 0, 1, 0, 0, 0, 1),
		bytes.Repeat(ramp, 4),
		bytes.Repeat([]byte{255, 128, 128, 0, 128, 128}, 8), // L*a*b* without and with black
		bytes.Repeat(ramp, 3),
	)
	return iccProfile("prtr", "CMYK", "Lab ", iccTag{"A2B0", table})
}

func textMark(t testing.TB) *Mark {
	t.Helper()
	mark, err := TextMark("corner-shop")
	if err != nil {
		t.Fatal(err)
	}
	return mark
}

func inspect(t testing.TB, file []byte) *Original {
	t.Helper()
	source, err := Inspect(file)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func renderWith(t testing.TB, file []byte, mark *Mark) Result {
	t.Helper()
	result, err := inspect(t, file).Render(t.Context(), mark, 0.25)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func decodePNG(t testing.TB, file []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

package watermark

import (
	"bytes"
	"image"
)

// This file tells from a picture's headers what its decoder will allocate, which for the same
// pixels is from 1 to 24 bytes each. The tests compare it with what the decoders do allocate.

const (
	// fixedBytes covers the mark, the resampler's weights and the PNG encoders.
	fixedBytes = 10 << 20
	// previewCopies counts the small picture's planes, its turned and unmarked copies, and its PNG file.
	previewCopies = 5
	// profileFactor is how much larger a colour profile can become, as tables of float64 and their inverses.
	profileFactor = 64
)

// Memory is the most that Render or Logo will hold at once, in bytes, besides the file itself.
func (s *Original) Memory() int64 {
	preview := fit(s.size, PreviewSide)
	// The resampler shrinks one side first.
	halfShrunk := 4 * max(area(image.Pt(preview.X, s.size.Y)), area(image.Pt(s.size.X, preview.Y)))
	pixels := s.format.memory(s.data, s.size) + halfShrunk
	// The profile is parsed once the large picture is done with.
	profile := profileFactor * int64(len(s.meta.profile))
	return max(pixels, profile) + int64(len(s.meta.profile)) + previewCopies*4*area(preview) + fixedBytes
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func pngMemory(data []byte, size image.Point) int64 {
	// The header has been decoded, so the file has these bytes.
	const depthAt, colourAt, interlaceAt = 24, 25, 28
	const grey, paletted = 0, 3

	hasTransparency := false
	for name := range pngChunks(data) {
		hasTransparency = hasTransparency || name == "tRNS"
	}
	perPixel := int64(4)
	if data[colourAt] == paletted || data[colourAt] == grey && !hasTransparency {
		perPixel = 1
	}
	if data[depthAt] == 16 {
		perPixel *= 2
	}
	if data[interlaceAt] != 0 {
		// Each of the seven passes is a picture of its own, which is then copied into the whole.
		perPixel *= 2
	}
	return perPixel * area(size)
}

// gifMemory allows for a frame, its copy if it is interlaced, and a canvas if it covers only a part.
func gifMemory(_ []byte, size image.Point) int64 { return (1 + 1 + 4) * area(size) }

func jpegMemory(data []byte, size image.Point) int64 {
	const baseline, extended, progressive = 0xc0, 0xc1, 0xc2
	const componentsAt, inks = 6, 4

	for marker, segment := range jpegSegments(data) {
		if marker != baseline && marker != extended && marker != progressive {
			continue
		}
		components := segment[componentsAt:]
		planes, samples := jpegSamples(components, size)
		memory := planes
		if marker == progressive {
			// Every coefficient waits as an int32 for the last scan.
			memory += 4 * samples
		}
		switch {
		case len(components) == 3*inks:
			memory += 4 * area(size)
		case bytes.HasPrefix(components, []byte("R")) || hasAdobeRGB(data):
			memory += 3 * area(size)
		}
		return memory
	}
	// The header that gave the size was not found, so assume the costliest kind.
	return 24 * area(size)
}

// jpegSamples returns the bytes of the decoder's planes, and the number of samples in the file.
// Each component is three bytes: its ID, its samples across and down in two nibbles, and its table.
func jpegSamples(components []byte, size image.Point) (planes, samples int64) {
	var factors []image.Point
	var most image.Point
	for ; len(components) >= 3; components = components[3:] {
		factor := image.Pt(int(components[1]>>4), int(components[1]&15))
		factors = append(factors, factor)
		most = image.Pt(max(most.X, factor.X), max(most.Y, factor.Y))
	}
	// The picture is padded to whole units, each of which has so many 8×8 blocks of each component.
	unit := factors[0].Mul(8)
	perFactor := 64 * area(image.Pt((size.X+unit.X-1)/unit.X, (size.Y+unit.Y-1)/unit.Y))
	for _, factor := range factors {
		samples += perFactor * area(factor)
	}
	if len(factors) == 3 && (factors[0] != most || factors[1] != factors[2]) {
		// With unusual subsampling, every plane gets the size of the largest.
		return 3 * perFactor * area(most), samples
	}
	return samples, samples
}

// hasAdobeRGB reports whether an Adobe segment says that the samples are RGB, which the decoder then
// copies. It heeds such a segment even after the picture's data, so all of the file is searched.
func hasAdobeRGB(data []byte) bool {
	const app14, name, nameAt, transformAt = "\xff\xee", "Adobe", 2, 13
	for rest := range bytes.SplitSeq(data, []byte(app14)) {
		if len(rest) > nameAt && bytes.HasPrefix(rest[nameAt:], []byte(name)) && (len(rest) <= transformAt || rest[transformAt] == 0) {
			return true
		}
	}
	return false
}

func webpMemory(data []byte, size image.Point) int64 {
	// A lossless stream, which is also how a lossy picture has its transparency, may give each
	// 4×4 pixels prefix codes of their own, up to the decoder's limit of 2,600 sets.
	const codeSets, codeSetBytes = 2600, 56 << 10
	// Besides its 4 bytes a pixel it has packed palette indexes, transforms' tiles and the plane of alpha.
	const losslessPerPixel = 8

	pixels := area(size)
	padded := area(size.Add(image.Pt(15, 15)))
	lossless := losslessPerPixel*pixels + min(padded/16, codeSets)*codeSetBytes
	// The decoder copies a lossy stream, and so does the wrapping of an animation's frame.
	copies := 2 * int64(len(data))

	chunks := map[string]bool{}
	for name := range riffChunks(data[riffHeaderLen:]) {
		switch name {
		case "ANMF", "ALPH", "VP8L", "VP8 ":
			chunks[name] = true
		}
	}
	switch {
	case chunks["ANMF"]:
		// A frame with transparency is joined, copied, and drawn on its canvas.
		return max(lossless, 21*padded) + copies
	case chunks["ALPH"]:
		// The planes are joined at full size before they are shrunk.
		return max(lossless, 13*padded) + copies
	case chunks["VP8 "] && !chunks["VP8L"]:
		return 2*padded + copies
	}
	return lossless
}

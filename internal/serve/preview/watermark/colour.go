package watermark

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// toSRGB converts an RGB or grey image in place. Pixels with no usable profile
// are taken to be sRGB already. Colours that sRGB lacks are clipped, as
// browsers clip them.
func toSRGB(img *image.NRGBA, meta metadata) {
	profile := parseProfile(meta.profile)
	switch {
	case profile == nil:
		if meta.codePoints.IsSet && !meta.codePoints.IsSRGB() {
			if pipeline := meta.codePoints.PipelineToSRGB(); pipeline != nil {
				convertPixels(img.Pix, pipeline, 3)
			}
		}
	case profile.IsSRGB():
	case profile.Header.DataColorSpace == icc.ColorSpaceGray:
		convertByProfile(img.Pix, profile, 1)
	case profile.Header.DataColorSpace == icc.ColorSpaceRGB:
		if tables := newMatrixTables(profile); tables != nil {
			tables.convert(img.Pix)
		} else {
			convertByProfile(img.Pix, profile, 3)
		}
	}
}

// cmykToSRGB converts by the file's profile. Without one, the inks are the
// plain complements of red, green and blue. It may reuse img's pixels.
func cmykToSRGB(img *image.CMYK, meta metadata) *image.NRGBA {
	profile := parseProfile(meta.profile)
	if profile != nil && profile.Header.DataColorSpace == icc.ColorSpaceCMYK && convertByProfile(img.Pix, profile, 4) {
		return &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
	}
	return imaging.Clone(img)
}

// convertByProfile reports whether the profile could be used.
func convertByProfile(pix []byte, profile *icc.Profile, channels int) bool {
	const compensateBlack, clamp, mapGamut, optimize = true, true, false, true
	pipeline, err := profile.CreateTransformerToSRGB(imaging.Relative, compensateBlack, channels, clamp, mapGamut, optimize)
	if err != nil {
		return false
	}
	convertPixels(pix, pipeline, channels)
	return true
}

// convertPixels replaces the first channels of each four-byte pixel with
// red, green and blue. Where all four were colour, the last becomes opaque alpha.
func convertPixels(pix []byte, pipeline *icc.Pipeline, channels int) {
	in, out := make([]float64, 4), make([]float64, 4)
	for ; len(pix) >= 4; pix = pix[4:] {
		for c := range channels {
			in[c] = float64(pix[c]) / 255
		}
		pipeline.TransformGeneral(out, in)
		for c := range 3 {
			pix[c] = clampByte(int32(out[c]*255 + 0.5))
		}
		if channels == 4 {
			pix[3] = 0xff
		}
	}
}

// parseProfile returns nil for a profile that is absent or damaged. The
// library allocates by the lengths that a profile claims, so those are checked first.
func parseProfile(data []byte) *icc.Profile {
	const headerLen, entryLen = 128, 12

	size := int64(len(data))
	word := func(at int64) int64 { return int64(binary.BigEndian.Uint32(data[at:])) }
	if size < headerLen+4 {
		return nil
	}
	tableEnd := headerLen + 4 + entryLen*word(headerLen)
	if tableEnd > size {
		return nil
	}
	for entry := int64(headerLen + 4); entry < tableEnd; entry += entryLen {
		start, length := word(entry+4), word(entry+8)
		if start+length > size || hasEmptyEntries(data[start:start+length]) {
			return nil
		}
	}
	for _, curve := range bytes.Split(data, []byte("curv\x00\x00\x00\x00"))[1:] {
		if len(curve) >= 4 && int64(binary.BigEndian.Uint32(curve)) > size {
			return nil
		}
	}
	profile, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	return profile
}

// hasEmptyEntries reports whether a profile's tag has a table whose entries take no bytes. The
// library would find room in the tag for any number of them, and allocate up to 100 GB.
func hasEmptyEntries(tag []byte) bool {
	const tableOffsetAt, entrySizeAt = 24, 16

	hasTable := bytes.HasPrefix(tag, []byte("mAB ")) || bytes.HasPrefix(tag, []byte("mBA "))
	if !hasTable || len(tag) < tableOffsetAt+4 {
		return false
	}
	table := int64(binary.BigEndian.Uint32(tag[tableOffsetAt:]))
	return table > 0 && table+entrySizeAt < int64(len(tag)) && tag[table+entrySizeAt] == 0
}

package watermark

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"iter"
	"slices"

	"golang.org/x/image/webp"
)

// Sizes from the WebP container specification.
const (
	riffHeaderLen  = 12
	frameHeaderLen = 16
)

// riffChunks yields the name and content of each whole chunk in data.
func riffChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data; len(rest) >= 8; {
			size := int64(binary.LittleEndian.Uint32(rest[4:]))
			if size > int64(len(rest)-8) || !yield(string(rest[:4]), rest[8:8+size]) {
				return
			}
			rest = rest[min(8+size+size%2, int64(len(rest))):]
		}
	}
}

func webpMetadata(data []byte) (meta metadata) {
	for name, content := range riffChunks(data[riffHeaderLen:]) {
		switch name {
		case "ICCP":
			meta.profile = content
		case "EXIF":
			meta.orientation = exifOrientation(content)
		}
	}
	return meta
}

func decodeWebP(ctx context.Context, data []byte) (image.Image, error) {
	for name, content := range riffChunks(data[riffHeaderLen:]) {
		if name == "ANMF" {
			return decodeWebPFrame(ctx, data, content)
		}
	}
	return interruptibly(webp.Decode)(ctx, data)
}

// decodeWebPFrame decodes one frame of an animation by wrapping it as a still
// file. Decoders of animations hold every frame, which no pixel limit bounds.
func decodeWebPFrame(ctx context.Context, file, frame []byte) (image.Image, error) {
	config, err := webp.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if len(frame) < frameHeaderLen {
		return nil, errors.New("short animation frame")
	}
	uint24 := func(i int) int { return int(binary.LittleEndian.Uint32(frame[i:]) & 0xffffff) }
	canvas := image.Pt(config.Width, config.Height)
	at, size := image.Pt(2*uint24(0), 2*uint24(3)), image.Pt(uint24(6)+1, uint24(9)+1)
	if at.X+size.X > canvas.X || at.Y+size.Y > canvas.Y {
		return nil, errors.New("animation frame outside its canvas")
	}

	bitstream := frame[frameHeaderLen:]
	var flags byte
	if bytes.HasPrefix(bitstream, []byte("ALPH")) {
		flags = 1 << 4
	}
	still := slices.Concat([]byte("RIFF....WEBPVP8X\x0a\x00\x00\x00"), []byte{flags, 0, 0, 0}, frame[6:12], bitstream)
	binary.LittleEndian.PutUint32(still[4:], uint32(len(still)-8))

	img, err := interruptibly(webp.Decode)(ctx, still)
	if err != nil || size == canvas {
		return img, err
	}
	// Drawing would read a lossy frame at JPEG's levels, so convert it first.
	return onCanvas(shrink(img, size, studioLevels), at, canvas), nil
}

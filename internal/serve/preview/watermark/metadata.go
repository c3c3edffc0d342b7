package watermark

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"iter"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta"
)

// maxProfileBytes is above the largest print profiles in use. PNG compresses
// its profile, so the file's own size is no bound.
const maxProfileBytes = 8 << 20

// metadata is what a file says about how to show its pixels. Damaged metadata
// is ignored, as browsers ignore it.
//
// It is read here because the imaging library's readers allocate whatever
// length a file claims, and miss WebP chunks that follow one of odd length.
type metadata struct {
	orientation int    // EXIF's 1 to 8, or 0 for none
	profile     []byte // ICC
	codePoints  meta.CodingIndependentCodePoints
}

const exifPrefix = "Exif\x00\x00"

// jpegSegments yields the marker and content of each segment before the picture's data. It passes
// over what the decoder passes over, so that both find the same frame header.
func jpegSegments(data []byte) iter.Seq2[byte, []byte] {
	const firstRestart, lastRestart, startOfScan = 0xd0, 0xd7, 0xda
	return func(yield func(byte, []byte) bool) {
		for rest := data[2:]; len(rest) >= 4; {
			marker := rest[1]
			if rest[0] != 0xff || marker == 0xff || marker == 0 || firstRestart <= marker && marker <= lastRestart {
				rest = rest[1:] // padding between segments
				continue
			}
			end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
			if marker == startOfScan || end < 4 || end > len(rest) || !yield(marker, rest[4:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func jpegMetadata(data []byte) (m metadata) {
	const app1, app2 = 0xe1, 0xe2

	var profileParts [256][]byte
	for marker, segment := range jpegSegments(data) {
		if marker == app1 && m.orientation == 0 && bytes.HasPrefix(segment, []byte(exifPrefix)) {
			m.orientation = exifOrientation(segment)
		}
		if part, ok := bytes.CutPrefix(segment, []byte("ICC_PROFILE\x00")); ok && marker == app2 && len(part) > 2 {
			profileParts[part[0]] = part[2:]
		}
	}
	m.profile = slices.Concat(profileParts[:]...)
	return m
}

// pngChunks yields the name and content of each whole chunk of a file.
func pngChunks(data []byte) iter.Seq2[string, []byte] {
	const signatureLen, framingLen = 8, 12
	return func(yield func(string, []byte) bool) {
		for rest := data[signatureLen:]; len(rest) >= framingLen; {
			size := int64(binary.BigEndian.Uint32(rest))
			if size > int64(len(rest)-framingLen) || !yield(string(rest[4:8]), rest[8:8+size]) {
				return
			}
			rest = rest[framingLen+size:]
		}
	}
}

func pngMetadata(data []byte) (m metadata) {
	var packedProfile []byte
	for name, content := range pngChunks(data) {
		switch {
		case name == "eXIf":
			m.orientation = exifOrientation(content)
		case name == "iCCP":
			_, packedProfile, _ = bytes.Cut(content, []byte{0, 0}) // after the name and the method
		case name == "cICP" && len(content) == 4:
			m.codePoints = meta.CodingIndependentCodePoints{
				ColorPrimaries: content[0], TransferCharacteristics: content[1],
				MatrixCoefficients: content[2], VideoFullRange: content[3], IsSet: true,
			}
		}
	}
	if r, err := zlib.NewReader(bytes.NewReader(packedProfile)); err == nil {
		if profile, err := io.ReadAll(io.LimitReader(r, maxProfileBytes)); err == nil {
			m.profile = profile
		}
	}
	return m
}

// exifOrientation finds the orientation in the first directory of an EXIF
// block, and follows no other pointer. It returns 0 if there is none.
func exifOrientation(exif []byte) int {
	const orientationTag, longType, entryLen = 0x0112, 4, 12

	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(exif[4:]))
	if start+2 > int64(len(exif)) {
		return 0
	}
	entries := exif[start+2:]
	for n := order.Uint16(exif[start:]); n > 0 && len(entries) >= entryLen; n, entries = n-1, entries[entryLen:] {
		if order.Uint16(entries) != orientationTag {
			continue
		}
		if order.Uint16(entries[2:]) == longType {
			return int(order.Uint32(entries[8:]))
		}
		return int(order.Uint16(entries[8:]))
	}
	return 0
}

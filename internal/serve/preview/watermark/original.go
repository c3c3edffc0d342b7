package watermark

import (
	"bytes"
	"fmt"
	"image"
)

// The limits on an original.
const (
	MaxBytes  = 50 << 20
	MaxPixels = 200_000_000
	// MaxSide is the most that JPEG and GIF can express. It keeps the tables
	// of the resampler, which grow with a side and not with the area, small.
	MaxSide = 65_535
)

// Original is an original whose headers are sound and within the limits.
type Original struct {
	data   []byte
	format *format
	size   image.Point
	meta   metadata
}

// Inspect checks a file's format and dimensions without decoding its pixels.
// It fails with [ErrUnreadable] or [ErrOversized]. The Original keeps data.
func Inspect(data []byte) (_ *Original, err error) {
	defer panicIsUnreadable(&err)

	if err := CheckFileSize(int64(len(data))); err != nil {
		return nil, err
	}
	format := formatOf(data)
	if format == nil {
		return nil, fmt.Errorf("%w: it is not a JPEG, PNG, WebP or GIF file", ErrUnreadable)
	}
	config, err := format.config(bytes.NewReader(data))
	if err != nil {
		return nil, format.damaged(err)
	}

	w, h := config.Width, config.Height
	switch {
	case w < 1 || h < 1:
		return nil, fmt.Errorf("%w: it has no pixels", ErrUnreadable)
	case int64(w)*int64(h) > MaxPixels:
		return nil, fmt.Errorf("%w: %d×%d is over the limit of %d megapixels", ErrOversized, w, h, MaxPixels/1_000_000)
	case max(w, h) > MaxSide:
		return nil, fmt.Errorf("%w: %d×%d is over the limit of %d pixels a side", ErrOversized, w, h, MaxSide)
	}
	return &Original{data: data, format: format, size: image.Pt(w, h), meta: format.metadata(data)}, nil
}

// CheckFileSize fails with [ErrOversized] for a file of more than [MaxBytes].
func CheckFileSize(size int64) error {
	if size > MaxBytes {
		return fmt.Errorf("%w: the file is over the limit of %d MiB", ErrOversized, MaxBytes>>20)
	}
	return nil
}

// Pixels is the picture's area.
func (s *Original) Pixels() int64 { return area(s.size) }

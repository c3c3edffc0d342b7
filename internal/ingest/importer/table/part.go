package table

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Limits on the XML of a workbook's part. A decoder gathers a text or a tag of any length, and takes
// up to 25 times the bytes of what it reads into lists. Spreadsheets stay far below each: a cell
// holds 32,767 characters.
const (
	maxTokenBytes = 1 << 20
	maxDepth      = 32
	maxAttributes = 256
	// maxElements is for one row or text.
	maxElements = 8 * MaxColumns
)

// each decodes every element of a part that has a name into v, and then calls visit. The name may
// have its parent's before it, as in "sheets>sheet". A part that unzips to more than limit is refused unread.
func each[T any](w *workbook, part, name string, limit int64, v *T, visit func() error) error {
	f, err := w.zip.Open(part)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	// The archive's reader gives no more bytes than its directory says.
	if size := info.Size(); size < 0 || size > limit {
		return overLimit(fmt.Sprintf("its part %.60q unzips to more than the limit of %d MiB", part, limit>>20))
	}
	tokens := newBoundedTokens(f)
	d := xml.NewTokenDecoder(tokens)
	for {
		tokens.startAfresh()
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		start, isStart := token.(xml.StartElement)
		if !isStart || !tokens.isIn(name) {
			continue
		}
		*v = *new(T)
		if err := d.DecodeElement(v, &start); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
}

// overLimit is the error of a workbook that is too large, and not damaged.
type overLimit string

func (e overLimit) Error() string { return string(e) }

// boundedTokens gives a decoder its tokens, and fails at the limits above.
type boundedTokens struct {
	raw  *xml.Decoder
	room *io.LimitedReader
	// open names the elements that have not ended, outermost first.
	open []string
	// began is the offset of the element that is being decoded, and elements counts those in it.
	began    int64
	elements int
}

func newBoundedTokens(r io.Reader) *boundedTokens {
	room := &io.LimitedReader{R: r}
	return &boundedTokens{raw: xml.NewDecoder(room), room: room}
}

func (b *boundedTokens) startAfresh() {
	b.began = b.raw.InputOffset()
	b.elements = 0
}

// isIn reports whether the element that has just started has the name.
func (b *boundedTokens) isIn(name string) bool {
	last := len(b.open) - 1
	if parent, child, hasParent := strings.Cut(name, ">"); hasParent {
		return last > 0 && b.open[last-1] == parent && b.open[last] == child
	}
	return b.open[last] == name
}

func (b *boundedTokens) Token() (xml.Token, error) {
	b.room.N = maxTokenBytes
	token, err := b.raw.RawToken()
	switch token := token.(type) {
	case xml.StartElement:
		b.open = append(b.open, token.Name.Local)
		b.elements++
		if len(b.open) > maxDepth || len(token.Attr) > maxAttributes || b.elements > maxElements {
			return nil, errors.New("its XML has more elements or attributes in one place than a spreadsheet writes")
		}
	case xml.EndElement:
		b.open = b.open[:max(len(b.open)-1, 0)]
	}
	if b.room.N == 0 {
		return nil, fmt.Errorf("its XML has a text or a tag of over %d MiB, which no spreadsheet writes", maxTokenBytes>>20)
	}
	if b.raw.InputOffset()-b.began > MaxRowBytes {
		return nil, overLimit(fmt.Sprintf("it has a row or a text longer than the limit of %d MiB", MaxRowBytes>>20))
	}
	return token, err
}

package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// headBytes is how much of a text file is looked at to tell its format.
const headBytes = 32 << 10

// codePages are names in common use that the WHATWG's list lacks.
var codePages = map[string]string{"cp949": "euc-kr", "cp932": "shift_jis", "cp936": "gbk", "cp950": "big5"}

// text is a source of characters.
type text struct {
	source
	encoding encoding.Encoding
	// returns is set if lines end in a lone carriage return, as Excel for Mac saves them.
	returns bool
}

func (f *File) openText(src source, opts Options) error {
	t := text{source: src, encoding: encoding.Nop}
	if name := strings.ToLower(opts.Encoding); name != "" {
		if known, ok := codePages[name]; ok {
			name = known
		}
		var err error
		if t.encoding, err = htmlindex.Get(name); err != nil {
			return fmt.Errorf("--encoding %q is unknown: try a name such as windows-1252, euc-kr, shift_jis or utf-16le", opts.Encoding)
		}
	}
	r, _, err := t.open()
	if err != nil {
		return err
	}
	head, err := io.ReadAll(io.LimitReader(r, headBytes))
	if err != nil {
		return unreadable(err)
	}
	if t.returns = !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("\r")); t.returns {
		head = bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}

	switch start := bytes.TrimSpace(head); {
	case len(start) == 0:
		return errors.New("the file is empty")
	case startsObject(start):
		return f.openJSONLines(t)
	case start[0] == '[' && startsObject(bytes.TrimSpace(start[1:])):
		return errors.New("this is one JSON array, and JSON Lines has one object on each line: convert it with jq -c '.[]'")
	}
	f.openDelimited(t, head, opts.IsHeading)
	return nil
}

func startsObject(b []byte) bool {
	rest, ok := bytes.CutPrefix(b, []byte("{"))
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`))
}

// open returns the text as UTF-8, which check has yet to validate.
func (t text) open() (io.Reader, func() int64, error) {
	r, offset, err := t.source.open()
	if err != nil {
		return nil, nil, err
	}
	r = transform.NewReader(r, unicode.BOMOverride(t.encoding.NewDecoder()))
	if t.returns {
		r = transform.NewReader(r, runes.Map(func(c rune) rune {
			if c == '\r' {
				return '\n'
			}
			return c
		}))
	}
	return r, offset, nil
}

// check refuses a row that was not text in the file's encoding. That ends the
// file, since its other rows may be wrong with no sign of it.
func (t text) check(row []byte, line int) error {
	// A decoder puts U+FFFD for what it cannot read.
	replaced := (t.encoding != encoding.Nop || t.returns) && bytes.ContainsRune(row, utf8.RuneError)
	if !replaced && utf8.Valid(row) && bytes.IndexByte(row, 0) < 0 {
		return nil
	}
	if !replaced && utf8.Valid(row) {
		return fmt.Errorf("line %d has a NUL byte, which no text has: remove it, or give --encoding utf-16le if the file is in UTF-16", line)
	}
	name, err := htmlindex.Name(t.encoding)
	if err != nil {
		name = "UTF-8"
	}
	return fmt.Errorf("line %d has bytes that are not %s text: name the file's encoding with --encoding, such as windows-1252, euc-kr or utf-16le", line, name)
}

func rowTooLong(line int) error {
	return fmt.Errorf("line %d starts a row longer than the limit of %d MiB", line, MaxRowBytes>>20)
}

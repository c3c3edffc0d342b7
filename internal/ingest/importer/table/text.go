package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
)

// headBytes is how much of a text file is looked at to tell its format.
const headBytes = 32 << 10

// codePages are names in common use that the WHATWG's list lacks.
var codePages = map[string]string{"cp949": "euc-kr", "cp932": "shift_jis", "cp936": "gbk", "cp950": "big5"}

// A JSON Lines file starts with an object, or has one on its second line, below a comment.
var jsonArray, jsonObject = regexp.MustCompile(`^\s*\[\s*\{\s*"`), regexp.MustCompile(`^\s*(\{\s*"|.*\n\{"[^"].*\}\r?\n)`)

// text is a source of characters.
type text struct {
	content
	encoding encoding.Encoding
	// newline ends a line. Excel for Mac saves a lone carriage return.
	newline byte
}

func openText(data content, opts Options) (*File, error) {
	t := text{data, encoding.Nop, '\n'}
	if name := strings.ToLower(opts.Encoding); name != "" {
		var err error
		t.encoding, err = htmlindex.Get(cmp.Or(codePages[name], name))
		if err != nil {
			return nil, askEncoding(fmt.Sprintf("--encoding %q is unknown", opts.Encoding))
		}
	}
	head, err := io.ReadAll(io.LimitReader(t.lines().pass, headBytes))
	if err != nil {
		return nil, unreadable(err)
	}
	if !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("\r")) {
		t.newline, head = '\r', bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}
	switch {
	case len(bytes.TrimSpace(head)) == 0:
		return nil, errors.New("the file is empty")
	case jsonArray.Match(head):
		return nil, errors.New("this is one JSON array, and JSON Lines has one object on each line: convert it with jq -c '.[]'")
	case jsonObject.Match(head):
		return openJSONLines(t)
	}
	return openDelimited(t, head, opts.IsHeading), nil
}

func askEncoding(cause string) error {
	q := &ask.Question{Text: cause, Hint: "the file's encoding with --encoding, such as windows-1252, euc-kr, shift_jis or utf-16le"}
	for choice := range strings.SplitSeq("windows-1252 Western European,windows-1250 Central European,windows-1251 Cyrillic,windows-1254 Turkish,"+
		"euc-kr Korean,shift_jis Japanese,gbk Simplified Chinese,big5 Traditional Chinese,utf-16le Unicode", ",") {
		name, script, _ := strings.Cut(choice, " ")
		q.Choices = append(q.Choices, ask.Choice{Label: script + " (" + name + ")", Flag: "encoding", Value: name})
	}
	return q
}

// lines reads a text once, a line at a time, as UTF-8. Like a bufio.Scanner it keeps its error.
type lines struct {
	text
	pass    pass
	scanner *bufio.Scanner
	number  int
	err     error
}

func (t text) lines() *lines {
	l := &lines{text: t}
	l.pass, _ = t.open() // Location.Open has read the same bytes.
	l.pass.Reader = transform.NewReader(l.pass.Reader, unicode.BOMOverride(t.encoding.NewDecoder()))
	l.scanner = bufio.NewScanner(l.pass)
	l.scanner.Buffer(nil, MaxRowBytes)
	l.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if i := bytes.IndexByte(data, t.newline); i >= 0 {
			return i + 1, bytes.TrimSuffix(data[:i], []byte("\r")), nil
		}
		return bufio.ScanLines(data, atEOF)
	})
	return l
}

// next returns the next line without its end. Bytes that are no text end the file, since its other
// rows may be wrong with no sign of it.
func (l *lines) next() (line string, ok bool) {
	l.number++
	ok, line = l.scanner.Scan(), l.scanner.Text()
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		l.err = rowTooLong(l.number)
	case err != nil:
		l.err = unreadable(err)
	// A decoder puts U+FFFD for what it cannot read.
	case !utf8.ValidString(line) || l.encoding != encoding.Nop && strings.ContainsRune(line, utf8.RuneError):
		name, _ := htmlindex.Name(l.encoding)
		l.err = askEncoding(fmt.Sprintf("line %d has bytes that are not %s text", l.number, cmp.Or(name, "UTF-8")))
	case strings.IndexByte(line, 0) >= 0 && l.number > 1:
		l.err = fmt.Errorf("line %d has a NUL byte, which no text has: the file may be damaged", l.number)
	case strings.IndexByte(line, 0) >= 0:
		l.err = ask.New(fmt.Sprintf("line %d has a NUL byte, which no text has, unless the file is in UTF-16", l.number),
			ask.Choice{Label: "It is in UTF-16", Flag: "encoding", Value: "utf-16le"})
	}
	return line, ok && l.err == nil
}

func rowTooLong(line int) error {
	return fmt.Errorf("line %d starts a row longer than the limit of %d MiB", line, MaxRowBytes>>20)
}

package backup

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// picturesMarker stands between the dump and the pictures. The dump comes first, so the file is still
// one that pg_restore reads. No row can hold the marker, as a dump has rows as text, which has no NUL.
const picturesMarker = "\x00\xffshelfrank's pictures follow, as tar.gz\xff\x00"

// dumpReader reads a backup up to the marker, or to its end if it has none. A pipe cannot be asked
// where the dump ends, and pg_restore reads past that.
type dumpReader struct {
	// file is left at the first byte after the marker.
	file        *bufio.Reader
	hasPictures bool
}

func newDumpReader(file io.Reader) *dumpReader {
	return &dumpReader{file: bufio.NewReaderSize(file, 64<<10)}
}

func (d *dumpReader) Read(p []byte) (int, error) {
	if d.hasPictures {
		return 0, io.EOF
	}
	// This much shows the whole of any marker that starts within what is to be read.
	ahead, err := d.file.Peek(min(len(p)+len(picturesMarker), d.file.Size()))
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if at := bytes.Index(ahead, []byte(picturesMarker)); at == 0 {
		d.hasPictures = true
		_, _ = d.file.Discard(len(picturesMarker))
		return 0, io.EOF
	} else if at > 0 {
		ahead = ahead[:at]
	} else if err == nil {
		ahead = ahead[:len(ahead)-len(picturesMarker)]
	} else if len(ahead) == 0 {
		return 0, io.EOF
	}
	return d.file.Discard(copy(p, ahead))
}

package backup

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTheDumpEndsAtTheMarkerWhereverThatFalls(t *testing.T) {
	for _, size := range []int{0, 1, 511, 512, 64<<10 - len(picturesMarker), 64<<10 - 1, 64 << 10, 200_000} {
		// The dump's own bytes may begin as the marker does.
		dump := strings.Repeat("x", size) + picturesMarker[:9]
		for _, pictures := range []string{"", picturesMarker + "pictures"} {
			reader := newDumpReader(iotest.HalfReader(strings.NewReader(dump + pictures)))
			got, err := io.ReadAll(reader)
			rest, _ := io.ReadAll(reader.file)
			if err != nil || string(got) != dump || reader.hasPictures != (pictures != "") || string(rest) != strings.TrimPrefix(pictures, picturesMarker) {
				t.Errorf("a dump of %d bytes gave %d, then %q, and %v", len(dump), len(got), rest, err)
			}
		}
	}
}

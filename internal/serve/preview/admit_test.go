package preview_test

import (
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// deepPNG claims 16 bits a channel and so many pixels a side, and has the data of one pixel.
func deepPNG(t *testing.T, side uint32) []byte {
	file := flatPNG(t, 1, 1, color.White)
	header := file[12:29]
	binary.BigEndian.PutUint32(header[4:], side)
	binary.BigEndian.PutUint32(header[8:], side)
	header[12] = 16
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(header))
	return file
}

func TestAPictureThatNeedsTooMuchMemoryIsRefused(t *testing.T) {
	for setting, limit := range map[string]string{"": "330", "SHELFRANK_MEMORY_MB=1000": "830"} {
		t.Run(limit, func(t *testing.T) {
			f := setUp(t, app.API, setting)
			file := deepPNG(t, 14_000)
			id := f.upload("mug", file).ID
			Must(t, f.work(id))
			got := f.image(id)
			want := "the image is too large: it would take 1675 MB of memory, over the limit of " + limit + " MB"
			if got.State != "FAILED" || got.WillRetry || !strings.HasPrefix(got.Error, want) || !strings.Contains(got.Error, "SHELFRANK_MEMORY_MB") {
				t.Errorf("got %+v, want a final failure saying %q", got, want)
			}
			Equal(t, f.send(f.Admin, updateMark, Vars{}, file).Text("r.userErrors"), "[map[code:LIMIT_EXCEEDED field:logo]]")
		})
	}
}

//go:build unix

package watermark

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkAgainstLibvips renders a 12-megapixel photograph, stored on its side
// as phones store it, and has the vips command do the same job in between:
// upright, sRGB, 1,200 px, the tiled mark, and a PNG preview and thumbnail at
// the same compression level. wall/vips and cpu/vips are the ratios of the times.
//
// The command needs a process for each step, so the time that as many idle
// processes take is subtracted. It is also handed its tiles ready drawn.
func BenchmarkAgainstLibvips(b *testing.B) {
	if _, err := exec.LookPath("vips"); err != nil {
		b.Skip("the vips command is not installed")
	}
	photo := photograph(b, 4032, 3024)
	for name, file := range map[string][]byte{
		"sRGB":      jpegWith(photo, exifSegment(6)),
		"DisplayP3": jpegWith(photo, exifSegment(6), profileSegment(displayP3())),
	} {
		b.Run(name, func(b *testing.B) { benchmarkAgainstLibvips(b, file) })
	}
}

func benchmarkAgainstLibvips(b *testing.B, file []byte) {
	dir := b.TempDir()
	write := func(name string, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	vips := func(commands ...string) (used cost) {
		for _, args := range commands {
			cmd := exec.CommandContext(b.Context(), "vips", strings.Fields(args)...)
			cmd.Dir = dir
			start := time.Now()
			if out, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("vips %s: %v\n%s", args, err, out)
			}
			used.add(cost{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, 1)
		}
		return used
	}

	write("photo.jpg", file)
	for name, size := range map[string]image.Point{"large": {900, PreviewSide}, "small": {192, ThumbnailSide}} {
		overlay := image.NewNRGBA(image.Rectangle{Max: size})
		textMark(b).stamp(overlay, 0.25)
		write(name+".png", pngOf(b, overlay))
		vips("copy " + name + ".png " + name + "-mark.v")
	}
	// Without a profile in the file, asking for one would only slow libvips down.
	shrink := "thumbnail photo.jpg large.v 1200 --size down"
	if len(jpegMetadata(file).profile) > 0 {
		shrink += " --export-profile srgb"
	}
	job := []string{
		shrink,
		"thumbnail large.v small.v 256",
		"composite2 large.v large-mark.v preview.png[compression=1,filter=all,strip] over",
		"composite2 small.v small-mark.v thumbnail.png[compression=1,filter=all,strip] over",
	}

	var ours, theirs cost
	for b.Loop() {
		start, startCPU := time.Now(), processCPU(b)
		if result := renderWith(b, file, textMark(b)); result.Height != PreviewSide {
			b.Fatalf("the preview is %d×%d", result.Width, result.Height)
		}
		ours.add(cost{time.Since(start), processCPU(b) - startCPU}, 1)

		b.StopTimer()
		theirs.add(vips(job...), 1)
		for range job {
			theirs.add(vips("black idle.v 1 1"), -1)
		}
		b.StartTimer()
	}
	b.ReportMetric(float64(theirs.wall)/float64(b.N), "vips-ns/op")
	b.ReportMetric(float64(ours.wall)/float64(theirs.wall), "wall/vips")
	b.ReportMetric(float64(ours.cpu)/float64(theirs.cpu), "cpu/vips")
}

type cost struct{ wall, cpu time.Duration }

func (c *cost) add(other cost, sign time.Duration) {
	c.wall += sign * other.wall
	c.cpu += sign * other.cpu
}

func processCPU(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// photograph makes a JPEG with shapes, texture and grain, which weighs about
// what a phone's picture of that size does.
func photograph(b *testing.B, w, h int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		x, y := float64(i%w), float64(i/w)
		detail := 22*math.Sin(x/7+3*math.Sin(y/23))*math.Sin(y/11+x/190) + 4*random.NormFloat64()
		for c := range 3 {
			phase := float64(c)
			shape := 80 * math.Sin(x/(310+90*phase)+phase) * math.Cos(y/(420-70*phase))
			img.Pix[4*i+c] = clampByte(int32(128 + shape + detail))
		}
		img.Pix[4*i+3] = 0xff
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: 92}); err != nil {
		b.Fatal(err)
	}
	b.Logf("the photograph is %d×%d and %.1f MB", w, h, float64(file.Len())/1e6)
	return file.Bytes()
}
